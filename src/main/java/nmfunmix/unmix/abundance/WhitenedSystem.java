package nmfunmix.unmix.abundance;

import java.util.Arrays;
import nmfunmix.UnmixException;
import nmfunmix.linalg.Kernels;
import nmfunmix.linalg.Matrices;
import nmfunmix.linalg.Tiles;
import nmfunmix.linalg.Vectors;
import nmfunmix.unmix.noise.NoiseModel;
import org.ejml.data.DMatrixRMaj;

/**
 * Spectra and noise in the units that the tile loops work in: y = scale · (x − offset) ≈ W h, where
 * the columns of W have length 1. The scale whitens Gaussian noise if the fit is to follow the
 * noise, and is 1 otherwise. Threads may share one.
 */
final class WhitenedSystem {

  final int bands;
  final int rank;
  final NoiseModel noise;

  /** Whether a sample's weight in the fit depends on its fitted value. */
  final boolean reweighted;

  final float[] scale;
  final DMatrixRMaj w;

  /** W as [band][component]. */
  final float[][] rows;

  /** Per component: h = length · abundance. */
  final double[] lengths;

  /** A variance of y that is typical of the noise: that of one photon, or of the quietest band. */
  final float unit;

  /** The variance of y is unit · (slope · fitted + intercept[band]). */
  final float slope;

  final float[] intercept;

  /** A tile in which every sample is present. */
  final float[][] complete;

  WhitenedSystem(double[][] spectra, NoiseModel noise, boolean followNoise) {
    this.noise = noise;
    bands = noise.offset().length;
    rank = spectra.length;
    check(spectra, bands);
    reweighted = followNoise && noise.gain() > 0;
    double[] read = noise.gain() > 0 ? noise.readVariance() : positive(noise.readVariance());
    double least = Arrays.stream(read).min().orElseThrow();
    unit = (float) (noise.gain() > 0 ? noise.gain() * noise.gain() + Math.max(0, least) : least);
    slope = (float) (noise.gain() / unit);
    scale = new float[bands];
    intercept = new float[bands];
    w = new DMatrixRMaj(bands, rank);
    for (int b = 0; b < bands; b++) {
      scale[b] = followNoise && !reweighted ? (float) Math.sqrt(least / read[b]) : 1;
      intercept[b] = (float) (read[b] * scale[b] * scale[b] / unit);
      for (int k = 0; k < rank; k++) {
        w.set(b, k, scale[b] * spectra[k][b]);
      }
    }
    lengths = Matrices.normaliseColumns(w);
    dropNegligible(w.data);
    rows = Matrices.floats(w);
    complete = new float[bands][];
    Arrays.fill(complete, Vectors.floats(Vectors.filled(Tiles.WIDTH, 1)));
  }

  private static void check(double[][] spectra, int bands) {
    if (spectra.length == 0) {
      throw new UnmixException("There are no spectra to unmix with: give at least one.");
    }
    for (int k = 0; k < spectra.length; k++) {
      if (spectra[k].length != bands || !Arrays.stream(spectra[k]).allMatch(Double::isFinite)) {
        throw new UnmixException(
            "Spectrum "
                + (k + 1)
                + " must have a finite value in each of the image's "
                + bands
                + " bands.");
      }
    }
  }

  /** A band said to have no noise is given that of the quietest that has some, or 1. */
  private static double[] positive(double[] variances) {
    double least = Arrays.stream(variances).filter(v -> v > 0).min().orElse(1);
    return Arrays.stream(variances).map(v -> Math.max(v, least)).toArray();
  }

  /** The far tail of a peak changes no float, but its products are subnormal and very slow. */
  private static void dropNegligible(double[] values) {
    Arrays.setAll(values, i -> Math.abs(values[i]) < 1e-9 ? 0 : values[i]);
  }

  /** out = one band of W h. */
  void fitted(int band, float[][] h, int count, float[] out) {
    Arrays.fill(out, 0, count, 0);
    Kernels.addCombination(rows[band], h, count, out);
  }

  /** One band of W h, for one pixel. */
  double fitted(int band, float[] h) {
    double fitted = 0;
    for (int k = 0; k < rank; k++) {
      fitted += (double) rows[band][k] * h[k];
    }
    return fitted;
  }

  /** The noise of y at this value, with Anscombe's 3/8 of a photon. */
  double deviation(int band, double value) {
    return Math.sqrt(unit * (Math.max(0, slope * value + intercept[band]) + photons(0.375)));
  }

  /** The variance, in units, that this many photons add; 0 for Gaussian noise. */
  float photons(double number) {
    return (float) (number * noise.gain() * slope);
  }

  /** out = unit / variance at the fitted values, with {@code floor} units added to the variance. */
  void precision(int band, float[] fitted, float floor, int count, float[] out) {
    invert(slope / 2, intercept[band] / 2, floor, fitted, count, out);
  }

  private static void invert(
      float half, float base, float floor, float[] fitted, int count, float[] out) {
    for (int i = 0; i < count; i++) {
      float variance = half * fitted[i] + base;
      out[i] = 1 / (variance + Math.abs(variance) + floor);
    }
  }

  /** out = each sample's weight in the fit: 0 if it is not present, else 1 or its precision. */
  void weights(int band, float[] fitted, float floor, float[][] present, int count, float[] out) {
    if (!reweighted) {
      System.arraycopy(present[band], 0, out, 0, count);
      return;
    }
    precision(band, fitted, floor, count, out);
    Kernels.times(out, present[band], count, out);
  }

  /** Turns h into abundances, which may be the same array. */
  void toAbundances(float[][] h, int count, float[][] abundances) {
    for (int k = 0; k < rank; k++) {
      Kernels.scale(lengths[k] > 0 ? (float) (1 / lengths[k]) : 0, h[k], count, abundances[k]);
    }
  }

  /** Turns abundances into h. */
  void fromAbundances(float[][] abundances, int count, float[][] h) {
    for (int k = 0; k < rank; k++) {
      Kernels.scale((float) lengths[k], abundances[k], count, h[k]);
    }
  }
}

package nmfunmix.unmix.pool;

import java.util.Arrays;
import java.util.List;
import nmfunmix.linalg.Tiles;
import nmfunmix.unmix.noise.NoiseModel;

/**
 * Scales bands and boxes so that the noise has a variance near 1 everywhere. Scaling keeps the
 * mixing linear, so the variance of band b in box i is approximated by a product, scale[b]² · v_i.
 */
public final class Whitening {
  /** A band counts as holding at least this share of the mean signal, so that none is amplified. */
  private static final double DARKEST = 0.01;

  /** Noiseless data are given this much noise, relative to their mean: well above rounding. */
  private static final double QUIETEST = 1e-4;

  /** No box outweighs the one at this quantile, so that a few bright ones cannot steer a fit. */
  private static final double HEAVIEST = 0.95;

  private final double gain;
  private final double[] readVariance;
  private final double[] scales;
  private final float[] photonShare;
  private final double readShare;

  /** The whitening for boxes like these, of which there is at least one. */
  public Whitening(List<Box> boxes, NoiseModel noise) {
    int bands = noise.offset().length;
    double[] mean = new double[bands];
    double[] weighted = new double[bands];
    double weights = 0;
    double read = Arrays.stream(noise.readVariance()).map(Math::abs).sum();
    for (Box box : boxes) {
      double total = box.total();
      double weight = 1 / (read + noise.gain() * total + QUIETEST * QUIETEST * total * total);
      weights += weight;
      for (int b = 0; b < bands; b++) {
        mean[b] += box.mean()[b];
        weighted[b] += weight * box.mean()[b];
      }
    }
    double level = Arrays.stream(mean).sum() / boxes.size() / bands;
    double darkest = DARKEST * Arrays.stream(weighted).sum() / bands;
    gain = noise.gain();
    readVariance = new double[bands];
    scales = new double[bands];
    photonShare = new float[bands];
    double share = 0;
    for (int b = 0; b < bands; b++) {
      readVariance[b] = noise.variance(b, 0) + Math.pow(QUIETEST * level, 2);
      double variance = readVariance[b] + gain * Math.max(darkest, weighted[b]) / weights;
      scales[b] = Math.sqrt(variance);
      photonShare[b] = (float) (gain / variance / bands);
      share += readVariance[b] / variance / bands;
    }
    readShare = share;
  }

  /** What each band is divided by; not a copy. */
  public double[] scales() {
    return scales;
  }

  double gain() {
    return gain;
  }

  double[] readVariance() {
    return readVariance;
  }

  /** The variance v of one pixel is {@link #readShare} plus these weights times its spectrum. */
  float[] photonShare() {
    return photonShare;
  }

  double readShare() {
    return readShare;
  }

  /** The variance v of a box after its bands are scaled. */
  double variance(Box box) {
    double photons = 0;
    for (int b = 0; b < scales.length; b++) {
      photons += photonShare[b] * box.mean()[b];
    }
    return (readShare + Math.max(0, photons)) / box.count();
  }

  /** The boxes as whitened columns, of which the brightest are scaled down further. */
  public Tiles columns(List<Box> boxes) {
    return columns(boxes, weights(boxes));
  }

  Tiles columns(List<Box> boxes, double[] weights) {
    Tiles columns = new Tiles(scales.length, boxes.size());
    double[] inverse = Arrays.stream(scales).map(s -> 1 / s).toArray();
    for (int i = 0; i < weights.length; i++) {
      float[][] tile = columns.tile(i / Tiles.WIDTH);
      float[] mean = boxes.get(i).mean();
      for (int b = 0; b < mean.length; b++) {
        tile[b][i % Tiles.WIDTH] = (float) (mean[b] * inverse[b] * weights[i]);
      }
    }
    return columns;
  }

  /** What each box is multiplied by: 1 / √v, or less for the brightest. */
  public double[] weights(List<Box> boxes) {
    double[] weights = new double[boxes.size()];
    double[] lengths = new double[weights.length];
    double[] inverse = Arrays.stream(scales).map(s -> 1 / (s * s)).toArray();
    for (int i = 0; i < weights.length; i++) {
      float[] mean = boxes.get(i).mean();
      double squares = 0;
      for (int b = 0; b < mean.length; b++) {
        squares += inverse[b] * mean[b] * mean[b];
      }
      weights[i] = 1 / Math.sqrt(variance(boxes.get(i)));
      lengths[i] = weights[i] * Math.sqrt(squares);
    }
    double[] sorted = lengths.clone();
    Arrays.sort(sorted);
    double longest = sorted[(int) (HEAVIEST * (sorted.length - 1))];
    Arrays.setAll(weights, i -> weights[i] * Math.min(1, longest / lengths[i]));
    return weights;
  }
}

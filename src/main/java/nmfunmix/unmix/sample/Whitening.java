package nmfunmix.unmix.sample;

import java.util.Arrays;
import nmfunmix.linalg.Kernels;
import nmfunmix.linalg.Products;
import nmfunmix.linalg.Quantiles;
import nmfunmix.linalg.Tiles;
import nmfunmix.linalg.Vectors;
import nmfunmix.linalg.Workers;
import nmfunmix.unmix.noise.NoiseModel;
import org.ejml.data.DMatrixRMaj;

/**
 * Scales bands and bins so that the noise has a variance near 1 everywhere. Scaling keeps the
 * mixing linear, so the variance of band b in bin i is approximated by a product, scale[b]² · vᵢ /
 * countᵢ.
 */
public final class Whitening {
  /**
   * A band counts as holding this share of the mean signal more, so that none is amplified.
   * Empirical.
   */
  private static final double MIN_BAND_SHARE = 0.01;

  /**
   * Noiseless data are given this much noise, relative to their mean: above the rounding of floats.
   */
  private static final double MIN_RELATIVE_NOISE = 1e-5;

  /**
   * No bin outweighs the one at this quantile, so that a few bright ones cannot steer a fit.
   * Empirical.
   */
  private static final double MAX_WEIGHT_QUANTILE = 0.95;

  private final double gain;
  private final double[] readVariance;
  private final double[] scales;
  private final float[] photonShares;
  private final float darkVariance;
  private final double deficit;

  /** The whitening for bins like these, of which there is at least one. */
  public Whitening(Bins bins, NoiseModel noise) {
    gain = noise.gain();
    int bands = bins.means().rows();
    float[] totals = bins.means().columnSums();
    double level = Vectors.mean(Vectors.of(totals.length, i -> Math.abs(totals[i]))) / bands;
    readVariance =
        Vectors.of(
            bands,
            b -> noise.variance(b, 0) + Math.pow(MIN_RELATIVE_NOISE * level, 2) + Float.MIN_NORMAL);
    double read = Vectors.sum(readVariance);
    double[] weights =
        Vectors.toUnitSum(
            Vectors.of(totals.length, i -> 1 / (read + gain * Math.max(totals[i], gain))));
    Tiles row = Tiles.of(DMatrixRMaj.wrap(1, weights.length, weights));
    double[] mean = Vectors.clipped(Products.cross(bins.means(), row, Workers.SERIAL).data);
    double added = gain * MIN_BAND_SHARE * Math.max(Vectors.sum(mean), gain) / bands;
    double[] variances = Vectors.of(bands, b -> readVariance[b] + gain * mean[b] + added);
    scales = Vectors.of(bands, b -> Math.sqrt(variances[b]));
    deficit = Vectors.sum(Vectors.of(bands, b -> added / variances[b]));
    // A pixel's variance follows its total, in proportion to that of the mean pixel.
    double typical = read + gain * Math.max(Vectors.sum(mean), gain);
    photonShares = Vectors.floats(Vectors.of(bands, b -> gain / typical));
    darkVariance = (float) ((read + gain * gain) / typical);
  }

  /** What each band is divided by; not a copy. */
  public double[] scales() {
    return scales;
  }

  public double gain() {
    return gain;
  }

  /** Per band; positive. */
  public double[] readVariance() {
    return readVariance;
  }

  /**
   * How far the bands' noise variances, summed, fall short of 1 each, since dark ones are not
   * scaled up in full.
   */
  double deficit() {
    return deficit;
  }

  /**
   * Divides the bands of a tile without offset by their scales, and fills in 1 / v for each pixel.
   */
  void whitenBands(float[][] tile, int count, float[] precisions) {
    Arrays.fill(precisions, 0);
    Kernels.addCombination(photonShares, tile, count, precisions);
    for (int i = 0; i < count; i++) {
      precisions[i] = 1 / (darkVariance + Math.abs(precisions[i]));
    }
    for (int b = 0; b < tile.length; b++) {
      Kernels.scale((float) (1 / scales[b]), tile[b], count, tile[b]);
    }
  }

  /**
   * Whitened bins, of which the brightest are scaled down further.
   *
   * @param weights what each bin was multiplied by
   * @param noise the variance that the noise adds to each band of X Xᵀ
   */
  public record Columns(Tiles x, float[] weights, double noise) {}

  /** The variance v / count of each bin. */
  public double[] variances(Bins bins) {
    float[] totals = bins.means().columnSums();
    return Vectors.of(
        totals.length,
        i -> (darkVariance + Math.abs(photonShares[0] * totals[i])) / bins.counts()[i]);
  }

  public Columns columns(Bins bins) {
    Tiles x = bins.means().copy();
    Tiles precisions = new Tiles(1, bins.size());
    for (int t = 0; t < x.count(); t++) {
      whitenBands(x.tile(t), x.width(t), precisions.tile(t)[0]);
    }
    float[] squares = Products.columnSquares(x, Workers.SERIAL);
    double[] exact = Vectors.of(squares.length, i -> precisions.get(0, i) * bins.counts()[i]);
    double longest =
        Quantiles.of(Vectors.of(squares.length, i -> exact[i] * squares[i]), MAX_WEIGHT_QUANTILE);
    double[] kept =
        Vectors.of(
            squares.length, i -> longest > 0 ? Math.min(1, longest / (exact[i] * squares[i])) : 1);
    float[] weights =
        Vectors.floats(Vectors.of(squares.length, i -> Math.sqrt(exact[i] * kept[i])));
    x.scaleColumns(weights);
    return new Columns(x, weights, Vectors.sum(kept));
  }
}

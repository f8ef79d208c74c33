package nmfunmix.unmix.noise;

import java.util.Arrays;
import java.util.List;
import java.util.stream.IntStream;
import nmfunmix.linalg.Vectors;
import org.jspecify.annotations.Nullable;

/**
 * Values whose noise is that of one sample: the pixels themselves, or their finest spatial detail.
 * All matrices are [band][pixel].
 *
 * @param levels the reading at which each value has its noise
 * @param neighbours null for the pixels themselves
 */
record NoiseField(double[][] values, double[][] levels, @Nullable Neighbours neighbours) {
  /**
   * Two measures of a 3 × 3 patch whose noise is uncorrelated with its finest detail.
   *
   * @param mean its mean
   * @param roughness the mean square of its other details of second and third order
   */
  record Neighbours(double[][] mean, double[][] roughness) {}

  private static final double[] MEAN = Vectors.filled(3, 1 / 3.0);
  private static final double[] FLAT = Vectors.filled(3, 1 / Math.sqrt(3));
  private static final double[] SLOPE = {-Math.sqrt(0.5), 0, Math.sqrt(0.5)};
  private static final double[] CURVE = {1 / Math.sqrt(6), -2 / Math.sqrt(6), 1 / Math.sqrt(6)};
  private static final double[] CURVE_SQUARED = {1 / 6.0, 4 / 6.0, 1 / 6.0};
  private static final List<double[]> TEXTURES =
      List.of(outer(FLAT, CURVE), outer(CURVE, FLAT), outer(SLOPE, CURVE), outer(CURVE, SLOPE));

  private static final int FEWEST_SMOOTH = 300;

  static NoiseField ofPixels(double[][] pixels) {
    return new NoiseField(pixels, pixels, null);
  }

  /** The second difference along x of the second difference along y, with unit norm. */
  static NoiseField ofDetail(NoiseSample sample, int[] bands) {
    return new NoiseField(
        sample.filtered(bands, outer(CURVE, CURVE)),
        sample.filtered(bands, outer(CURVE_SQUARED, CURVE_SQUARED)),
        new Neighbours(sample.filtered(bands, outer(MEAN, MEAN)), roughness(sample, bands)));
  }

  private static double[][] roughness(NoiseSample sample, int[] bands) {
    double[][] roughness = new double[bands.length][sample.count()];
    for (double[] filter : TEXTURES) {
      double[][] detail = sample.filtered(bands, filter);
      for (int b = 0; b < bands.length; b++) {
        Rows.square(detail[b], 1);
        Rows.add(1.0 / TEXTURES.size(), detail[b], roughness[b]);
      }
    }
    return roughness;
  }

  private static double[] outer(double[] down, double[] across) {
    return IntStream.range(0, 9).mapToDouble(at -> down[at / 3] * across[at % 3]).toArray();
  }

  int[] everyPixel() {
    return IntStream.range(0, values[0].length).toArray();
  }

  /**
   * The pixels whose patches show no more texture than the noise explains, and at least the
   * smoothest tenth. The choice does not look at the values, so it does not bias their variance.
   */
  int[] smoothPixels(NoiseModel noise) {
    if (neighbours == null) {
      return everyPixel();
    }
    double[] texture = new double[values[0].length];
    for (int b = 0; b < values.length; b++) {
      double least = noise.variance(b, noise.gain());
      for (int i = 0; i < texture.length; i++) {
        double variance = noise.variance(b, neighbours.mean[b][i] - noise.offset()[b]);
        double ratio = neighbours.roughness[b][i] / Math.max(least, variance);
        texture[i] += Double.isNaN(ratio) ? 1 : ratio;
      }
    }
    double[] sorted = texture.clone();
    Arrays.sort(sorted);
    int fewest = Math.max(sorted.length / 10, Math.min(sorted.length / 2, FEWEST_SMOOTH));
    double limit = Math.max(values.length + 2 * Math.sqrt(values.length), sorted[fewest]);
    return IntStream.range(0, texture.length).filter(i -> texture[i] <= limit).toArray();
  }
}

package nmfunmix.unmix.noise;

import java.util.Arrays;
import java.util.Comparator;
import java.util.OptionalDouble;
import java.util.stream.IntStream;
import nmfunmix.linalg.Quantiles;
import nmfunmix.linalg.Vectors;

/**
 * What the darkest pixels of an image read. A sample never helps to choose its own pixel, or the
 * floor would be that of the noise: pixels are ranked by their other bands, or by their neighbours.
 *
 * @param level per band, their mean
 * @param variance per band, their variance
 * @param pixels how many they are
 * @param share their share of the sample
 */
record DarkFloor(double[] level, double[] variance, int pixels, double share) {
  private static final int LEAST_PIXELS = 24;

  /** A floor that this share of the pixels lie on is a background, not the tail of a slope. */
  private static final double PLATEAU = 0.03;

  private static final double SPIKE_DEVIATIONS = 6;
  private static final double[] RING = {1, 1, 1, 1, 0, 1, 1, 1, 1};

  static DarkFloor of(NoiseSample sample, int[] bands, double[][] pixels) {
    double[] mean = Arrays.stream(pixels).mapToDouble(Vectors::mean).toArray();
    int[][] byOtherBands = {rank(pixels, mean, 1, 2), rank(pixels, mean, 0, 2)};
    DarkFloor floor = darkest(pixels, mean, byOtherBands);
    if (!sample.hasNeighbours()) {
      return floor;
    }
    double[] ringMean = Arrays.stream(mean).map(m -> 8 * m).toArray();
    DarkFloor other =
        darkest(pixels, mean, new int[][] {rank(sample.filtered(bands, RING), ringMean, 0, 1)});
    return other.upperBound() < floor.upperBound() ? other : floor;
  }

  /**
   * The pixels, darkest first, by every {@code step}th band; a missing sample counts as average.
   */
  private static int[] rank(double[][] values, double[] mean, int firstBand, int step) {
    double[] total = new double[values[0].length];
    for (int b = firstBand; b < values.length; b += step) {
      for (int i = 0; i < total.length; i++) {
        total[i] += Double.isNaN(values[b][i]) ? 0 : values[b][i] - mean[b];
      }
    }
    long[] keys = new long[total.length];
    for (int i = 0; i < keys.length; i++) {
      int bits = Float.floatToIntBits((float) total[i]);
      keys[i] = (long) (bits < 0 ? bits ^ Integer.MAX_VALUE : bits) << 32 | i;
    }
    Arrays.sort(keys);
    return Arrays.stream(keys).mapToInt(key -> (int) key).toArray();
  }

  /** Of the darkest half, quarter and so on, the one whose mean is most surely low. */
  private static DarkFloor darkest(double[][] pixels, double[] mean, int[][] rankings) {
    int all = pixels[0].length;
    return IntStream.iterate(
            Math.max(1, all / 2),
            n -> n >= Math.min(LEAST_PIXELS, Math.max(1, all / 2)),
            n -> n / 2)
        .mapToObj(n -> measure(pixels, mean, rankings, n))
        .min(Comparator.comparingDouble(DarkFloor::upperBound))
        .orElseThrow();
  }

  private static DarkFloor measure(double[][] pixels, double[] mean, int[][] rankings, int count) {
    double[] level = new double[pixels.length];
    double[] variance = new double[pixels.length];
    for (int b = 0; b < pixels.length; b++) {
      int[] ranking = rankings[b % rankings.length];
      double[] moments = {mean[b], Double.POSITIVE_INFINITY};
      for (int round = 0; round < 3; round++) {
        moments = moments(pixels[b], ranking, count, moments);
      }
      level[b] = moments[0];
      variance[b] = moments[1];
    }
    return new DarkFloor(level, variance, count, (double) count / pixels[0].length);
  }

  /** The mean and variance of the first pixels, without those far from the earlier mean. */
  private static double[] moments(double[] band, int[] ranking, int count, double[] earlier) {
    double limit = SPIKE_DEVIATIONS * Math.sqrt(earlier[1]);
    double sum = 0;
    double squares = 0;
    int used = 0;
    for (int i = 0; i < count; i++) {
      double distance = band[ranking[i]] - earlier[0];
      if (Math.abs(distance) <= limit) {
        sum += distance;
        squares += distance * distance;
        used++;
      }
    }
    return used < 2
        ? earlier
        : new double[] {
          earlier[0] + sum / used, Math.max(0, squares - sum * sum / used) / (used - 1)
        };
  }

  /** Allows for the error of one band, and for the luck of being the lowest of several means. */
  private double upperBound() {
    return Vectors.mean(level)
        + (1.5 + 4 / Math.sqrt(level.length)) * Math.sqrt(Vectors.mean(variance) / pixels);
  }

  /** The standard error of a band's level. */
  private double error(int band) {
    return Math.sqrt(variance[band] / pixels);
  }

  /** The bands with the lowest floors: as many as are equal within their errors. */
  record Lowest(double level, double error, int bands) {}

  /** The precision is the least error of a level. */
  Lowest lowest(double precision) {
    int[] order =
        IntStream.range(0, level.length)
            .boxed()
            .sorted(Comparator.comparingDouble(b -> level[b]))
            .mapToInt(b -> b)
            .toArray();
    Lowest lowest = new Lowest(level[order[0]], error(order[0]) + precision, 1);
    double mean = 0;
    double scatter = 0;
    double errors = 0;
    for (int n = 1; n <= order.length; n++) {
      double distance = level[order[n - 1]] - mean;
      mean += distance / n;
      scatter += distance * distance * (n - 1) / n;
      errors += Math.pow(error(order[n - 1]) + precision, 2);
      if (scatter <= errors / n * (n + 1 + 3 * Math.sqrt(2.0 * (n - 1)))) {
        lowest = new Lowest(mean, Math.sqrt(errors) / n, n);
      }
    }
    return lowest;
  }

  /** The variance of the bands whose floor is their offset; empty if there are none. */
  OptionalDouble unlitVariance(double[] offset) {
    double[] unlit =
        IntStream.range(0, level.length)
            .filter(b -> Math.abs(level[b] - offset[b]) <= 3 * error(b))
            .mapToDouble(b -> variance[b])
            .toArray();
    return unlit.length * pixels >= 400
        ? OptionalDouble.of(Quantiles.median(unlit))
        : OptionalDouble.empty();
  }

  boolean isPlateau() {
    return share >= PLATEAU && pixels >= 2 * LEAST_PIXELS;
  }
}

package nmfunmix.unmix.noise;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import nmfunmix.linalg.Vectors;

/**
 * One band's residual from the signal axes, e = Σ a[c] · x[c] with Σ a[c]² = 1. It holds no signal,
 * so the mean of e² is Σ a[c]² · variance(x[c]): for photon noise, the variance of a sample that
 * reads Σ a[c]² · x[c], which is called the level here.
 *
 * @param band the band whose residual it is
 * @param bands the bands that it combines
 * @param shares a[c]² for each of them
 * @param bins the variance at each level
 */
record BandResiduals(int band, int[] bands, double[] shares, List<Bin> bins) {
  /**
   * The pixels of about one level.
   *
   * @param count how many independent values they amount to
   */
  record Bin(double count, double level, double variance) {}

  private static final int BINS = 24;

  /** A squared residual this far above its bin's mean is a hot pixel or a cosmic ray. */
  private static final double SPIKE = 25;

  /** A band that keeps less of its own noise than this lies within the signal axes. */
  private static final double LEAST_KEPT = 1e-6;

  /** The contrasts of a group. {@code dark} is the darkest reading of every band of the field. */
  static List<BandResiduals> of(NoiseAxes space, double[] dark) {
    BandGroup group = space.group();
    int size = group.bands().length;
    int pixels = group.pixels();
    double[][] weights = new double[size][];
    double[][] residuals = new double[size][pixels];
    for (int b = 0; b < size; b++) {
      weights[b] = space.residualWeights(b);
      Rows.combine(weights[b], group.centred(), residuals[b]);
    }
    double[][] guide = group.guide() != null ? group.guide() : fitted(group.levels(), residuals);
    double[] level = new double[pixels];
    double[] sortedBy = new double[pixels];
    List<BandResiduals> contrasts = new ArrayList<>();
    for (int b = 0; b < size; b++) {
      double kept = weights[b][b];
      if (kept > LEAST_KEPT) {
        double norm = Vectors.dot(weights[b], weights[b]);
        double[] shares = Arrays.stream(weights[b]).map(a -> a * a / norm).toArray();
        Rows.combine(shares, group.levels(), level);
        Rows.combine(shares, guide, sortedBy);
        // Fitting the mean and the signal axes took up that many pixels' worth of the noise.
        Rows.square(residuals[b], pixels / (pixels - 1.0 - space.signal()) / norm);
        double base = Vectors.dot(shares, Vectors.pick(dark, group.bands()));
        int[] binOf = assign(sortedBy, base, Math.sqrt(Vectors.mean(residuals[b])));
        contrasts.add(
            new BandResiduals(
                group.bands()[b],
                group.bands(),
                shares,
                bins(binOf, level, residuals[b], kept, group.sparse() ? 1 : 3)));
      }
    }
    return contrasts;
  }

  /** Sorting by the fitted readings, not the noisy ones, keeps a pixel's noise out of its bin. */
  private static double[][] fitted(double[][] levels, double[][] residuals) {
    double[][] fitted = new double[levels.length][];
    for (int b = 0; b < levels.length; b++) {
      fitted[b] = levels[b].clone();
      Rows.add(-1, residuals[b], fitted[b]);
    }
    return fitted;
  }

  /** Two bins to an octave, from half the noise above the darkest reading; one bin below that. */
  private static int[] assign(double[] reading, double base, double noise) {
    int[] binOf = new int[reading.length];
    double scale = 2 / (noise + Double.MIN_NORMAL);
    for (int i = 0; i < reading.length; i++) {
      double height = (reading[i] - base) * scale;
      binOf[i] = height < 1 ? 0 : Math.min(BINS - 1, 1 + Math.getExponent(height * height));
    }
    return binOf;
  }

  private static List<Bin> bins(
      int[] binOf, double[] level, double[] squares, double kept, int rounds) {
    double[] limit = Vectors.filled(BINS, Double.POSITIVE_INFINITY);
    List<Bin> bins = new ArrayList<>();
    for (int round = 0; round < rounds; round++) {
      double[][] sums = sums(binOf, level, squares, limit);
      bins.clear();
      for (int bin = 0; bin < BINS; bin++) {
        double count = sums[0][bin];
        if (count > 0) {
          bins.add(new Bin(count * kept, sums[1][bin] / count, sums[2][bin] / count));
          limit[bin] = SPIKE * sums[2][bin] / count;
        }
      }
    }
    return bins;
  }

  private static double[][] sums(int[] binOf, double[] level, double[] squares, double[] limit) {
    double[] counts = new double[BINS];
    double[] levels = new double[BINS];
    double[] variances = new double[BINS];
    for (int i = 0; i < binOf.length; i++) {
      int bin = binOf[i];
      if (squares[i] <= limit[bin]) {
        counts[bin]++;
        levels[bin] += level[i];
        variances[bin] += squares[i];
      }
    }
    return new double[][] {counts, levels, variances};
  }

  /** Σ a[c]² · perBand[c], for values given for every band of the field. */
  double blend(double[] perBand) {
    return Vectors.dot(shares, Vectors.pick(perBand, bands));
  }

  /** All its bins as one. */
  Bin pooled() {
    return pool(bins);
  }

  static Bin pool(List<Bin> bins) {
    double count = 0;
    double level = 0;
    double variance = 0;
    for (Bin bin : bins) {
      count += bin.count;
      level += bin.count * bin.level;
      variance += bin.count * bin.variance;
    }
    return new Bin(count, level / count, variance / count);
  }

  /** The bins of all the contrasts, with their levels counted from a per-band origin. */
  static List<Bin> above(List<BandResiduals> contrasts, double[] origin) {
    List<Bin> all = new ArrayList<>();
    for (BandResiduals contrast : contrasts) {
      double shift = contrast.blend(origin);
      for (Bin bin : contrast.bins) {
        all.add(new Bin(bin.count, bin.level - shift, bin.variance));
      }
    }
    return all;
  }
}

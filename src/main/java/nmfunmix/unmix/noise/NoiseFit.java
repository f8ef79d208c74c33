package nmfunmix.unmix.noise;

import java.util.Arrays;
import java.util.List;
import java.util.Optional;

/**
 * The noise of one field. Finding the signal axes needs the noise of each band and the reverse, so
 * the two alternate, from the variance that regression on the other bands leaves.
 *
 * @param curve variance as a function of the reading; its offsets are only the line's origin
 * @param commonOrigin whether the bands clearly share one photon transfer curve
 */
record NoiseFit(
    List<Axes> spaces, List<Contrast> contrasts, NoiseModel curve, boolean commonOrigin) {
  /** The allowance for errors in the bands' noise, round by round. */
  private static final double[] SLACK = {1.8, 1.4, 1.2};

  /** Each round drops the patches that the last one's lower noise shows to be rough. */
  private static final int SPATIAL_ROUNDS = 5;

  /** Samples with less than this share of the mean light are dark. */
  private static final double LEAST_LIGHT = 0.1;

  /** A variance from fewer patches may be low by chance. */
  private static final int FEWEST_PATCHES = 100;

  /** Empty if the field has too few usable pixels. */
  static Optional<NoiseFit> of(Field field, DarkFloor floor, NoiseKind kind, double leastVariance) {
    List<BandGroup> groups = BandGroup.cover(field, field.everyPixel());
    double[] mean = Arrays.stream(field.levels()).mapToDouble(Rows::mean).toArray();
    double[] noise = unexplained(groups, mean.length, leastVariance);
    if (tooFew(groups, field)) {
      return Optional.empty();
    }
    Curves curves = new Curves(floor, kind, leastVariance);
    NoiseFit fit = measure(split(groups, noise, 0), noise, curves);
    return Optional.of(
        field.neighbours() == null
            ? refineSpectral(fit, groups, noise, curves)
            : refineSpatial(fit, field, curves));
  }

  private static NoiseFit refineSpectral(
      NoiseFit first, List<BandGroup> groups, double[] start, Curves curves) {
    NoiseFit fit = first;
    double[] noise = start;
    for (int round = 1; round < SLACK.length; round++) {
      boolean free = fit.isOverdetermined();
      noise =
          free ? curves.perBand(fit.contrasts, noise) : fit.meanVariances(groups, curves.least());
      List<Axes> spaces = split(groups, noise, round);
      // Contrasts are free of signal under any weights, so they change only with the signal's rank.
      boolean same = free && ranks(spaces).equals(ranks(fit.spaces));
      fit = same ? fit(spaces, fit.contrasts, noise, curves) : measure(spaces, noise, curves);
    }
    return fit;
  }

  private static NoiseFit refineSpatial(NoiseFit first, Field field, Curves curves) {
    NoiseFit fit = first;
    for (int round = 1; round < SPATIAL_ROUNDS; round++) {
      List<BandGroup> groups = BandGroup.cover(field, field.smoothPixels(fit.curve));
      if (tooFew(groups, field)) {
        break;
      }
      double[] noise = fit.meanVariances(groups, curves.least());
      NoiseFit next = measure(split(groups, noise, round), noise, curves);
      if (fit.curve.gain() > 0 && next.sawOnlyTheDark(first, curves.floor().level())) {
        break;
      }
      fit = next;
    }
    return fit;
  }

  private static boolean tooFew(List<BandGroup> groups, Field field) {
    return groups.isEmpty()
        || (field.neighbours() != null && groups.get(0).pixels() < FEWEST_PATCHES);
  }

  private static List<Axes> split(List<BandGroup> groups, double[] noise, int round) {
    double slack = SLACK[Math.min(round, SLACK.length - 1)];
    return groups.stream().map(group -> Axes.of(group, noise, slack)).toList();
  }

  private static List<Integer> ranks(List<Axes> spaces) {
    return spaces.stream().map(Axes::signal).toList();
  }

  private static NoiseFit measure(List<Axes> spaces, double[] noise, Curves curves) {
    double[] dark = curves.floor().level();
    return fit(
        spaces,
        spaces.stream().flatMap(s -> Contrast.of(s, dark).stream()).toList(),
        noise,
        curves);
  }

  private static NoiseFit fit(
      List<Axes> spaces, List<Contrast> contrasts, double[] noise, Curves curves) {
    Curves.Choice choice = curves.choose(contrasts, noise);
    return new NoiseFit(spaces, contrasts, choice.curve(), choice.commonOrigin());
  }

  private static double[] unexplained(List<BandGroup> groups, int bands, double least) {
    double[] variance = new double[bands];
    for (BandGroup group : groups) {
      int[] members = group.bands();
      for (int b = 0; b < members.length; b++) {
        variance[members[b]] = Math.max(least, group.covariance().get(b, b));
      }
      Axes space = Axes.of(group, variance, 1);
      for (int b = 0; b < members.length; b++) {
        variance[members[b]] = Math.max(least, space.unexplained(b));
      }
    }
    return variance;
  }

  /** Whether the spare axes give ample equations for each band's own variance, with no curve. */
  private boolean isOverdetermined() {
    return spaces.stream().allMatch(s -> s.spare() * (s.spare() + 1) / 2 >= 3 * s.axes().length);
  }

  /** Each band's variance, averaged over the pixels of its group. */
  private double[] meanVariances(List<BandGroup> groups, double least) {
    double[] variance = new double[curve.offset().length];
    for (BandGroup group : groups) {
      for (int b = 0; b < group.bands().length; b++) {
        int band = group.bands()[b];
        variance[band] = curve.variance(band, Rows.mean(group.levels()[b]) - curve.offset()[band]);
      }
    }
    double floor = Math.max(least, curve.gain() > 0 ? 0.01 * Rows.mean(variance) : 0);
    return Arrays.stream(variance).map(v -> Math.max(floor, v)).toArray();
  }

  /**
   * Whether this found no gain for want of light: the dark ground, or a band that no dye reaches,
   * cannot show how the noise grows with the signal.
   */
  boolean sawOnlyTheDark(NoiseFit other, double[] dark) {
    return curve.gain() == 0 && light(dark) < LEAST_LIGHT * other.light(dark);
  }

  private double light(double[] dark) {
    return Contrast.pool(Contrast.above(contrasts, dark)).level();
  }

  /** The fewest axes that any group has left over for the noise. */
  int spare() {
    return spaces.stream().mapToInt(Axes::spare).min().orElseThrow();
  }

  /** The geometric mean over the bands of the variance at the given readings. */
  double typicalVariance(double[] readings) {
    double logs = 0;
    for (int b = 0; b < readings.length; b++) {
      logs += Math.log(curve.variance(b, readings[b] - curve.offset()[b]));
    }
    return Math.exp(logs / readings.length);
  }
}

package nmfunmix.unmix.noise;

import java.util.Arrays;
import java.util.List;
import java.util.Optional;
import nmfunmix.linalg.Vectors;

/**
 * The noise of one field. Finding the signal axes needs the noise of each band and the reverse, so
 * the two alternate, from the variance that regression on the other bands leaves.
 *
 * @param curve variance as a function of the reading; its offsets are only the line's origin
 * @param commonOrigin whether the bands clearly share one photon transfer curve
 */
record NoiseFit(
    List<NoiseAxes> spaces, List<BandResiduals> contrasts, NoiseModel curve, boolean commonOrigin) {
  /** The allowance for errors in the bands' noise, round by round. */
  private static final double[] SLACK = {1.8, 1.4, 1.2};

  /** Each round drops the patches that the last one's lower noise shows to be rough. */
  private static final int SPATIAL_ROUNDS = 5;

  /** Samples with less than this share of the mean light are dark. */
  private static final double LEAST_LIGHT = 0.1;

  /** A variance from fewer patches may be low by chance. */
  private static final int FEWEST_PATCHES = 100;

  /** Empty if the field has too few usable pixels. */
  static Optional<NoiseFit> of(
      NoiseField field, DarkFloor floor, NoiseKind kind, double leastVariance) {
    List<BandGroup> groups = BandGroup.cover(field, field.everyPixel());
    double[] mean = Arrays.stream(field.levels()).mapToDouble(Vectors::mean).toArray();
    double[] noise = unexplained(groups, mean.length, leastVariance);
    if (tooFew(groups, field)) {
      return Optional.empty();
    }
    NoiseModelSelection curves = new NoiseModelSelection(floor, kind, leastVariance);
    NoiseFit fit = measure(split(groups, noise, 0), noise, curves);
    return Optional.of(
        field.neighbours() == null
            ? refineSpectral(fit, groups, noise, curves)
            : refineSpatial(fit, field, curves));
  }

  private static NoiseFit refineSpectral(
      NoiseFit first, List<BandGroup> groups, double[] start, NoiseModelSelection curves) {
    NoiseFit fit = first;
    double[] noise = start;
    for (int round = 1; round < SLACK.length; round++) {
      boolean free = fit.isOverdetermined();
      noise =
          free ? curves.perBand(fit.contrasts, noise) : fit.meanVariances(groups, curves.least());
      List<NoiseAxes> spaces = split(groups, noise, round);
      // Contrasts are free of signal under any weights, so they change only with the signal's rank.
      boolean same = free && ranks(spaces).equals(ranks(fit.spaces));
      fit = same ? fit(spaces, fit.contrasts, noise, curves) : measure(spaces, noise, curves);
    }
    return fit;
  }

  private static NoiseFit refineSpatial(
      NoiseFit first, NoiseField field, NoiseModelSelection curves) {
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

  private static boolean tooFew(List<BandGroup> groups, NoiseField field) {
    return groups.isEmpty()
        || (field.neighbours() != null && groups.get(0).pixels() < FEWEST_PATCHES);
  }

  private static List<NoiseAxes> split(List<BandGroup> groups, double[] noise, int round) {
    double slack = SLACK[Math.min(round, SLACK.length - 1)];
    return groups.stream().map(group -> NoiseAxes.of(group, noise, slack)).toList();
  }

  private static List<Integer> ranks(List<NoiseAxes> spaces) {
    return spaces.stream().map(NoiseAxes::signal).toList();
  }

  private static NoiseFit measure(
      List<NoiseAxes> spaces, double[] noise, NoiseModelSelection curves) {
    double[] dark = curves.floor().level();
    return fit(
        spaces,
        spaces.stream().flatMap(s -> BandResiduals.of(s, dark).stream()).toList(),
        noise,
        curves);
  }

  private static NoiseFit fit(
      List<NoiseAxes> spaces,
      List<BandResiduals> contrasts,
      double[] noise,
      NoiseModelSelection curves) {
    NoiseModelSelection.Choice choice = curves.choose(contrasts, noise);
    return new NoiseFit(spaces, contrasts, choice.curve(), choice.commonOrigin());
  }

  private static double[] unexplained(List<BandGroup> groups, int bands, double least) {
    double[] variance = new double[bands];
    for (BandGroup group : groups) {
      int[] members = group.bands();
      for (int b = 0; b < members.length; b++) {
        variance[members[b]] = Math.max(least, group.covariance().get(b, b));
      }
      NoiseAxes space = NoiseAxes.of(group, variance, 1);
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
        variance[band] =
            curve.variance(band, Vectors.mean(group.levels()[b]) - curve.offset()[band]);
      }
    }
    double floor = Math.max(least, curve.gain() > 0 ? 0.01 * Vectors.mean(variance) : 0);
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
    return BandResiduals.pool(BandResiduals.above(contrasts, dark)).level();
  }

  /** The fewest axes that any group has left over for the noise. */
  int spare() {
    return spaces.stream().mapToInt(NoiseAxes::spare).min().orElseThrow();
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

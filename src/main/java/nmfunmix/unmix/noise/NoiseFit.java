package nmfunmix.unmix.noise;

import java.util.Arrays;
import java.util.List;
import java.util.Optional;
import nmfunmix.unmix.noise.Contrast.Bin;

/**
 * The noise of one field. Finding the signal axes needs the noise of each band and the reverse, so
 * the two alternate, from the variance that regression on the other bands leaves.
 *
 * @param curve variance as a function of the reading; its offsets are only the line's origin
 * @param fromFloor whether the line fits better from each band's own floor than from one origin, as
 *     the gain in log-likelihood; negative if it fits worse
 */
record NoiseFit(List<Axes> spaces, List<Contrast> contrasts, NoiseModel curve, double fromFloor) {
  /** The allowance for errors in the bands' noise, round by round. */
  private static final double[] SLACK = {1.8, 1.4, 1.2};

  /** Each round drops the patches that the last one's lower noise shows to be rough. */
  private static final int SPATIAL_ROUNDS = 5;

  /** The gain in log-likelihood that counts as evidence. */
  static final double EVIDENCE = 12;

  /** A gain per value below this is a change in the noise of under 5%, and of no use. */
  private static final double USEFUL = 0.0025;

  /** Empty if the field has too few usable pixels. */
  static Optional<NoiseFit> of(Field field, DarkFloor floor, NoiseKind kind, double leastVariance) {
    List<BandGroup> groups = BandGroup.cover(field, field.everyPixel());
    double[] mean = Arrays.stream(field.levels()).mapToDouble(Rows::mean).toArray();
    double[] noise = unexplained(groups, mean.length, leastVariance);
    NoiseFit fit = null;
    int rounds = field.neighbours() == null ? SLACK.length : SPATIAL_ROUNDS;
    for (int round = 0; round < rounds && !groups.isEmpty(); round++) {
      fit =
          once(groups, noise, SLACK[Math.min(round, SLACK.length - 1)], floor, kind, leastVariance);
      if (field.neighbours() != null && round + 1 < rounds) {
        groups = BandGroup.cover(field, field.smoothPixels(fit.curve));
      }
      noise =
          fit.isOverdetermined() && field.neighbours() == null
              ? perBand(fit.contrasts, noise, leastVariance)
              : fit.meanVariances(groups, leastVariance);
    }
    return Optional.ofNullable(fit);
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

  private static NoiseFit once(
      List<BandGroup> groups,
      double[] noise,
      double slack,
      DarkFloor floor,
      NoiseKind kind,
      double least) {
    List<Axes> spaces = groups.stream().map(g -> Axes.of(g, noise, slack)).toList();
    List<Contrast> contrasts =
        spaces.stream().flatMap(s -> Contrast.of(s, floor.level()).stream()).toList();
    int bands = noise.length;
    double lowest = Arrays.stream(floor.level()).min().orElseThrow();
    List<Bin> common = Contrast.above(contrasts, Rows.filled(bands, lowest));
    List<Bin> own = Contrast.above(contrasts, floor.level());
    Bin all = Contrast.pool(common);
    double blur = least + 0.02 * all.variance();
    VarianceLine commonLine = VarianceLine.fit(common);
    VarianceLine ownLine = VarianceLine.fit(own);
    double commonCost = commonLine.cost(common, blur);
    double fromFloor = commonCost - ownLine.cost(own, blur);
    boolean useOwn = fromFloor > EVIDENCE && floor.isPlateau();
    VarianceLine line = useOwn ? ownLine : commonLine;
    double hurdle = EVIDENCE + USEFUL * all.count();
    double photonCost = (useOwn ? commonCost - fromFloor : commonCost) + hurdle;
    double readCost = level(all).cost(common, blur);
    double perBandCost =
        hurdle
            + bands
            + contrasts.stream().mapToDouble(c -> level(c.pooled()).cost(c.bins(), blur)).sum();
    boolean photon =
        kind == NoiseKind.AUTO
            ? photonCost < Math.min(readCost, perBandCost)
            : kind == NoiseKind.PHOTON;
    double[] origin = useOwn ? floor.level() : Rows.filled(bands, lowest);
    NoiseModel curve;
    if (photon && line.gain() > 0) {
      curve =
          new NoiseModel(
              origin,
              line.gain(),
              Rows.filled(bands, Math.max(least, line.intercept())),
              Double.POSITIVE_INFINITY);
    } else if (kind == NoiseKind.AUTO ? perBandCost < readCost : kind == NoiseKind.PER_BAND) {
      curve = new NoiseModel(origin, 0, perBand(contrasts, noise, least), Double.POSITIVE_INFINITY);
    } else {
      curve = NoiseModel.uniform(bands, 0, 0, Math.max(least, all.variance()));
    }
    return new NoiseFit(spaces, contrasts, curve, fromFloor);
  }

  private static VarianceLine level(Bin bin) {
    return new VarianceLine(0, bin.variance(), 0);
  }

  /** Scales each band's variance by how far its contrast is from what they all predict for it. */
  private static double[] perBand(List<Contrast> contrasts, double[] start, double least) {
    double[] variance = start;
    for (int step = 0; step < 3; step++) {
      double[] next = variance.clone();
      for (Contrast contrast : contrasts) {
        double ratio = contrast.pooled().variance() / contrast.blend(variance);
        next[contrast.band()] = Math.max(least, ratio * variance[contrast.band()]);
      }
      variance = next;
    }
    return variance;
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

package nmfunmix.unmix.noise;

import java.util.List;
import java.util.OptionalDouble;
import nmfunmix.unmix.noise.BandResiduals.Bin;

/**
 * variance = gain · level + intercept, the photon transfer curve.
 *
 * @param interceptError the standard error of the intercept, where both were fitted
 */
record PhotonTransferCurve(double gain, double intercept, double interceptError) {
  private static final int ROUNDS = 8;

  /** No bin is trusted to better than this share of its variance, however many pixels it has. */
  private static final double SYSTEMATIC = 0.03;

  /** A bin further from the line than this many standard errors loses weight (Huber). */
  private static final double OUTLYING = 2.5;

  static PhotonTransferCurve fit(List<Bin> bins) {
    return fit(bins, OptionalDouble.empty(), OptionalDouble.empty());
  }

  /** Reweighted least squares for whichever of the two is not given. The gain is at least 0. */
  static PhotonTransferCurve fit(List<Bin> bins, OptionalDouble gain, OptionalDouble intercept) {
    Bin all = BandResiduals.pool(bins);
    PhotonTransferCurve line = new PhotonTransferCurve(0, all.variance(), 0);
    for (int round = 0; round < ROUNDS; round++) {
      line = line.refit(bins, all, gain, intercept);
    }
    return line;
  }

  private PhotonTransferCurve refit(
      List<Bin> bins, Bin all, OptionalDouble givenGain, OptionalDouble givenIntercept) {
    double least = 1e-3 * all.variance() + Double.MIN_NORMAL;
    double total = 0;
    double x = 0;
    double y = 0;
    double xx = 0;
    double xy = 0;
    double misfit = 0;
    for (Bin bin : bins) {
      // Below one photon, the scatter of a variance no longer falls with it.
      double expected =
          (Math.max(least, at(bin.level())) + Math.min(gain * gain, all.variance())) / least;
      double error = expected * Math.sqrt(2 / bin.count() + SYSTEMATIC * SYSTEMATIC);
      double distance = Math.abs(bin.variance() - at(bin.level())) / least / error;
      double weight = Math.min(1, OUTLYING / distance) / (error * error);
      double level = bin.level() - all.level();
      total += weight;
      x += weight * level;
      y += weight * bin.variance();
      xx += weight * level * level;
      xy += weight * level * bin.variance();
      misfit += distance * Math.min(distance, OUTLYING) / bins.size();
    }
    double spread = xx - x * x / total;
    double covariance = xy - x * y / total;
    double centre = all.level() + x / total;
    double slope =
        givenIntercept.isEmpty()
            ? covariance / spread
            : (covariance + centre * (y - total * givenIntercept.getAsDouble()))
                / (spread + total * centre * centre);
    double newGain = givenGain.orElse(slope > 0 && Double.isFinite(slope) ? slope : 0);
    return new PhotonTransferCurve(
        newGain,
        givenIntercept.orElse(y / total - newGain * centre),
        least * Math.sqrt(Math.max(1, misfit) * (1 / total + centre * centre / spread)));
  }

  double at(double level) {
    return gain * level + intercept;
  }

  /** The level at which the variance would vanish: offset − read variance / gain. */
  double root() {
    return -intercept / gain;
  }

  /**
   * The negative log-likelihood of the bins, up to a constant.
   *
   * @param blur added to every variance, so that the darkest bins do not decide alone
   */
  double cost(List<Bin> bins, double blur) {
    double cost = 0;
    for (Bin bin : bins) {
      double expected = Math.max(0, at(bin.level())) + blur;
      cost += bin.count() / 2 * (Math.log(expected) + (bin.variance() + blur) / expected);
    }
    return cost;
  }
}

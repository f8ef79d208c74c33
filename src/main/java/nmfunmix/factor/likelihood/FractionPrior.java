package nmfunmix.factor.likelihood;

import nmfunmix.linalg.NormalTail;

/**
 * The distribution of one endmember's measured fraction: a spike at zero, where it is absent, and
 * an exponential tail, both blurred by the noise. Its two parameters are learnt by
 * expectation-maximisation from the points that it observes.
 *
 * <p>In units of the noise, with rate l, the spike is φ(z) and the tail is l φ(z) R(z − l), where R
 * = Φ / φ.
 */
final class FractionPrior {
  /** Past this many deviations inside, a point is surely in the tail. */
  static final double FAR = NormalTail.HIGHEST;

  /** Past this many deviations outside, a point pushes no harder: it may be an outlier. */
  private static final double OUTLIER = 4;

  /** A steeper tail than this cannot be told from the spike. */
  private static final double STEEPEST = 3;

  /** Neither part may vanish, or it could never return. */
  private static final double LEAST_ABSENT = 0.01;

  private static final double MOST_ABSENT = 0.999;

  /**
   * The score of a point.
   *
   * @param value ψ = −d log p / dz
   * @param slope ψ′
   * @param curvature a bound on ψ′ that is never negative, for a safe step
   */
  record Score(double value, double slope, double curvature) {}

  private double absent;
  private double mean;
  private double weights;
  private double absentSum;
  private double presentSum;

  /** The probability of the spike, and the mean fraction in the tail. */
  FractionPrior(double absent, double mean) {
    this.absent = absent;
    this.mean = mean;
  }

  /** The score of a point {@code z} deviations of {@code sigma} inside, for z below FAR. */
  Score observe(double z, double sigma, double weight) {
    double rate = rate(sigma);
    double bounded = Math.max(z, -OUTLIER);
    double ratio = NormalTail.ratio(bounded - rate);
    double absence = absent / (absent + (1 - absent) * rate * ratio);
    double presence = 1 - absence;
    double expected = bounded - rate + 1 / ratio; // The true z, if the endmember is present.
    weights += weight;
    absentSum += weight * absence;
    presentSum += weight * presence * expected * sigma;
    double value = bounded - presence * expected;
    double curvature = absence + presence * expected / ratio;
    return z < bounded
        ? new Score(value, 0, curvature * bounded / z)
        : new Score(value, curvature - absence * presence * expected * expected, curvature);
  }

  /** The same for z at least FAR, where ψ is constant. */
  double observeFar(double z, double sigma, double weight) {
    double rate = rate(sigma);
    weights += weight;
    presentSum += weight * (z - rate) * sigma;
    return rate;
  }

  /** Refits the parameters to the points observed since the last call. */
  void update() {
    if (weights > 0) {
      absent = Math.min(MOST_ABSENT, Math.max(LEAST_ABSENT, absentSum / weights));
      mean = (Math.max(0, presentSum) + mean) / (weights - absentSum + 1);
    }
    weights = 0;
    absentSum = 0;
    presentSum = 0;
  }

  private double rate(double sigma) {
    return sigma < STEEPEST * mean ? sigma / mean : STEEPEST;
  }
}

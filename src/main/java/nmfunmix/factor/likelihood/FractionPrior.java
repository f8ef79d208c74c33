package nmfunmix.factor.likelihood;

import org.hipparchus.special.Erf;

/**
 * The distribution of one endmember's measured fraction: a spike at zero, where it is absent, and
 * an exponential tail, both blurred by the noise. Its parameters are learnt by
 * expectation-maximisation as points are scored.
 *
 * <p>In units of the noise, with rate l, the spike is φ(z) and the tail l φ(z) R(z − l), where R =
 * Φ / φ.
 */
public final class FractionPrior {
  /** Past this many deviations outside, a point pulls no harder: it may be an outlier. */
  static double OUTLIER = 4;

  static double MINPI = 0.01;
  static double SHIFT = 1;
  static double MAXL = 3;

  /** Past this many deviations inside, a point is surely in the tail. */
  static final double FAR = 5;

  private static final int STEPS = 64;
  private static final double LOWEST = -8;
  private static final double[] RATIO = new double[(int) ((FAR - LOWEST) * STEPS) + 2];

  static {
    for (int i = 0; i < RATIO.length; i++) {
      double u = LOWEST + (double) i / STEPS;
      RATIO[i] = Math.sqrt(Math.PI / 2) * Erf.erfc(-u / Math.sqrt(2)) * Math.exp(u * u / 2);
    }
  }

  private double absent = 0.2;
  private double mean;
  private double points;
  private double absentSum;
  private double presentSum;

  /** −d log p / dz of the last point scored. */
  double score;

  /** The part of the score that is the pull of the volume. */
  double pull;

  double slope;

  /** A positive stand-in for the slope of the score. */
  double curvature;

  /** The probability that the endmember is absent. */
  double absence;

  FractionPrior(int rank) {
    mean = 1.0 / rank;
  }

  FractionPrior(FractionPrior other) {
    absent = other.absent;
    mean = other.mean;
  }

  /** Scores a point that lies {@code z} deviations of {@code sigma} inside the facet. */
  void score(double z, double sigma, double weight) {
    double rate = Math.min(MAXL, sigma / mean);
    double expected = z - rate;
    if (z >= FAR) {
      absence = 0;
      curvature = 0;
      score = rate;
      pull = rate;
    } else {
      double held = Math.max(z, -OUTLIER);
      double ratio = ratio(held - rate);
      absence = absent / (absent + (1 - absent) * rate * ratio);
      expected = held - rate + 1 / ratio;
      slope =
          z < held
              ? 0
              : absence
                  + (1 - absence) * expected / ratio
                  - absence * (1 - absence) * expected * expected;
      score = held - (1 - absence) * expected;
      curvature =
          (absence + (1 - absence) * Math.max(0, expected) / ratio) * (z < held ? held / z : 1);
    }
    points += weight;
    absentSum += weight * absence;
    presentSum += weight * (1 - absence) * expected * sigma;
  }

  /** The logarithm of the density of the fraction, up to a constant. */
  double logDensity(double z, double sigma) {
    double rate = Math.min(MAXL, sigma / mean);
    if (z >= FAR) {
      return Math.log((1 - absent) * rate * Math.sqrt(2 * Math.PI) / sigma) + rate * (rate / 2 - z);
    }
    double held = Math.max(z, -OUTLIER);
    return Math.log((absent + (1 - absent) * rate * ratio(held - rate)) / sigma)
        - held * (z - held / 2);
  }

  /** Refits the parameters to the points scored since the last call. */
  void update() {
    if (points > 0) {
      absent = Math.min(0.999, Math.max(MINPI, absentSum / points));
      mean = (Math.max(0, presentSum) + mean) / (points - absentSum + 1);
    }
    points = 0;
    absentSum = 0;
    presentSum = 0;
  }

  private static double ratio(double u) {
    double position = (Math.max(u, LOWEST) - LOWEST) * STEPS;
    int i = (int) position;
    return RATIO[i] + (position - i) * (RATIO[i + 1] - RATIO[i]);
  }
}

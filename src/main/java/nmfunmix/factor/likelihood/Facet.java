package nmfunmix.factor.likelihood;

import java.util.Arrays;
import java.util.List;

/**
 * Fits one facet. Adding Σ d_j q_j to its normal q_k leaves the determinant of the normals as it
 * is, so the likelihood in d is that of a regression of fraction k on the others, with the skewed
 * errors of {@link FractionPrior}.
 */
final class Facet {
  static double KEEP = 0.3;
  static double ZCAP = 0;
  static double NORM = 0;
  static double PMIN = 0.02;
  static double OUT = 3;
  static double VIOL = 0.03;
  static double QUIET = 0.01;
  static double WT = 0.7;
  static double STEIN = 1;
  static double THR = 0;
  static double PRESS = 1;
  static double PCAP = 1.2;
  static double NEG = 0.02;
  static double OVER = 1;

  /** A point within this many deviations may lie on the facet. */
  private static final double NEAR = 1.5;

  private static final double RIDGE = 10;
  private static final double LONGEST_STEP = 0.2;

  private final int index;
  private final int held;
  private FractionPrior prior;
  private double shift;
  private int level;

  Facet(int index, int rank, int held) {
    this.index = index;
    this.held = held;
    prior = new FractionPrior(rank);
  }

  FractionPrior prior() {
    return prior;
  }

  /** Takes up an earlier fit, with the facet assumed {@code displaced} deviations off its place. */
  void resume(int fittedLevel, FractionPrior fittedPrior, double displaced) {
    level = fittedLevel;
    prior = new FractionPrior(fittedPrior);
    shift = displaced;
  }

  int level() {
    return level;
  }

  /** Goes up the levels while pooling leaves a fair share of the points on the facet. */
  void chooseLevel(Simplex simplex, List<List<Point>> levels, double[][][] fractions, double blur) {
    FacetNoise noise = new FacetNoise(simplex, index);
    double finer = 0;
    for (int l = 0; l < levels.size(); l++) {
      List<Point> points = levels.get(l);
      int near = 0;
      int outside = 0;
      double precision = 0;
      for (int i = 0; i < points.size(); i++) {
        double[] h = fractions[l][i];
        double variance = noise.variance(points.get(i), h) + blur * blur;
        double square = h[index] * Math.abs(h[index]);
        if (square < NEAR * NEAR * variance) {
          near++;
          outside += square < -OUT * OUT * variance ? 1 : 0;
          precision += 1 / Math.sqrt(variance);
        }
      }
      double share = (double) near / points.size();
      if (l > 0 && share <= KEEP * finer) {
        return;
      }
      level = l;
      finer = share;
      if (outside > VIOL * near || near < QUIET * precision) {
        return;
      }
    }
  }

  /** One Newton step d. */
  double[] step(Simplex simplex, List<Point> points, double[][] fractions, double blur) {
    int rank = simplex.rank();
    FacetNoise noise = new FacetNoise(simplex, index);
    double[] gradient = new double[rank];
    double[] pull = new double[rank];
    double[] support = new double[rank];
    double[][] hessian = new double[rank][rank];
    double[] foot = new double[rank];
    for (int i = 0; i < fractions.length; i++) {
      Point point = points.get(i);
      double[] h = fractions[i];
      double sigma = Math.sqrt(noise.variance(point, h) + blur * blur);
      double z = h[index] / sigma + shift;
      double rest = 1 - Math.max(0, Math.min(h[index], 0.99));
      double norm = NORM > 0 ? 1 / Math.max(NORM, rest) : 1;
      prior.score(z, sigma, 1 - WT + WT * norm * rest);
      if (z >= FractionPrior.FAR) {
        Dense.add(pull, norm * prior.score / sigma, h);
        continue;
      }
      noise.covariances(point, h, foot);
      if (STEIN > 0)
        Dense.add(
            gradient,
            STEIN * norm * (prior.score * prior.score - prior.slope) / (sigma * sigma),
            foot);
      double back = (ZCAP > 0 ? Math.max(-ZCAP, Math.min(z, ZCAP)) : prior.score) / sigma;
      for (int j = 0; j < rank; j++) {
        foot[j] = h[j] - back * foot[j];
        if (THR > 0 && foot[j] < THR) foot[j] = 0;
      }
      Dense.add(gradient, norm * prior.score / sigma, foot);
      Dense.add(support, prior.curvature / sigma, foot);
      double weight = norm * prior.curvature / (sigma * sigma);
      for (int j = 0; j < rank; j++) {
        if (foot[j] != 0) Dense.add(hessian[j], weight * foot[j], foot);
      }
    }
    prior.update();
    for (int j = 0; j < rank; j++) {
      double cap = PCAP * Math.max(0, support[j]) + PMIN * Math.abs(pull[j]);
      gradient[j] += Math.min(cap, PRESS * pull[j]);
    }
    return solve(hessian, gradient, limits(simplex));
  }

  double logLikelihood(Simplex simplex, List<Point> points, double[][] fractions, double blur) {
    FacetNoise noise = new FacetNoise(simplex, index);
    double sum = 0;
    for (int i = 0; i < fractions.length; i++) {
      double sigma = Math.sqrt(noise.variance(points.get(i), fractions[i]) + blur * blur);
      sum += prior.logDensity(fractions[i][index] / sigma, sigma);
    }
    return sum / fractions.length;
  }

  /** The step turns spectrum j into w_j − d_j w_k, which must stay nonnegative. */
  private double[] limits(Simplex simplex) {
    double[] own = simplex.spectra()[index];
    double peak = Arrays.stream(own).max().orElseThrow();
    double[] limits = new double[simplex.rank()];
    for (int j = 0; j < limits.length; j++) {
      double[] other = simplex.spectra()[j];
      double slack = NEG * Arrays.stream(other).max().orElseThrow();
      double sum = 0;
      limits[j] = Double.POSITIVE_INFINITY;
      for (int b = 0; b < own.length; b++) {
        if (own[b] > 0.3 * peak) {
          limits[j] = Math.min(limits[j], (other[b] + slack) / own[b]);
        }
      }
    }
    return limits;
  }

  /** Minimises ½ dᵀ A d + gᵀ d for d ≤ limits, by coordinate descent. */
  private double[] solve(double[][] hessian, double[] gradient, double[] limits) {
    double[] step = new double[gradient.length];
    for (int sweep = 0; sweep < 30; sweep++) {
      for (int j = held; j < step.length; j++) {
        if (j != index) {
          double slope = OVER * gradient[j] + Dense.dot(hessian[j], step) + RIDGE * step[j];
          double wanted = Math.min(limits[j], step[j] - slope / (hessian[j][j] + RIDGE));
          step[j] = Math.max(-LONGEST_STEP, Math.min(LONGEST_STEP, wanted));
        }
      }
    }
    return step;
  }
}

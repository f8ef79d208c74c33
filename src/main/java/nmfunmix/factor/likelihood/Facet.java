package nmfunmix.factor.likelihood;

import java.util.List;
import nmfunmix.linalg.Vectors;

/**
 * One Newton step for one facet. Adding Σ d_j q_j to its normal q_k leaves the determinant of the
 * normals as it is, so the likelihood in d is that of a regression of fraction k on the others,
 * with the skewed errors of a {@link FractionPrior}. With ψ the score of z = h_k / σ, the gradient
 * is Σ ψ h_j / σ. The noise of h_j is correlated with that of h_k, by c_j, and Stein's lemma gives
 * the term to take away for it: Σ ψ′ c_j / σ².
 */
final class Facet {
  /**
   * Points rich in this endmember say little about where it is absent. In learning the prior, a
   * point's weight falls with its fraction at this rate.
   */
  private static final double DISCOUNT = 0.7;

  /**
   * Far points pull the facet inwards, as the volume does. An even spread of points would pull
   * about as hard as the near points resist; more than this many times that comes from a distant
   * cluster.
   */
  private static final double STRONGEST_PULL = 1.2;

  /** This share of the pull always remains, so that a facet with no near points comes in. */
  private static final double WEAKEST_PULL = 0.02;

  /** A spectrum may dip this share of its peak below zero, by noise. */
  private static final double DIP = 0.02;

  private static final double RIDGE = 10;
  private static final double LONGEST_STEP = 0.2;
  private static final int SWEEPS = 30;

  private final Simplex simplex;
  private final int index;
  private final double[] gradient;
  private final double[] pull;
  private final double[] support;
  private final double[][] hessian;

  Facet(Simplex simplex, int index) {
    this.simplex = simplex;
    this.index = index;
    int rank = simplex.rank();
    gradient = new double[rank];
    pull = new double[rank];
    support = new double[rank];
    hessian = new double[rank][rank];
  }

  /**
   * Takes in the points, and updates the prior from them.
   *
   * @param blur a deviation that is added to the noise of every fraction
   */
  void observe(List<Point> points, double[][] fractions, FractionPrior prior, double blur) {
    FacetNoise noise = new FacetNoise(simplex, index);
    double[] covariances = new double[gradient.length];
    double[] denoised = new double[gradient.length];
    for (int i = 0; i < fractions.length; i++) {
      Point point = points.get(i);
      double[] h = fractions[i];
      double sigma = Math.sqrt(noise.variance(point, h) + blur * blur);
      double z = h[index] / sigma;
      double weight = 1 - DISCOUNT * Math.max(0, Math.min(h[index], 1));
      if (z >= FractionPrior.FAR) {
        Vectors.add(pull, prior.observeFar(z, sigma, weight) / sigma, h);
        continue;
      }
      FractionPrior.Score score = prior.observe(z, sigma, weight);
      noise.covariances(point, h, covariances);
      double precision = 1 / sigma;
      for (int j = 0; j < h.length; j++) {
        gradient[j] +=
            (score.value() * h[j] - score.slope() * covariances[j] * precision) * precision;
        denoised[j] = h[j] - score.value() * covariances[j] * precision;
        support[j] += score.curvature() * precision * denoised[j];
      }
      for (int j = 0; j < h.length; j++) {
        double factor = score.curvature() * precision * precision * denoised[j];
        double[] row = hessian[j];
        for (int l = 0; l <= j; l++) {
          row[l] += factor * denoised[l];
        }
      }
    }
    prior.update();
  }

  /** The step d, which is zero for this endmember and for the first {@code held}. */
  double[] step(int held) {
    int rank = gradient.length;
    double[] slopes = new double[rank];
    double[] limits = new double[rank];
    for (int j = 0; j < rank; j++) {
      double most = STRONGEST_PULL * Math.max(0, support[j]) + WEAKEST_PULL * Math.abs(pull[j]);
      slopes[j] = gradient[j] + Math.min(most, pull[j]);
      // The step turns spectrum j into w_j − d_j w_k, which must stay nonnegative.
      limits[j] = Simplex.removable(simplex.spectra()[j], simplex.spectra()[index], DIP);
      for (int l = 0; l < j; l++) {
        hessian[l][j] = hessian[j][l];
      }
    }
    double[] step = new double[rank];
    for (int sweep = 0; sweep < SWEEPS; sweep++) {
      for (int j = held; j < rank; j++) {
        double slope = slopes[j] + Vectors.dot(hessian[j], step) + RIDGE * step[j];
        double wanted = Math.min(limits[j], step[j] - slope / (hessian[j][j] + RIDGE));
        step[j] = j == index ? 0 : Math.max(-LONGEST_STEP, Math.min(LONGEST_STEP, wanted));
      }
    }
    return step;
  }
}

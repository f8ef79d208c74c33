package nmfunmix.factor.archetypal;

import java.util.ArrayList;
import java.util.List;
import nmfunmix.linalg.GramNnls;
import nmfunmix.linalg.Vectors;

/**
 * A point of a convex hull, kept as the few corners that it is an average of. Offered one more
 * corner at a time, it moves to the point nearest to a target (Wolfe's nearest-point method).
 */
final class ConvexCombination {
  private List<double[]> corners = new ArrayList<>();

  ConvexCombination(double[] start) {
    corners.add(start);
  }

  /**
   * The average of the corners and {@code offered} that is nearest to {@code target}. Corners that
   * it does not use are forgotten.
   */
  double[] nearest(double[] target, double[] offered) {
    corners.add(offered);
    double[] shares = shares(target);
    double total = 0;
    for (double share : shares) {
      total += share;
    }
    double[] point = new double[target.length];
    List<double[]> used = new ArrayList<>();
    for (int j = 0; j < shares.length; j++) {
      if (shares[j] > 0) {
        double[] corner = corners.get(j);
        used.add(corner);
        for (int b = 0; b < point.length; b++) {
          point[b] += shares[j] / total * corner[b];
        }
      }
    }
    corners = used;
    return point;
  }

  /** Minimises ‖Σ cⱼ (cornerⱼ − target)‖² + (Σ cⱼ − 1)² over c ≥ 0: the answer, up to scale. */
  private double[] shares(double[] target) {
    int count = corners.size();
    double[][] offsets = new double[count][target.length];
    double[] gram = new double[count * count];
    double[] ones = new double[count];
    for (int j = 0; j < count; j++) {
      for (int b = 0; b < target.length; b++) {
        offsets[j][b] = corners.get(j)[b] - target[b];
      }
      for (int i = 0; i <= j; i++) {
        gram[i * count + j] = 1 + Vectors.dot(offsets[i], offsets[j]);
        gram[j * count + i] = gram[i * count + j];
      }
      ones[j] = 1;
    }
    double[] shares = new double[count];
    new GramNnls(count).solve(gram, ones, shares);
    return shares;
  }
}

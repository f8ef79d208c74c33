package nmfunmix.factor.likelihood;

import java.util.Arrays;
import java.util.List;
import nmfunmix.linalg.Matrices;

/**
 * A start for the fit: successive projection that discounts each point by its noise, and takes each
 * vertex as the median of the few most extreme points, so that no lone outlier becomes one.
 */
final class Corners {
  private static final int CANDIDATES = 5;

  private Corners() {}

  /** As many vertices as the space has dimensions. */
  static double[][] find(Space space, List<Point> points) {
    int rank = space.rank();
    double[][] residuals = points.stream().map(p -> p.direction().clone()).toArray(double[][]::new);
    double[] noise = space.deviations(points);
    double[] origin = new double[rank];
    Arrays.stream(residuals).forEach(r -> Dense.add(origin, 1.0 / residuals.length, r));
    Arrays.stream(residuals).forEach(r -> Dense.add(r, -1, origin));
    double[][] vertices = new double[rank][];
    double[][] axes = new double[rank][rank];
    for (int k = 0; k < rank; k++) {
      vertices[k] = extreme(points, residuals, noise, Math.sqrt(rank - k) + 2);
      double[] axis = vertices[k].clone();
      Dense.add(axis, -1, k == 0 ? origin : vertices[0]);
      Dense.add(axis, -1, Dense.combine(Dense.times(axes, axis), axes));
      if (k > 0) {
        axes[k] = Dense.scaled(axis, 1 / Math.sqrt(Matrices.dot(axis, axis) + Double.MIN_NORMAL));
      }
      for (double[] residual : residuals) {
        Dense.add(
            residual, k == 0 ? -1 : -Matrices.dot(residual, axes[k]), k == 0 ? axis : axes[k]);
      }
    }
    return vertices;
  }

  private static double[] extreme(
      List<Point> points, double[][] residuals, double[] noise, double discount) {
    double[] scores = new double[residuals.length];
    Arrays.setAll(
        scores, i -> Math.sqrt(Matrices.dot(residuals[i], residuals[i])) - discount * noise[i]);
    double[] farthest = residuals[best(scores, 1)[0]];
    double length = Math.sqrt(Matrices.dot(farthest, farthest)) + Double.MIN_NORMAL;
    Arrays.setAll(scores, i -> Matrices.dot(residuals[i], farthest) / length - 3 * noise[i]);
    int[] chosen = best(scores, Math.min(CANDIDATES, 1 + points.size() / (20 * farthest.length)));
    double[] vertex = new double[farthest.length];
    for (int i : chosen) {
      Dense.add(vertex, 1.0 / chosen.length, points.get(i).direction());
    }
    return vertex;
  }

  private static int[] best(double[] scores, int count) {
    int[] best = new int[count];
    for (int c = 0; c < count; c++) {
      for (int i = 0; i < scores.length; i++) {
        best[c] = scores[i] > scores[best[c]] ? i : best[c];
      }
      scores[best[c]] = Double.NEGATIVE_INFINITY;
    }
    return best;
  }
}

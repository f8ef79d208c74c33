package nmfunmix.factor.hierarchical;

import java.util.Arrays;
import java.util.List;
import java.util.stream.IntStream;
import nmfunmix.factor.separable.Spa;
import nmfunmix.linalg.Matrices;
import nmfunmix.linalg.Nnls;
import nmfunmix.linalg.Products;
import nmfunmix.linalg.Subspace;
import nmfunmix.linalg.Tiles;
import nmfunmix.linalg.Workers;
import org.ejml.data.DMatrixRMaj;

/**
 * Some columns of X, and the best single spectrum for them.
 *
 * @param energy how much of their squared length that spectrum explains
 * @param plane their two leading singular vectors
 */
record Cluster(int[] members, double energy, DMatrixRMaj plane) {
  /** The threshold between the two halves is chosen on a grid of this many steps. */
  private static final int GRID = 100;

  /** The density of pixels at a threshold is counted this many steps to each side. */
  private static final int WINDOW = 5;

  static Cluster of(Tiles x, int[] members, Workers workers) {
    Subspace subspace = Subspace.leading(x.select(members), 2, workers);
    return new Cluster(members, subspace.energies()[0], subspace.basis());
  }

  double[] spectrum() {
    return Matrices.column(Matrices.clip(plane.copy()), 0);
  }

  /**
   * The two halves, by each pixel's share of the first component of a rank-two NMF, which SPA
   * solves within the plane; none if all the pixels are alike.
   */
  List<Cluster> halves(Tiles x, Workers workers) {
    Tiles y = Products.inner(plane, x.select(members), workers);
    DMatrixRMaj w = y.select(Spa.select(y, 2, workers)).toMatrix();
    Matrices.normaliseColumns(w);
    Tiles h = Nnls.solve(y, w, workers);
    int[] steps = new int[members.length];
    for (int i = 0; i < steps.length; i++) {
      float sum = h.get(0, i) + h.get(1, i);
      steps[i] = sum > 0 ? Math.min(GRID - 1, (int) (GRID * h.get(0, i) / sum)) : GRID / 2;
    }
    int cut = threshold(steps);
    return cut < 0
        ? List.of()
        : List.of(of(x, side(steps, cut, true), workers), of(x, side(steps, cut, false), workers));
  }

  private int[] side(int[] steps, int cut, boolean upper) {
    return IntStream.range(0, steps.length)
        .filter(i -> (steps[i] >= cut) == upper)
        .map(i -> members[i])
        .toArray();
  }

  /**
   * The cut that minimises −log(F (1 − F)) + exp(density), for the share F of pixels below it: the
   * halves are balanced, and few pixels lie between them. It is -1 if no cut has two sides.
   */
  private static int threshold(int[] steps) {
    double[] below = new double[GRID + 1];
    for (int step : steps) {
      below[step + 1]++;
    }
    Arrays.parallelPrefix(below, Double::sum);
    int best = -1;
    double least = Double.POSITIVE_INFINITY;
    for (int cut = 1; cut < GRID; cut++) {
      int from = Math.max(0, cut - WINDOW);
      int to = Math.min(GRID, cut + WINDOW);
      double density = (below[to] - below[from]) / steps.length * GRID / (to - from);
      double share = below[cut] / steps.length;
      double cost = -Math.log(share * (1 - share)) + Math.exp(density);
      if (cost < least) {
        least = cost;
        best = cut;
      }
    }
    return best;
  }
}

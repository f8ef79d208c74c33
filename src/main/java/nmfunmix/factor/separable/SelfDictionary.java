package nmfunmix.factor.separable;

import java.util.Arrays;
import java.util.Random;
import java.util.stream.IntStream;
import nmfunmix.linalg.HullProjection;
import nmfunmix.linalg.Matrices;
import nmfunmix.linalg.Products;
import nmfunmix.linalg.Subspace;
import nmfunmix.linalg.Tiles;
import nmfunmix.linalg.Workers;
import org.ejml.data.DMatrixRMaj;
import org.ejml.dense.row.CommonOps_DDRM;

/**
 * The convex self-dictionary model on preselected columns C: minimises ½ ‖C − C Y‖² + μ trace(Y)
 * over 0 ≤ Yᵢⱼ ≤ Yᵢᵢ ≤ 1 by a fast projected gradient method (Gillis, <i>Nonnegative Matrix
 * Factorization</i>, sections 7.6.5 and 7.6.6). The rows of Y that stay large name the endmembers.
 */
final class SelfDictionary {
  /** Enough for the large rows to stand out, which is all that is read from Y. */
  private static final int STEPS = 1000;

  /** Random searches that add to the preselection. */
  private static final int SEARCHES = 4;

  /** Keeps the penalty above zero on exact data, where Y = I would otherwise be optimal. */
  private static final double LEAST_MISFIT = 1e-4;

  private SelfDictionary() {}

  static int[] select(Tiles y, int count, Random random, Workers workers) {
    int[] greedy = Snpa.select(y, count + Math.min(count, 10), workers);
    int[] candidates = preselect(y, greedy, random, workers);
    Tiles c = y.select(candidates);
    DMatrixRMaj w = y.select(Arrays.copyOf(greedy, count)).toMatrix();
    // μ balances the two terms at the greedy answer, whose trace is the count.
    Tiles h = Products.solve(c, count, () -> new HullProjection(w), workers);
    double misfit =
        Products.squaredError(c, w, h, workers) + LEAST_MISFIT * Products.squaredNorm(c, workers);
    DMatrixRMaj uses = solve(c.toMatrix(), misfit / (2 * count), workers);
    // Near duplicates share one row's worth between them, so take rows that are large and unlike.
    int[] rows = Spa.select(Tiles.of(Matrices.transpose(uses)), count, workers);
    return Arrays.stream(rows).map(row -> candidates[row]).toArray();
  }

  /** The answers of the greedy methods, pooled. */
  private static int[] preselect(Tiles y, int[] greedy, Random random, Workers workers) {
    IntStream pool =
        IntStream.concat(
            Arrays.stream(greedy), Arrays.stream(Preconditioned.bySpa(y, y.rows(), workers)));
    for (int search = 0; search < SEARCHES; search++) {
      pool = IntStream.concat(pool, Arrays.stream(Vertices.vca(y, y.rows(), random, workers)));
    }
    return pool.distinct().toArray();
  }

  private static DMatrixRMaj solve(DMatrixRMaj c, double penalty, Workers workers) {
    int n = c.numCols;
    double lipschitz = Subspace.ofGram(CommonOps_DDRM.multTransB(c, c, null), 1).energies()[0];
    DMatrixRMaj current = new DMatrixRMaj(n, n);
    DMatrixRMaj ahead = new DMatrixRMaj(n, n);
    for (int step = 0; step < STEPS && lipschitz > 0; step++) {
      workers.checkCancelled();
      DMatrixRMaj misfit = CommonOps_DDRM.subtract(Matrices.times(c, ahead), c, null);
      DMatrixRMaj next = ahead.copy();
      CommonOps_DDRM.multAddTransA(-1 / lipschitz, c, misfit, next);
      for (int i = 0; i < n; i++) {
        next.add(i, i, -penalty / lipschitz);
        projectRow(next, i);
      }
      double momentum = step / (step + 3.0);
      CommonOps_DDRM.add(1 + momentum, next, -momentum, current, ahead);
      current = next;
    }
    return current;
  }

  /** The new diagonal entry is the mean of the old one and of the entries that exceed it. */
  private static void projectRow(DMatrixRMaj y, int i) {
    double diagonal = y.get(i, i);
    double level = Double.NEGATIVE_INFINITY;
    double next = diagonal;
    while (next > level) {
      level = next;
      double sum = diagonal;
      int terms = 1;
      for (int j = 0; j < y.numCols; j++) {
        if (j != i && y.get(i, j) > Math.max(0, level)) {
          sum += y.get(i, j);
          terms++;
        }
      }
      next = sum / terms;
    }
    level = Math.max(0, Math.min(1, level));
    for (int j = 0; j < y.numCols; j++) {
      y.set(i, j, j == i ? level : Math.max(0, Math.min(level, y.get(i, j))));
    }
  }
}

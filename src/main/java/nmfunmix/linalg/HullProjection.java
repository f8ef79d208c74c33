package nmfunmix.linalg;

import java.util.Arrays;
import org.ejml.data.DMatrixRMaj;

/**
 * The exact nearest point in the convex hull of the origin and the columns of W, for every pixel of
 * a tile: h minimises ‖x − W h‖ over h ≥ 0 with Σ h ≤ 1.
 *
 * <p>Where {@link Nnls} gives a sum above 1, the sum is 1 at the optimum. Then x − W h = (x eᵀ − W)
 * h, and the minimiser u ≥ 0 of ‖(x eᵀ − W) u‖² + c (Σ u − 1)² is a multiple of h for any c &gt; 0:
 * again a nonnegative least-squares problem. It holds a workspace: one per thread.
 */
public final class HullProjection implements TileSolver {
  private final int rank;
  private final Nnls cone;
  private final GramNnls exact;
  private final double[] gram;
  private final double[] lengths;
  private final double longest;
  private final double[] shifted;
  private final double[] right;
  private final double[] u;

  /** Prepares for W, bands × rank, which is not kept. */
  public HullProjection(DMatrixRMaj w) {
    rank = w.numCols;
    cone = new Nnls(w);
    exact = new GramNnls(rank);
    gram = Matrices.inner(w, w).data;
    lengths = Matrices.normaliseColumns(w.copy());
    longest = Arrays.stream(lengths).max().orElse(0);
    shifted = new double[rank * rank];
    right = new double[rank];
    u = new double[rank];
  }

  @Override
  public void solve(float[][] x, int count, float[][] h) {
    cone.solve(x, count, h);
    for (int i = 0; i < count; i++) {
      double sum = 0;
      for (int k = 0; k < rank; k++) {
        u[k] = h[k][i];
        sum += u[k];
      }
      if (sum > 1) {
        solveOnFace(i, h);
      }
    }
  }

  private void solveOnFace(int i, float[][] h) {
    double constant = cone.right(i, right) + longest * longest;
    for (int k = 0; k < rank; k++) {
      right[k] *= lengths[k];
    }
    for (int k = 0; k < rank; k++) {
      for (int l = 0; l < rank; l++) {
        shifted[k * rank + l] = gram[k * rank + l] - right[k] - right[l] + constant;
      }
    }
    Arrays.fill(right, longest * longest);
    exact.solve(shifted, right, u);
    double sum = 0;
    for (double value : u) {
      sum += value;
    }
    for (int k = 0; k < rank; k++) {
      h[k][i] = (float) (u[k] / sum);
    }
  }
}

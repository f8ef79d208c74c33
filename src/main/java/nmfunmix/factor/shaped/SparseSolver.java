package nmfunmix.factor.shaped;

import nmfunmix.linalg.GramNnls;
import nmfunmix.linalg.Kernels;
import nmfunmix.linalg.Matrices;
import nmfunmix.linalg.TileSolver;
import nmfunmix.linalg.Tiles;
import org.ejml.data.DMatrixRMaj;

/**
 * Sparse abundances: the lasso, min ½ ‖x − W h‖² + Σ h over h ≥ 0, chooses a pixel's components,
 * and least squares on those alone then undoes its shrinkage. The scale of a spectrum sets its
 * threshold: the longer it is, the more readily it is used.
 */
final class SparseSolver implements TileSolver {
  private final int rank;
  private final double[] lengths;
  private final DMatrixRMaj gram;
  private final float[][] toRight;
  private final float[][] rights;
  private final GramNnls exact;

  SparseSolver(DMatrixRMaj w) {
    rank = w.numCols;
    DMatrixRMaj unit = w.copy();
    lengths = Matrices.normaliseColumns(unit);
    gram = Matrices.inner(unit, unit);
    toRight = Matrices.floats(Matrices.transpose(unit));
    rights = new float[rank][Tiles.WIDTH];
    exact = new GramNnls(rank);
  }

  @Override
  public void solve(float[][] x, int count, float[][] h) {
    Kernels.multiply(toRight, x, count, rights);
    double[] right = new double[rank];
    double[] answer = new double[rank];
    for (int i = 0; i < count; i++) {
      for (int k = 0; k < rank; k++) {
        right[k] = lengths[k] > 0 ? rights[k][i] - 1 / lengths[k] : 0;
        answer[k] = 0;
      }
      exact.solve(gram.data, right, answer);
      for (int k = 0; k < rank; k++) {
        // As G ≥ 0, a component whose right-hand side is zero stays out.
        right[k] = answer[k] > 0 ? rights[k][i] : 0;
      }
      exact.solve(gram.data, right, answer);
      for (int k = 0; k < rank; k++) {
        h[k][i] = answer[k] > 0 ? (float) (answer[k] / lengths[k]) : 0;
      }
    }
  }
}

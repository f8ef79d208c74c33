package nmfunmix.factor.shaped;

import java.util.Arrays;
import nmfunmix.linalg.GramNnls;
import nmfunmix.linalg.Kernels;
import nmfunmix.linalg.Matrices;
import nmfunmix.linalg.TileSolver;
import nmfunmix.linalg.Tiles;
import nmfunmix.linalg.Vectors;
import org.ejml.data.DMatrixRMaj;

/**
 * Sparse abundances, pixel by pixel. The slope of {@link Hoyer}'s penalty in an abundance h is λ (1
 * − h / typical): it drives small ones to zero and leaves typical ones unshrunk. Here the typical
 * abundance is the pixel's own, Σ h² / Σ h. The first round is the lasso, and each later one solves
 * for the slopes at the round before. λ is 1 for each spectrum as it is scaled, so the longer a
 * spectrum is, the more readily it is used.
 */
final class SparseSolver implements TileSolver {
  /** The first few rounds bring nearly all of the gain over the lasso. */
  private static final int ROUNDS = 5;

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
      Arrays.fill(answer, 0);
      double inverseTypical = 0;
      for (int round = 0; round < ROUNDS && Double.isFinite(inverseTypical); round++) {
        for (int k = 0; k < rank; k++) {
          double slope = (1 - answer[k] * inverseTypical) / lengths[k];
          right[k] = lengths[k] > 0 ? rights[k][i] - slope : 0;
        }
        exact.solve(gram.data, right, answer);
        double sum = 0;
        for (double amount : answer) {
          sum += amount;
        }
        inverseTypical = sum / Vectors.dot(answer, answer); // NaN for an empty pixel.
      }
      for (int k = 0; k < rank; k++) {
        h[k][i] = answer[k] > 0 ? (float) (answer[k] / lengths[k]) : 0;
      }
    }
  }
}

package nmfunmix.factor.separable;

import nmfunmix.linalg.Matrices;
import nmfunmix.linalg.Ranking;
import nmfunmix.linalg.Tiles;
import nmfunmix.linalg.Workers;
import org.ejml.data.DMatrixRMaj;

/**
 * The successive projection algorithm: takes the longest column, projects all columns away from it,
 * and repeats (Gillis, <i>Nonnegative Matrix Factorization</i>, section 7.4.1).
 */
public final class Spa {
  private Spa() {}

  /**
   * The indices of {@code count} columns, in the order found. Past the rank of X they only span its
   * rounding errors, and may repeat. Costs a copy of X, so project wide data on its subspace first.
   */
  public static int[] select(Tiles x, int count, Workers workers) {
    return select(x, new DMatrixRMaj(x.rows(), 0), count, workers);
  }

  /** {@code count} more columns, after projecting away from the columns of {@code given}. */
  public static int[] select(Tiles x, DMatrixRMaj given, int count, Workers workers) {
    Residual residual = new Residual(x, workers);
    for (int k = 0; k < given.numCols; k++) {
      residual.remove(Matrices.column(given, k));
    }
    int[] chosen = new int[count];
    for (int k = 0; k < count; k++) {
      chosen[k] = Ranking.largest(residual.squares());
      residual.remove(x.column(chosen[k]));
    }
    return chosen;
  }
}

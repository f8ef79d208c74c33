package nmfunmix.factor;

import nmfunmix.linalg.Matrices;
import nmfunmix.linalg.Tiles;
import org.ejml.data.DMatrixRMaj;

/**
 * X ≈ W H + offset.
 *
 * @param w bands × rank
 * @param h rank × pixels
 * @param pure for each column of W, the column of X that it was taken from; empty unless the model
 *     picks columns
 * @param converged false if the model ran out of iterations
 * @param offset one per band; empty unless the model learns it
 */
public record Factors(
    DMatrixRMaj w, Tiles h, int[] pure, int iterations, boolean converged, double[] offset) {
  /** Factors with no offset. */
  public Factors(DMatrixRMaj w, Tiles h, int[] pure, int iterations, boolean converged) {
    this(w, h, pure, iterations, converged, new double[0]);
  }

  /** The factors that a descent left in its blocks Wᵀ and H. */
  public static Factors of(Tiles wt, Tiles h, Outcome outcome) {
    DMatrixRMaj w = Matrices.transpose(wt.toMatrix());
    return new Factors(w, h, new int[0], outcome.iterations(), outcome.converged());
  }
}

package nmfunmix.factor;

import java.util.Optional;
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
 * @param tree how a hierarchical model split the columns of X
 */
public record Factors(
    DMatrixRMaj w,
    Tiles h,
    int[] pure,
    int iterations,
    boolean converged,
    double[] offset,
    Optional<ClusterTree> tree) {
  /** Factors with no offset and no tree. */
  public Factors(DMatrixRMaj w, Tiles h, int[] pure, int iterations, boolean converged) {
    this(w, h, pure, iterations, converged, new double[0], Optional.empty());
  }

  /** The factors that a descent left in its blocks Wᵀ and H. */
  public static Factors of(Tiles wt, Tiles h, Convergence convergence) {
    DMatrixRMaj w = Matrices.transpose(wt.toMatrix());
    return new Factors(w, h, new int[0], convergence.iterations(), convergence.converged());
  }

  public Factors withOffset(double[] value) {
    return new Factors(w, h, pure, iterations, converged, value, tree);
  }

  public Factors withTree(ClusterTree value) {
    return new Factors(w, h, pure, iterations, converged, offset, Optional.of(value));
  }
}

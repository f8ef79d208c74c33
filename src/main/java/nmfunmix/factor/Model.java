package nmfunmix.factor;

import java.util.Set;
import nmfunmix.linalg.Nnls;
import nmfunmix.linalg.TileSolver;
import org.ejml.data.DMatrixRMaj;

/** A way to factorize X ≈ W H. An implementation is an immutable record of its own options. */
public interface Model {
  /** Learns the factors. The problem's matrix is not changed. */
  Factors fit(Problem problem);

  Set<Trait> traits();

  default boolean has(Trait trait) {
    return traits().contains(trait);
  }

  /**
   * This model's abundance step, for one thread: exact nonnegative least squares unless it has
   * {@link Trait#OWN_SOLVER}.
   *
   * @param w as {@link #fit} returned it, since a constraint on H may tie down its scale
   */
  default TileSolver solver(DMatrixRMaj w) {
    return new Nnls(w);
  }
}

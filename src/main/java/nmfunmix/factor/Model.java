package nmfunmix.factor;

import nmfunmix.linalg.Nnls;
import nmfunmix.linalg.TileSolver;
import org.ejml.data.DMatrixRMaj;

/** A way to factorize X ≈ W H. An implementation is an immutable record of its own options. */
public interface Model {
  /** Learns the factors. The problem's matrix is not changed. */
  Factors fit(Problem problem);

  /**
   * This model's abundance step, for one thread: exact nonnegative least squares unless the model
   * constrains H further.
   *
   * @param w as {@link #fit} returned it, since a constraint on H may tie down its scale
   */
  default TileSolver solver(DMatrixRMaj w) {
    return new Nnls(w);
  }

  /** Whether {@link Problem#known} is honoured. If not, it must be empty. */
  default boolean takesKnownSpectra() {
    return false;
  }

  /** Whether X may hold NaN, for samples that are missing. */
  default boolean takesMissing() {
    return false;
  }

  /** Whether the model can tell apart more components than there are bands. */
  default boolean allowsRankAboveBands() {
    return false;
  }

  /**
   * Whether scaling a column of X only scales its column of H and its weight in the squared loss,
   * so that a pixel can be given less weight by dimming it.
   */
  default boolean conic() {
    return false;
  }

  /** Whether the order of the components has meaning, so that they must not be sorted. */
  default boolean keepsOrder() {
    return false;
  }
}

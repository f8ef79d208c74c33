package nmfunmix.factor;

/** What a {@link Model} can do, or what holds of it. */
public enum Trait {
  /** It honours {@link Problem#known}, which must otherwise be empty. */
  KNOWN_SPECTRA,
  /** X may hold NaN, for samples that are missing. */
  MISSING_SAMPLES,
  /** It can tell apart more components than there are bands. */
  RANK_ABOVE_BANDS,
  /**
   * Scaling a column of X only scales its column of H and its weight in the squared loss, so a
   * pixel can be given less weight by dimming it.
   */
  CONIC,
  /** The order of the components has meaning, so they must not be sorted. */
  ORDERED,
  /** The model of Xᵀ is the same problem as that of X. */
  SELF_TRANSPOSE,
  /**
   * Its abundances are not nonnegative least squares, so no other fit may stand in for its solver.
   */
  OWN_SOLVER,
  /** Each pixel holds one component at most. */
  ONE_PER_PIXEL,
  /** It returns {@link Factors#offset}. */
  LEARNS_OFFSET,
  /** The loss is ‖X − W H‖² alone, so an update of W from further pixels can only lower it. */
  PLAIN_LEAST_SQUARES
}

package nmfunmix.factor.shaped;

/** One of the two factors. */
public enum Side {
  /** The rows of H. */
  MAPS,
  /** The columns of W. */
  SPECTRA
}

package nmfunmix.factor;

/**
 * Spectra given in advance. They become the first columns of W, in order and up to scale.
 *
 * @param spectra [component][band], nonnegative
 * @param fixed true to hold them, false to use them only as a start
 */
public record Known(double[][] spectra, boolean fixed) {
  /** A blind problem. */
  public static final Known NONE = new Known(new double[0][], true);

  /** How many are given. */
  public int count() {
    return spectra.length;
  }

  /** How many leading columns of W must not move. */
  public int held() {
    return fixed ? spectra.length : 0;
  }
}

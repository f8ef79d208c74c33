package nmfunmix.factor;

import nmfunmix.linalg.Matrices;
import org.ejml.data.DMatrixRMaj;

/**
 * Spectra given in advance. They become the first columns of W, in order and up to scale.
 *
 * @param spectra [component][band], nonnegative
 * @param fixed true to hold them, false to use them only as a start
 */
public record KnownSpectra(double[][] spectra, boolean fixed) {
  /** A blind problem. */
  public static final KnownSpectra NONE = new KnownSpectra(new double[0][], true);

  /** How many are given. */
  public int count() {
    return spectra.length;
  }

  /** How many leading columns of W must not move. */
  public int held() {
    return fixed ? spectra.length : 0;
  }

  /** The spectra as the columns of a bands × count matrix. */
  public DMatrixRMaj matrix(int bands) {
    return Matrices.ofColumns(bands, spectra);
  }
}

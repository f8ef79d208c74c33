package nmfunmix.linalg;

import org.ejml.data.DMatrixRMaj;
import org.ejml.dense.row.CommonOps_DDRM;

/**
 * X ≈ basis · y: a matrix within its leading {@link Subspace}.
 *
 * @param basis rows of X × dimensions, orthonormal, strongest first
 * @param y dimensions × columns of X
 */
public record ReducedMatrix(DMatrixRMaj basis, Tiles y) {
  /** X in its strongest {@code dimensions} directions, or as many as it has rows. */
  public static ReducedMatrix of(Tiles x, int dimensions, Workers workers) {
    Subspace subspace = Subspace.leading(x, dimensions, workers);
    return new ReducedMatrix(subspace.basis(), subspace.project(x, workers));
  }

  /** Only the strongest directions. It shares its storage with this signal. */
  public ReducedMatrix leading(int dimensions) {
    int kept = Math.min(dimensions, basis.numCols);
    return new ReducedMatrix(
        CommonOps_DDRM.extract(basis, 0, basis.numRows, 0, kept), y.firstRows(kept));
  }
}

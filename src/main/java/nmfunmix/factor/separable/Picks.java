package nmfunmix.factor.separable;

import nmfunmix.linalg.Tiles;
import org.ejml.data.DMatrixRMaj;

/**
 * Endmembers found among the columns of X.
 *
 * @param w rows of X × count
 * @param columns for each endmember, the column of X that it is, or that is most like it
 */
public record Picks(DMatrixRMaj w, int[] columns) {
  /** The columns as they are. */
  static Picks of(Tiles x, int[] columns) {
    return new Picks(x.select(columns).toMatrix(), columns);
  }
}

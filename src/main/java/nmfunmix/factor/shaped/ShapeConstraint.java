package nmfunmix.factor.shaped;

import java.util.Arrays;
import nmfunmix.linalg.Tiles;

/** What is asked of each spectrum, or of each map, besides being nonnegative. */
@FunctionalInterface
interface ShapeConstraint {
  /**
   * Lowers weight · (‖row − target‖² + {@link #ridge}) + {@link #cost} over the row, in place.
   *
   * @param weight the squared length of the same component in the other factor
   */
  void improve(double[] target, double weight, double[] row);

  /** A penalty that is multiplied by the weight, so that scale cannot be traded against it. */
  default double ridge(double[] row) {
    return 0;
  }

  /** A penalty that is added as it is. It must not depend on the scale of the row. */
  default double cost(double[] row) {
    return 0;
  }

  /** A copy of one row, in doubles. */
  static double[] row(Tiles rows, int k) {
    float[] values = rows.row(k);
    double[] row = new double[values.length];
    Arrays.setAll(row, i -> values[i]);
    return row;
  }
}

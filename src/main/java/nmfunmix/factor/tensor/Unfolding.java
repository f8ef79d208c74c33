package nmfunmix.factor.tensor;

import java.util.List;

/**
 * How a tensor lies in a matrix: some axes along its rows and the others along its columns. On each
 * side the last axis runs fastest. It is quickest with many more columns than rows.
 *
 * @param rows the length of each axis along the rows
 * @param columns the length of each axis along the columns
 */
public record Unfolding(List<Integer> rows, List<Integer> columns) {
  /** The number of axes. */
  public int order() {
    return rows.size() + columns.size();
  }
}

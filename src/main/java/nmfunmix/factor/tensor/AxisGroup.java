package nmfunmix.factor.tensor;

import java.util.List;
import nmfunmix.linalg.Tiles;

/**
 * The factors of the axes that share one side of an unfolded tensor, each rank × length. Along that
 * side, the last axis runs fastest.
 */
record AxisGroup(List<Tiles> factors) {
  /** The Khatri–Rao product, transposed: row k is the outer product of every factor's row k. */
  Tiles product() {
    if (factors.size() == 1) {
      return factors.get(0);
    }
    int rank = factors.get(0).rows();
    Tiles product = new Tiles(rank, length(0, factors.size()));
    for (int k = 0; k < rank; k++) {
      product.setRow(k, outer(k, 0, factors.size()));
    }
    return product;
  }

  /**
   * Sums the rows of {@code right}, which run along this side, over every axis but one, weighted by
   * the factors of those axes. The result is rank × the length of that axis.
   */
  Tiles contract(Tiles right, int axis) {
    if (factors.size() == 1) {
      return right;
    }
    int length = factors.get(axis).columns();
    Tiles out = new Tiles(right.rows(), length);
    for (int k = 0; k < right.rows(); k++) {
      float[] values = right.row(k);
      double[] slow = outer(k, 0, axis);
      double[] fast = outer(k, axis + 1, factors.size());
      double[] sums = new double[length];
      for (int s = 0; s < slow.length; s++) {
        add(values, s * length * fast.length, slow[s], fast, sums);
      }
      out.setRow(k, sums);
    }
    return out;
  }

  /** sums += weight · A fast, for the matrix A that starts at {@code from}, row by row. */
  private static void add(float[] values, int from, double weight, double[] fast, double[] sums) {
    if (fast.length == 1) {
      double factor = weight * fast[0];
      for (int i = 0; i < sums.length; i++) {
        sums[i] += factor * values[from + i];
      }
      return;
    }
    for (int i = 0; i < sums.length; i++) {
      double inner = 0;
      for (int f = 0; f < fast.length; f++) {
        inner += fast[f] * values[from + i * fast.length + f];
      }
      sums[i] += weight * inner;
    }
  }

  private int length(int from, int to) {
    return factors.subList(from, to).stream().mapToInt(Tiles::columns).reduce(1, (a, b) -> a * b);
  }

  private double[] outer(int k, int from, int to) {
    double[] product = {1};
    for (Tiles factor : factors.subList(from, to)) {
      float[] row = factor.row(k);
      double[] longer = new double[product.length * row.length];
      for (int i = 0; i < product.length; i++) {
        for (int j = 0; j < row.length; j++) {
          longer[i * row.length + j] = product[i] * row[j];
        }
      }
      product = longer;
    }
    return product;
  }
}

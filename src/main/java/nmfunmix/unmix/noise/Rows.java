package nmfunmix.unmix.noise;

import java.util.Arrays;
import java.util.function.DoublePredicate;
import nmfunmix.linalg.Vectors;

/** Arithmetic on the rows of a sample, in doubles, as noise can be a millionth of the signal. */
final class Rows {
  private Rows() {}

  /** The mean square of the entries that are not NaN; NaN if there are none. */
  static double meanSquare(double[] row) {
    double[] squares = new double[row.length];
    Arrays.setAll(squares, i -> row[i] * row[i]);
    return Vectors.mean(squares);
  }

  static int count(double[] row, DoublePredicate test) {
    int count = 0;
    for (double value : row) {
      count += test.test(value) ? 1 : 0;
    }
    return count;
  }

  /** into = Σ weights[r] · rows[r]. */
  static void combine(double[] weights, double[][] rows, double[] into) {
    Arrays.fill(into, 0);
    int r = 0;
    for (; r + 4 <= rows.length; r += 4) {
      addFour(weights, rows, r, into);
    }
    for (; r < rows.length; r++) {
      add(weights[r], rows[r], into);
    }
  }

  private static void addFour(double[] weights, double[][] rows, int r, double[] into) {
    double a = weights[r];
    double b = weights[r + 1];
    double c = weights[r + 2];
    double d = weights[r + 3];
    double[] p = rows[r];
    double[] q = rows[r + 1];
    double[] s = rows[r + 2];
    double[] t = rows[r + 3];
    for (int i = 0; i < into.length; i++) {
      into[i] += a * p[i] + b * q[i] + c * s[i] + d * t[i];
    }
  }

  /** into += weight · row. */
  static void add(double weight, double[] row, double[] into) {
    for (int i = 0; i < into.length; i++) {
      into[i] += weight * row[i];
    }
  }

  /** row = factor · row², in place. */
  static void square(double[] row, double factor) {
    for (int i = 0; i < row.length; i++) {
      row[i] = factor * row[i] * row[i];
    }
  }
}

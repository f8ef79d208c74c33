package nmfunmix.unmix.noise;

import java.util.Arrays;
import java.util.function.DoublePredicate;

/** Arithmetic on the rows of a sample, in doubles, as noise can be a millionth of the signal. */
final class Rows {
  private Rows() {}

  /** The mean of the entries that are not NaN; NaN if there are none. */
  static double mean(double[] row) {
    double sum = 0;
    int count = 0;
    for (double value : row) {
      if (!Double.isNaN(value)) {
        sum += value;
        count++;
      }
    }
    return sum / count;
  }

  /** The mean square of the entries that are not NaN; NaN if there are none. */
  static double meanSquare(double[] row) {
    double[] squares = new double[row.length];
    Arrays.setAll(squares, i -> row[i] * row[i]);
    return mean(squares);
  }

  static int count(double[] row, DoublePredicate test) {
    int count = 0;
    for (double value : row) {
      count += test.test(value) ? 1 : 0;
    }
    return count;
  }

  /** The lower median. */
  static double median(double[] row) {
    double[] sorted = row.clone();
    Arrays.sort(sorted);
    return sorted[(sorted.length - 1) / 2];
  }

  static double dot(double[] a, double[] b) {
    double even = 0;
    double odd = 0;
    int i = 0;
    for (; i + 1 < a.length; i += 2) {
      even += a[i] * b[i];
      odd += a[i + 1] * b[i + 1];
    }
    return even + odd + (i < a.length ? a[i] * b[i] : 0);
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

  static double[] pick(double[] row, int[] entries) {
    double[] picked = new double[entries.length];
    for (int i = 0; i < entries.length; i++) {
      picked[i] = row[entries[i]];
    }
    return picked;
  }

  static double[] filled(int length, double value) {
    double[] row = new double[length];
    Arrays.fill(row, value);
    return row;
  }
}

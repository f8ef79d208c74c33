package nmfunmix.linalg;

import java.util.Arrays;
import java.util.function.IntToDoubleFunction;
import java.util.function.UnaryOperator;

/** Arithmetic on vectors held as plain arrays. No argument is changed unless it says so. */
public final class Vectors {
  /** A sum this near to 1 is 1 but for rounding. Derived from the precision of doubles. */
  private static final double SUM_ROUNDING = 1e-12;

  private Vectors() {}

  public static double[] filled(int length, double value) {
    double[] x = new double[length];
    Arrays.fill(x, value);
    return x;
  }

  /** The vector whose entry i is {@code entry(i)}. */
  public static double[] of(int length, IntToDoubleFunction entry) {
    double[] x = new double[length];
    Arrays.setAll(x, entry);
    return x;
  }

  public static double[] of(float[] x) {
    return of(x.length, i -> x[i]);
  }

  public static float[] floats(double[] x) {
    float[] rounded = new float[x.length];
    for (int i = 0; i < x.length; i++) {
      rounded[i] = (float) x[i];
    }
    return rounded;
  }

  /** The listed entries, in that order. */
  public static double[] pick(double[] x, int[] entries) {
    return of(entries.length, i -> x[entries[i]]);
  }

  public static double sum(double[] x) {
    double sum = 0;
    for (double value : x) {
      sum += value;
    }
    return sum;
  }

  /** The mean of the entries that are not NaN; NaN if there are none. */
  public static double mean(double[] x) {
    double sum = 0;
    int count = 0;
    for (double value : x) {
      if (!Double.isNaN(value)) {
        sum += value;
        count++;
      }
    }
    return sum / count;
  }

  public static double max(double[] x) {
    return x[Ranking.largest(x)];
  }

  public static double dot(double[] a, double[] b) {
    double sum = 0;
    for (int i = 0; i < a.length; i++) {
      sum += a[i] * b[i];
    }
    return sum;
  }

  /** The Euclidean length. */
  public static double norm(double[] x) {
    return Math.sqrt(dot(x, x));
  }

  /** sum += factor · x, in place. */
  public static void add(double[] sum, double factor, double[] x) {
    for (int i = 0; i < sum.length; i++) {
      sum[i] += factor * x[i];
    }
  }

  public static double[] scaled(double[] x, double factor) {
    double[] scaled = new double[x.length];
    add(scaled, factor, x);
    return scaled;
  }

  /** The vector scaled to sum to 1. One that already does is returned to the last bit. */
  public static double[] toUnitSum(double[] x) {
    double sum = sum(x);
    return Math.abs(sum - 1) < SUM_ROUNDING ? x : scaled(x, 1 / sum);
  }

  /** a · b, entry by entry. */
  public static double[] product(double[] a, double[] b) {
    return of(a.length, i -> a[i] * b[i]);
  }

  /** a / b, entry by entry. */
  public static double[] quotient(double[] a, double[] b) {
    return of(a.length, i -> a[i] / b[i]);
  }

  /** The vector with 0 for each entry that is negative or NaN. */
  public static double[] clipped(double[] x) {
    return of(x.length, i -> x[i] > 0 ? x[i] : 0);
  }

  /** The dot product of each row with {@code x}. */
  public static double[] times(double[][] rows, double[] x) {
    double[] product = new double[rows.length];
    for (int i = 0; i < rows.length; i++) {
      product[i] = dot(rows[i], x);
    }
    return product;
  }

  /** Σ weights[i] · rows[i]. */
  public static double[] combine(double[] weights, double[][] rows) {
    double[] sum = new double[rows[0].length];
    for (int i = 0; i < rows.length; i++) {
      add(sum, weights[i], rows[i]);
    }
    return sum;
  }

  /** {@code f} of each row. */
  public static double[][] map(double[][] rows, UnaryOperator<double[]> f) {
    return Arrays.stream(rows).map(f).toArray(double[][]::new);
  }

  /** The vector scaled to length 1, unless it is 0. */
  public static double[] toUnitLength(double[] x) {
    double length = norm(x);
    return length > 0 ? scaled(x, 1 / length) : x;
  }
}

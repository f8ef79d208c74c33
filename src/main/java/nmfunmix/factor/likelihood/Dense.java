package nmfunmix.factor.likelihood;

import nmfunmix.linalg.Matrices;

/** Products of short vectors held as plain arrays. */
public final class Dense {
  private Dense() {}

  /** Adds {@code factor} times {@code x} to {@code sum}. */
  public static void add(double[] sum, double factor, double[] x) {
    for (int i = 0; i < sum.length; i++) {
      sum[i] += factor * x[i];
    }
  }

  /** A new vector, {@code factor} times {@code x}. */
  public static double[] scaled(double[] x, double factor) {
    double[] scaled = new double[x.length];
    add(scaled, factor, x);
    return scaled;
  }

  /** The dot product of each row with {@code x}. */
  public static double[] times(double[][] rows, double[] x) {
    double[] product = new double[rows.length];
    for (int i = 0; i < rows.length; i++) {
      product[i] = Matrices.dot(rows[i], x);
    }
    return product;
  }

  /** Σ weights[i] rows[i]. */
  public static double[] combine(double[] weights, double[][] rows) {
    double[] sum = new double[rows[0].length];
    for (int i = 0; i < rows.length; i++) {
      add(sum, weights[i], rows[i]);
    }
    return sum;
  }

  /** A new vector in which negative entries are zero. */
  public static double[] clipped(double[] x) {
    double[] clipped = new double[x.length];
    for (int i = 0; i < x.length; i++) {
      clipped[i] = x[i] > 0 ? x[i] : 0;
    }
    return clipped;
  }
}

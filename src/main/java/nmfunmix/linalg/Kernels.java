package nmfunmix.linalg;

import java.util.Arrays;
import org.ejml.data.DMatrixRMaj;

/**
 * Products on one tile: a {@code float[row][column]} of which the first {@code count} columns are
 * used. {@link Products} runs them over a whole matrix.
 *
 * <p>The loops are shaped for the JIT of Java 17, which vectorises only short bodies (at most four
 * products), only with the same index or a constant offset in every array, and never a float sum
 * along the loop.
 */
public final class Kernels {
  private static final int QUARTER = Tiles.WIDTH / 4;

  private Kernels() {}

  /** out = A x, for a small A from {@link Matrices#floats}. */
  public static void multiply(float[][] a, float[][] x, int count, float[][] out) {
    for (int row = 0; row < a.length; row++) {
      Arrays.fill(out[row], 0, count, 0);
      addCombination(a[row], x, count, out[row]);
    }
  }

  /** out += Σₖ weights[k] · x[k]. {@code out} may be a row of x whose weight is zero. */
  public static void addCombination(float[] weights, float[][] x, int count, float[] out) {
    int k = 0;
    for (; k + 4 <= weights.length; k += 4) {
      addFour(weights, x, k, count, out);
    }
    for (; k < weights.length; k++) {
      addScaled(weights[k], x[k], count, out);
    }
  }

  /** out += weight · x. */
  public static void addScaled(float weight, float[] x, int count, float[] out) {
    for (int i = 0; i < count; i++) {
      out[i] += weight * x[i];
    }
  }

  /** out = weight · x. They may be the same array. */
  public static void scale(float weight, float[] x, int count, float[] out) {
    for (int i = 0; i < count; i++) {
      out[i] = weight * x[i];
    }
  }

  /** out = x · y, element by element. Any may be the same array. */
  public static void times(float[] x, float[] y, int count, float[] out) {
    for (int i = 0; i < count; i++) {
      out[i] = x[i] * y[i];
    }
  }

  /** out += a · b, element by element. */
  public static void addProduct(float[] a, float[] b, int count, float[] out) {
    for (int i = 0; i < count; i++) {
      out[i] += a[i] * b[i];
    }
  }

  /** out −= Σ a[k] · b[k], element by element, for k from {@code from} up to {@code to}. */
  public static void subtractProducts(
      float[][] a, float[][] b, int from, int to, int count, float[] out) {
    int k = from;
    for (; k + 2 <= to; k += 2) {
      subtractTwo(a[k], b[k], a[k + 1], b[k + 1], count, out);
    }
    if (k < to) {
      subtractOne(a[k], b[k], count, out);
    }
  }

  /** Subtracts from each row its own level, in place. */
  public static void subtractFromRows(double[] levels, int count, float[][] x) {
    for (int row = 0; row < x.length; row++) {
      if (levels[row] != 0) {
        shift((float) -levels[row], count, x[row]);
      }
    }
  }

  /** x += constant. */
  public static void shift(float constant, int count, float[] x) {
    for (int i = 0; i < count; i++) {
      x[i] += constant;
    }
  }

  /**
   * x = 1 where it is positive, and 0 elsewhere: a choice as a factor, since a branch stops
   * vectorisation.
   */
  public static void step(float[] x, int count) {
    for (int i = 0; i < count; i++) {
      float twice = x[i] + Math.abs(x[i]);
      x[i] = twice / (twice + Float.MIN_NORMAL);
    }
  }

  /** A copy of one column. */
  public static float[] column(float[][] x, int i) {
    float[] column = new float[x.length];
    for (int row = 0; row < x.length; row++) {
      column[row] = x[row][i];
    }
    return column;
  }

  /** out = max(0, x). They may be the same array. */
  public static void positivePart(float[] x, int count, float[] out) {
    for (int i = 0; i < count; i++) {
      out[i] = 0.5f * (x[i] + Math.abs(x[i])); // Exact, and cheaper than Math.max.
    }
  }

  /** out[i] = the squared length of column i. */
  public static void columnSquares(float[][] x, int count, float[] out) {
    Arrays.fill(out, 0, count, 0);
    for (float[] row : x) {
      addSquares(row, count, out);
    }
  }

  /** out[i] = the squared length of column i of x − W h, for W from {@link Matrices#floats}. */
  public static void residualSquares(
      float[][] x, float[][] w, float[][] h, int count, float[] out) {
    float[] residual = new float[count];
    Arrays.fill(out, 0, count, 0);
    for (int row = 0; row < w.length; row++) {
      scale(-1, x[row], count, residual);
      addCombination(w[row], h, count, residual);
      addSquares(residual, count, out);
    }
  }

  /** sum += a bᵀ. */
  public static void addCross(float[][] a, float[][] b, int count, DMatrixRMaj sum) {
    float[] scratch = new float[QUARTER];
    for (int i = 0; i < sum.numRows; i++) {
      for (int j = 0; j < sum.numCols; j++) {
        sum.data[i * sum.numCols + j] += dot(a[i], b[j], count, scratch);
      }
    }
  }

  /** sum += a aᵀ, for a symmetric sum. */
  public static void addGram(float[][] a, int count, DMatrixRMaj sum) {
    float[] scratch = new float[QUARTER];
    int n = sum.numRows;
    for (int i = 0; i < n; i++) {
      for (int j = 0; j <= i; j++) {
        sum.data[i * n + j] += dot(a[i], a[j], count, scratch);
        sum.data[j * n + i] = sum.data[i * n + j];
      }
    }
  }

  /** The sum of the first {@code count} values, in doubles. */
  public static double sum(float[] x, int count) {
    double even = 0;
    double odd = 0;
    int i = 0;
    for (; i + 4 <= count; i += 4) {
      even += (double) x[i] + x[i + 2];
      odd += (double) x[i + 1] + x[i + 3];
    }
    for (; i < count; i++) {
      even += x[i];
    }
    return even + odd;
  }

  private static double dot(float[] a, float[] b, int count, float[] scratch) {
    if (count == Tiles.WIDTH) {
      foldProducts(a, b, scratch);
      return sumQuarter(scratch);
    }
    double sum = 0;
    for (int i = 0; i < count; i++) {
      sum += (double) a[i] * b[i];
    }
    return sum;
  }

  private static void foldProducts(float[] a, float[] b, float[] out) {
    for (int i = 0; i < QUARTER; i++) {
      out[i] =
          a[i] * b[i]
              + a[i + QUARTER] * b[i + QUARTER]
              + a[i + 2 * QUARTER] * b[i + 2 * QUARTER]
              + a[i + 3 * QUARTER] * b[i + 3 * QUARTER];
    }
  }

  private static double sumQuarter(float[] x) {
    float a = 0;
    float b = 0;
    float c = 0;
    float d = 0;
    for (int i = 0; i < QUARTER; i += 8) {
      a += x[i] + x[i + 4];
      b += x[i + 1] + x[i + 5];
      c += x[i + 2] + x[i + 6];
      d += x[i + 3] + x[i + 7];
    }
    return (double) a + b + c + d;
  }

  private static void addSquares(float[] x, int count, float[] out) {
    for (int i = 0; i < count; i++) {
      out[i] += x[i] * x[i];
    }
  }

  private static void addFour(float[] weights, float[][] x, int k, int count, float[] out) {
    float a = weights[k];
    float b = weights[k + 1];
    float c = weights[k + 2];
    float d = weights[k + 3];
    float[] p = x[k];
    float[] q = x[k + 1];
    float[] r = x[k + 2];
    float[] s = x[k + 3];
    for (int i = 0; i < count; i++) {
      out[i] += a * p[i] + b * q[i] + c * r[i] + d * s[i];
    }
  }

  private static void subtractOne(float[] a, float[] b, int count, float[] out) {
    for (int i = 0; i < count; i++) {
      out[i] -= a[i] * b[i];
    }
  }

  private static void subtractTwo(
      float[] a, float[] b, float[] c, float[] d, int count, float[] out) {
    for (int i = 0; i < count; i++) {
      out[i] -= a[i] * b[i] + c[i] * d[i];
    }
  }
}

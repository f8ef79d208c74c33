package nmfunmix.unmix.abundance;

import nmfunmix.linalg.Tiles;

/**
 * Element-wise arithmetic on the first {@code count} pixels of a tile's rows. Each loop is short
 * enough for the JIT to vectorise, and has no branch: a choice is a factor of 0 or 1.
 */
final class Lanes {
  private Lanes() {}

  static float[] row() {
    return new float[Tiles.WIDTH];
  }

  static float[][] rows(int count) {
    return new float[count][Tiles.WIDTH];
  }

  /** A copy of one pixel. */
  static float[] column(float[][] rows, int pixel) {
    float[] column = new float[rows.length];
    for (int row = 0; row < rows.length; row++) {
      column[row] = rows[row][pixel];
    }
    return column;
  }

  /** out += a · b. */
  static void addProduct(float[] a, float[] b, int count, float[] out) {
    for (int i = 0; i < count; i++) {
      out[i] += a[i] * b[i];
    }
  }

  /** out −= Σ a[k] · b[k], for k from {@code from} up to {@code to}. */
  static void subtractProducts(float[][] a, float[][] b, int from, int to, int count, float[] out) {
    int k = from;
    for (; k + 2 <= to; k += 2) {
      subtractTwo(a[k], b[k], a[k + 1], b[k + 1], count, out);
    }
    if (k < to) {
      subtractOne(a[k], b[k], count, out);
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

  /** x = 1 where it is positive, and 0 elsewhere. */
  static void step(float[] x, int count) {
    for (int i = 0; i < count; i++) {
      float twice = x[i] + Math.abs(x[i]);
      x[i] = twice / (twice + Float.MIN_NORMAL);
    }
  }
}

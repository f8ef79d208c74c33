package nmfunmix.linalg;

import java.util.Arrays;
import org.ejml.data.DMatrixRMaj;
import org.jspecify.annotations.Nullable;

/**
 * Nonnegative least squares for a small rank, by block principal pivoting with a table.
 *
 * <p>For each support (the set of positive variables, as a bit mask) the table has one matrix. It
 * takes a pixel to z, which holds the least-squares abundances on the support and the gradient off
 * it. The support is right exactly when z ≥ 0; otherwise the negative entries change sides. So a
 * trial costs one small product, with no branch to mispredict.
 */
final class ActiveSetTable {
  /** The most variables. The product is written out for this many. */
  static final int RANK = 8;

  /** Pivoting may cycle, so the few pixels that need more trials are left to the caller. */
  private static final int TRIALS = 5;

  /** Float rounding in z, as a share of the pixel's length. */
  private static final float ROUNDING = 1e-7f;

  /** Columns closer than this to dependent cannot be told apart in floats. */
  private static final double DEPENDENT = 1e-6;

  private final DMatrixRMaj r;
  private final int rank;
  private final float[] @Nullable [] table;
  private final int[] supports = new int[Tiles.WIDTH];
  private final float[] slack = new float[Tiles.WIDTH];

  /** For pixels y ≈ R h, where R has unit or zero columns and at most {@link #RANK} rows. */
  ActiveSetTable(DMatrixRMaj r) {
    this.r = r;
    rank = r.numCols;
    table = new float[1 << rank][];
  }

  /**
   * Solves nearly all pixels.
   *
   * @param y {@link #RANK} rows, those past R's being zero
   * @param h on entry a guess, of which only the signs matter
   * @param open receives the pixels that are left unsolved
   * @return how many those are
   */
  int solve(float[][] y, int count, float[][] h, int[] open) {
    Kernels.columnSquares(y, count, slack);
    for (int i = 0; i < count; i++) {
      slack[i] = ROUNDING * (float) Math.sqrt(slack[i]);
    }
    Arrays.fill(supports, 0);
    for (int k = 0; k < rank; k++) {
      markPositive(h[k], k, count);
    }
    for (int i = 0; i < count; i++) {
      open[i] = i;
    }
    int left = count;
    for (int trial = 0; trial < TRIALS && left > 0; trial++) {
      left = pivot(y, h, open, left);
    }
    for (int k = 0; k < rank; k++) {
      Kernels.positivePart(h[k], count, h[k]);
    }
    return left;
  }

  private void markPositive(float[] row, int k, int count) {
    for (int i = 0; i < count; i++) {
      supports[i] |= (Float.floatToRawIntBits(0 - row[i]) >>> 31) << k;
    }
  }

  private int pivot(float[][] y, float[][] h, int[] open, int count) {
    int left = 0;
    for (int p = 0; p < count; p++) {
      int i = open[p];
      int wrong = attempt(y, i, h);
      supports[i] ^= wrong;
      open[left] = i;
      left += -wrong >>> 31;
    }
    return left;
  }

  /** Writes pixel i's solution on its support; returns the variables on the wrong side. */
  private int attempt(float[][] y, int i, float[][] h) {
    float[] m = matrix(supports[i]);
    float y0 = y[0][i];
    float y1 = y[1][i];
    float y2 = y[2][i];
    float y3 = y[3][i];
    float y4 = y[4][i];
    float y5 = y[5][i];
    float y6 = y[6][i];
    float y7 = y[7][i];
    float tolerance = slack[i];
    int wrong = 0;
    for (int k = 0; k < rank; k++) {
      int at = k * (RANK + 1);
      float z =
          (m[at] * y0 + m[at + 1] * y1 + (m[at + 2] * y2 + m[at + 3] * y3))
              + (m[at + 4] * y4 + m[at + 5] * y5 + (m[at + 6] * y6 + m[at + 7] * y7));
      wrong |= (Float.floatToRawIntBits(z + tolerance) >>> 31) << k;
      h[k][i] = z * m[at + RANK];
    }
    return wrong;
  }

  private float[] matrix(int support) {
    float[] m = table[support];
    if (m == null) {
      m = tabulate(support);
      table[support] = m;
    }
    return m;
  }

  /** Row k holds the weights of zₖ, then 1 if zₖ is an abundance and 0 if it is a gradient. */
  private float[] tabulate(int support) {
    Orthobasis span = new Orthobasis(r.numRows, DEPENDENT);
    int independent = 0;
    for (int k = 0; k < rank; k++) {
      if ((support >> k & 1) == 1 && span.add(Matrices.column(r, k))) {
        independent |= 1 << k;
      }
    }
    float[] m = new float[rank * (RANK + 1)];
    for (int k = 0; k < rank; k++) {
      // Both kinds of row lie along the part of column k that the rest of the support cannot make.
      boolean free = (independent >> k & 1) == 1;
      double[] own = (free ? span(independent ^ 1 << k) : span).residual(Matrices.column(r, k));
      double length = Vectors.norm(own);
      double weight = free ? 1 / (length * length) : length > DEPENDENT ? -1 / length : 0;
      for (int j = 0; j < own.length; j++) {
        m[k * (RANK + 1) + j] = (float) (weight * own[j]);
      }
      m[k * (RANK + 1) + RANK] = free ? 1 : 0;
    }
    return m;
  }

  private Orthobasis span(int support) {
    Orthobasis span = new Orthobasis(r.numRows, DEPENDENT);
    for (int k = 0; k < rank; k++) {
      if ((support >> k & 1) == 1) {
        span.add(Matrices.column(r, k));
      }
    }
    return span;
  }
}

package nmfunmix.linalg;

import java.util.Arrays;

/**
 * Exact nonnegative least squares for one vector, in doubles: minimises ½ hᵀG h − bᵀh over h ≥ 0,
 * where G = WᵀW and b = Wᵀx. It is the active-set method (Gillis, <i>Nonnegative Matrix
 * Factorization</i>, section 8.3.1), with a Cholesky factor that grows a row at a time. G may be
 * singular and its columns may have any scale. It holds a workspace: one per thread.
 */
public final class GramNnls {
  /** A column is dependent if at most this share of its squared length is new. */
  private static final double DEPENDENT = 1e-14;

  /** A gradient below this share of the terms that make it up is rounding. */
  private static final double ROUNDING = 1e-13;

  private final int rank;
  private final double[][] cholesky;
  private final double[] forward;
  private final double[] trial;
  private final int[] free;
  private final boolean[] refused;
  private int size;

  public GramNnls(int rank) {
    this.rank = rank;
    cholesky = new double[rank][rank];
    forward = new double[rank];
    trial = new double[rank];
    free = new int[rank];
    refused = new boolean[rank];
  }

  /**
   * Overwrites {@code h} with the minimiser.
   *
   * @param gram rank × rank, row by row, as in {@code DMatrixRMaj.data}; not changed
   * @param b not changed
   * @param h on entry a start: zeros, or a guess, which saves time if its zeros are about right
   */
  public void solve(double[] gram, double[] b, double[] h) {
    size = 0;
    for (int k = 0; k < rank; k++) {
      if (!(h[k] > 0 && release(gram, b, k))) {
        h[k] = 0;
      }
    }
    descend(gram, b, h);
    Arrays.fill(refused, false);
    for (int step = 0; step < 10 * rank; step++) { // The bound only guards against rounding.
      int k = steepest(gram, b, h);
      if (k < 0) {
        return;
      }
      if (release(gram, b, k)) {
        descend(gram, b, h);
      }
      if (h[k] > 0) {
        Arrays.fill(refused, false);
      } else {
        refused[k] = true;
      }
    }
  }

  /** The variable at zero that would lower the loss most, or −1. */
  private int steepest(double[] gram, double[] b, double[] h) {
    int best = -1;
    double most = 0;
    for (int k = 0; k < rank; k++) {
      if (h[k] > 0 || refused[k]) {
        continue;
      }
      double slope = b[k];
      for (int p = 0; p < size; p++) {
        slope -= gram[k * rank + free[p]] * h[free[p]];
      }
      if (slope > ROUNDING * Math.abs(b[k]) && slope * slope > most * gram[k * rank + k]) {
        most = slope * slope / gram[k * rank + k];
        best = k;
      }
    }
    return best;
  }

  /** Makes variable k free; false if its column depends on the free ones. */
  private boolean release(double[] gram, double[] b, int k) {
    double[] row = cholesky[size];
    double pivot = gram[k * rank + k];
    double right = b[k];
    for (int p = 0; p < size; p++) {
      double[] above = cholesky[p];
      double value = gram[k * rank + free[p]];
      for (int q = 0; q < p; q++) {
        value -= row[q] * above[q];
      }
      value *= above[p];
      row[p] = value;
      pivot -= value * value;
      right -= value * forward[p];
    }
    if (!(pivot > DEPENDENT * gram[k * rank + k])) {
      return false;
    }
    row[size] = 1 / Math.sqrt(pivot); // The diagonal is kept inverted.
    forward[size] = right * row[size];
    free[size++] = k;
    return true;
  }

  /** Moves h to the minimiser over the free variables, fixing those that reach zero on the way. */
  private void descend(double[] gram, double[] b, double[] h) {
    while (true) {
      backSubstitute();
      int blocking = -1;
      double step = 1;
      for (int p = 0; p < size; p++) {
        double now = h[free[p]];
        if (trial[p] <= 0 && now <= step * (now - trial[p])) {
          step = now > 0 ? now / (now - trial[p]) : 0;
          blocking = p;
        }
      }
      for (int p = 0; p < size; p++) {
        h[free[p]] = blocking < 0 ? trial[p] : h[free[p]] + step * (trial[p] - h[free[p]]);
      }
      if (blocking < 0) {
        return;
      }
      fix(gram, b, h, blocking);
    }
  }

  private void fix(double[] gram, double[] b, double[] h, int position) {
    int end = size;
    h[free[position]] = 0;
    size = position;
    for (int p = position + 1; p < end; p++) {
      int k = free[p];
      if (!release(gram, b, k)) {
        h[k] = 0;
      }
    }
  }

  private void backSubstitute() {
    System.arraycopy(forward, 0, trial, 0, size);
    for (int p = size - 1; p >= 0; p--) {
      double[] row = cholesky[p];
      double value = trial[p] * row[p];
      trial[p] = value;
      for (int q = 0; q < p; q++) {
        trial[q] -= value * row[q];
      }
    }
  }
}

package nmfunmix.factor.weighted;

import nmfunmix.linalg.GramNnls;
import nmfunmix.linalg.Kernels;

/**
 * {@link GramNnls} for a tile whose columns each have their own Gram matrix, stored as one row for
 * each pair (k, l ≤ k). It holds a workspace: one per thread.
 */
final class PackedNnls {
  /** Lifts the diagonal above the rounding of floats, which could make the matrix indefinite. */
  private static final double RIDGE = 1 + 5e-7;

  private final int rank;
  private final GramNnls exact;
  private final double[] gram;
  private final double[] right;
  private final double[] answer;

  PackedNnls(int rank) {
    this.rank = rank;
    exact = new GramNnls(rank);
    gram = new double[rank * rank];
    right = new double[rank];
    answer = new double[rank];
  }

  static int pairs(int rank) {
    return rank * (rank + 1) / 2;
  }

  /** out[pair] = a[k] · a[l], element by element. */
  static void multiplyPairs(float[][] a, int count, float[][] out) {
    int pair = 0;
    for (int k = 0; k < a.length; k++) {
      for (int l = 0; l <= k; l++) {
        Kernels.times(a[k], a[l], count, out[pair++]);
      }
    }
  }

  /** Overwrites the first {@code count} columns of h, which hold a start. */
  void solve(float[][] grams, float[][] rights, int count, float[][] h) {
    for (int i = 0; i < count; i++) {
      int pair = 0;
      for (int k = 0; k < rank; k++) {
        for (int l = 0; l <= k; l++) {
          gram[k * rank + l] = grams[pair++][i];
          gram[l * rank + k] = gram[k * rank + l];
        }
        gram[k * rank + k] *= RIDGE;
        right[k] = rights[k][i];
        answer[k] = h[k][i];
      }
      exact.solve(gram, right, answer);
      for (int k = 0; k < rank; k++) {
        h[k][i] = (float) answer[k];
      }
    }
  }
}

package nmfunmix.linalg;

/** A small symmetric matrix G for each pixel of a tile, and its Cholesky factor G = L Lᵀ. */
public final class TileMatrix {
  /** Added to the diagonal, as a share of it, so that floats can factor a singular matrix. */
  private static final float RIDGE = 2e-6f;

  /** The least diagonal entry; those of a pixel are at most about the number of bands. */
  private static final float LEAST = 1e-18f;

  /** A diagonal entry raised by this factor pins its variable. */
  private static final float STIFF = 1e12f;

  private final int rank;

  /** [k][l] and [l][k] are one array. */
  private final float[][][] entries;

  /** The same for L, whose diagonal is kept inverted. */
  private final float[][][] factor;

  public TileMatrix(int rank) {
    this.rank = rank;
    entries = symmetric(rank);
    factor = symmetric(rank);
  }

  private static float[][][] symmetric(int rank) {
    float[][][] matrix = new float[rank][rank][];
    for (int k = 0; k < rank; k++) {
      for (int l = 0; l <= k; l++) {
        matrix[k][l] = new float[Tiles.WIDTH];
        matrix[l][k] = matrix[k][l];
      }
    }
    return matrix;
  }

  public float[] entry(int k, int l) {
    return entries[k][l];
  }

  /** To be called once the entries are summed. */
  public void regularise(int count) {
    for (int k = 0; k < rank; k++) {
      float[] diagonal = entries[k][k];
      for (int i = 0; i < count; i++) {
        diagonal[i] = diagonal[i] * (1 + RIDGE) + LEAST;
      }
    }
  }

  /**
   * One pixel's step problem in terms of the new h, ½ hᵀG h − (g + G h₀)ᵀh, as {@link GramNnls}
   * takes it.
   *
   * @param start receives h₀
   */
  public void load(
      int pixel, float[][] gradient, float[][] h, double[] gram, double[] right, double[] start) {
    for (int k = 0; k < rank; k++) {
      start[k] = h[k][pixel];
    }
    for (int k = 0; k < rank; k++) {
      right[k] = gradient[k][pixel];
      for (int l = 0; l < rank; l++) {
        gram[k * rank + l] = entries[k][l][pixel];
        right[k] += gram[k * rank + l] * start[l];
      }
    }
  }

  /** out −= row k of G x. */
  public void subtractRow(int k, float[][] x, int count, float[] out) {
    Kernels.subtractProducts(entries[k], x, 0, rank, count, out);
  }

  /** out = the stiffness of a spring that pins variable k where {@code free} is 0. */
  void spring(int k, float[] free, int count, float[] out) {
    float[] diagonal = entries[k][k];
    for (int i = 0; i < count; i++) {
      out[i] = (STIFF - STIFF * free[i]) * diagonal[i];
    }
  }

  /** Factors G + diag(springs). */
  public void factor(float[][] springs, int count) {
    for (int l = 0; l < rank; l++) {
      for (int k = l; k < rank; k++) {
        float[] out = factor[k][l];
        System.arraycopy(entries[k][l], 0, out, 0, count);
        Kernels.subtractProducts(factor[k], factor[l], 0, l, count, out);
        if (k == l) {
          invertRoot(springs[l], count, out);
        } else {
          Kernels.times(out, factor[l][l], count, out);
        }
      }
    }
  }

  private static void invertRoot(float[] spring, int count, float[] pivot) {
    for (int i = 0; i < count; i++) {
      pivot[i] = 1 / (float) Math.sqrt(Math.abs(pivot[i]) + spring[i] + LEAST);
    }
  }

  /** Overwrites x with the solution of L Lᵀ z = x. */
  public void solve(float[][] x, int count) {
    for (int k = 0; k < rank; k++) {
      Kernels.subtractProducts(factor[k], x, 0, k, count, x[k]);
      Kernels.times(x[k], factor[k][k], count, x[k]);
    }
    for (int k = rank - 1; k >= 0; k--) {
      Kernels.subtractProducts(factor[k], x, k + 1, rank, count, x[k]);
      Kernels.times(x[k], factor[k][k], count, x[k]);
    }
  }
}

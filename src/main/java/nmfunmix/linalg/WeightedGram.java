package nmfunmix.linalg;

import java.util.Arrays;

/**
 * Wᵀ diag(weights) W for each pixel of a tile, summed a block of bands at a time so that the
 * weights never leave the cache.
 */
public final class WeightedGram {
  /** Products below this share of the diagonal are skipped: peaks that do not overlap there. */
  private static final float NEGLIGIBLE = 1e-7f;

  private final float[][] w;
  private final int rank;
  private final float[] products = new float[WeightedNnls.BLOCK];
  private final TileMatrix matrix;

  /** For W as [band][component], with columns of length 1 or 0. */
  public WeightedGram(float[][] w) {
    this.w = w;
    rank = w[0].length;
    matrix = new TileMatrix(rank);
  }

  public void clear(int count) {
    for (int k = 0; k < rank; k++) {
      for (int l = 0; l <= k; l++) {
        Arrays.fill(matrix.entry(k, l), 0, count, 0);
      }
    }
  }

  /** Adds the bands from {@code first} on; {@code weights} has a row for each of a block. */
  public void add(int first, float[][] weights, int count) {
    int size = Math.min(WeightedNnls.BLOCK, w.length - first);
    Arrays.fill(products, 0);
    for (int k = 0; k < rank; k++) {
      for (int l = 0; l <= k; l++) {
        float sum = 0;
        for (int b = 0; b < size; b++) {
          products[b] = w[first + b][k] * w[first + b][l];
          sum += Math.abs(products[b]);
        }
        if (sum > NEGLIGIBLE) {
          Kernels.addCombination(products, weights, count, matrix.entry(k, l));
        }
      }
    }
  }

  public TileMatrix matrix() {
    return matrix;
  }
}

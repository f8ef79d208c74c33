package nmfunmix.unmix.abundance;

import java.util.Arrays;
import nmfunmix.linalg.Kernels;

/**
 * Wᵀ diag(weights) W for each pixel of a tile, summed a block of bands at a time so that the
 * weights never leave the cache.
 */
final class WeightedGram {
  /** Products below this share of the diagonal are skipped: peaks that do not overlap there. */
  private static final float NEGLIGIBLE = 1e-7f;

  private final Mixing mixing;
  private final float[] products = new float[Mixing.BLOCK];
  final TileMatrix matrix;

  WeightedGram(Mixing mixing) {
    this.mixing = mixing;
    matrix = new TileMatrix(mixing.rank);
  }

  void clear(int count) {
    for (int k = 0; k < mixing.rank; k++) {
      for (int l = 0; l <= k; l++) {
        Arrays.fill(matrix.entry(k, l), 0, count, 0);
      }
    }
  }

  /** Adds the bands from {@code first} on; {@code weights} has a row for each of a block. */
  void add(int first, float[][] weights, int count) {
    int size = Math.min(Mixing.BLOCK, mixing.bands - first);
    Arrays.fill(products, 0);
    for (int k = 0; k < mixing.rank; k++) {
      for (int l = 0; l <= k; l++) {
        float sum = 0;
        for (int b = 0; b < size; b++) {
          products[b] = mixing.rows[first + b][k] * mixing.rows[first + b][l];
          sum += Math.abs(products[b]);
        }
        if (sum > NEGLIGIBLE) {
          Kernels.addCombination(products, weights, count, matrix.entry(k, l));
        }
      }
    }
  }
}

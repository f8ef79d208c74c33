package nmfunmix.factor.weighted;

import nmfunmix.linalg.Kernels;
import nmfunmix.linalg.Matrices;
import nmfunmix.linalg.Tiles;
import org.ejml.data.DMatrixRMaj;

/**
 * Exact weighted nonnegative least squares for every column of a tile: h minimises Σ p (x − W h)²
 * over h ≥ 0, with a weight p for each sample. Every column has its own Gram matrix Wᵀ diag(p) W,
 * and all of them come from one vectorised product. It holds a workspace: one per thread.
 */
public final class WeightedNnls {
  private final float[][] toGram;
  private final float[][] toRight;
  private final float[][] grams;
  private final float[][] rights;
  private final PackedNnls exact;

  /** Prepares for W, bands × rank, which is not kept. */
  public WeightedNnls(DMatrixRMaj w) {
    toRight = Matrices.floats(Matrices.transpose(w));
    toGram = new float[PackedNnls.pairs(w.numCols)][w.numRows];
    PackedNnls.multiplyPairs(toRight, w.numRows, toGram);
    grams = new float[toGram.length][Tiles.WIDTH];
    rights = new float[w.numCols][Tiles.WIDTH];
    exact = new PackedNnls(w.numCols);
  }

  /**
   * Overwrites the first {@code count} columns of h, which hold a start: zeros, or a guess.
   *
   * @param weighted p · x, sample by sample
   */
  public void solve(float[][] weights, float[][] weighted, int count, float[][] h) {
    Kernels.multiply(toGram, weights, count, grams);
    Kernels.multiply(toRight, weighted, count, rights);
    exact.solve(grams, rights, count, h);
  }
}

package nmfunmix.linalg;

import java.util.Arrays;

/**
 * Weighted nonnegative least squares for every pixel of a tile, with a weight ω for each sample: h
 * minimises Σ ω (x − W h)² over h ≥ 0. Each pixel has its own Gram matrix G = WᵀΩW.
 *
 * <p>The problem is posed as a step d from the present h, which minimises ½ dᵀG d − gᵀd with g =
 * WᵀΩ(x − W h), so that floats lose no accuracy as h converges. Bands are added {@link #BLOCK} at a
 * time, so the weights never leave the cache. It holds a workspace: one per thread.
 */
public final class WeightedNnls {
  /** The bands that one vectorised loop can combine; see {@link Kernels}. */
  public static final int BLOCK = 4;

  /** Fills in one band's part of a step. */
  @FunctionalInterface
  public interface BandTerms {
    /**
     * Writes the band's weights ω, and turns {@code fitted}, which holds its row of W h, into ω ·
     * (x − fitted).
     */
    void fill(int band, float[] fitted, float[] weights, int count);
  }

  private final float[][] w;
  private final WeightedGram gram;
  private final BlockPivoting pivoting;
  private final float[][] gradient;
  private final float[][] weights = Tiles.workspace(BLOCK);
  private final float[][] pulls = Tiles.workspace(BLOCK);
  private final float[] column = new float[BLOCK];

  /** Prepares for W as [band][component], with columns of length 1 or 0. */
  public WeightedNnls(float[][] w) {
    this.w = w;
    gram = new WeightedGram(w);
    pivoting = new BlockPivoting(w[0].length);
    gradient = Tiles.workspace(w[0].length);
  }

  /** Sets the gradient at h and, if {@code withGram}, G. */
  public void linearise(BandTerms terms, int count, float[][] h, boolean withGram) {
    if (withGram) {
      gram.clear(count);
    }
    for (float[] row : gradient) {
      Arrays.fill(row, 0, count, 0);
    }
    for (int first = 0; first < w.length; first += BLOCK) {
      int size = Math.min(BLOCK, w.length - first);
      for (int b = 0; b < size; b++) {
        Arrays.fill(pulls[b], 0, count, 0);
        Kernels.addCombination(w[first + b], h, count, pulls[b]);
        terms.fill(first + b, pulls[b], weights[b], count);
      }
      addGradient(first, size, count);
      if (withGram) {
        gram.add(first, weights, count);
      }
    }
    if (withGram) {
      gram.matrix().regularise(count);
    }
  }

  /** Moves h, which must be nonnegative, to the minimum of the last linearisation. */
  public void step(int count, float[][] h) {
    pivoting.step(gram.matrix(), gradient, count, h);
  }

  /** G of the last linearisation. */
  public TileMatrix gram() {
    return gram.matrix();
  }

  /** g of the last linearisation, as [component][pixel]. */
  public float[][] gradient() {
    return gradient;
  }

  /** Turns the fitted values into weight · (x − fitted). */
  public static void pull(float[] x, float[] weight, int count, float[] fitted) {
    for (int i = 0; i < count; i++) {
      fitted[i] = weight[i] * (x[i] - fitted[i]);
    }
  }

  private void addGradient(int first, int size, int count) {
    Arrays.fill(column, 0);
    for (int k = 0; k < gradient.length; k++) {
      for (int b = 0; b < size; b++) {
        column[b] = w[first + b][k];
      }
      Kernels.addCombination(column, pulls, count, gradient[k]);
    }
  }
}

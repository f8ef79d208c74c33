package nmfunmix.unmix.learn;

import java.util.Arrays;
import nmfunmix.linalg.Kernels;
import nmfunmix.linalg.Matrices;
import nmfunmix.linalg.Products;
import nmfunmix.linalg.Subspace;
import nmfunmix.linalg.Tiles;
import nmfunmix.linalg.Workers;

/**
 * How much each pixel weighs in an unweighted fit: most for very bright ones and for those of a
 * rare material. The score is ‖x‖² − Σ (1 − e / λₖ) (uₖᵀx)², the Mahalanobis length under the
 * leading eigenpairs (λₖ, uₖ) of a pilot sample and the energy e that these leave. One per thread.
 */
final class Leverage {
  /** Rounding in floats hides anything weaker than this share of the strongest direction. */
  private static final double RESOLUTION = 1e-5;

  private final float[][] axes;
  private final float[][] along;
  private final float[] explained = new float[Tiles.WIDTH];
  private final float[] scores = new float[Tiles.WIDTH];

  private Leverage(float[][] axes) {
    this.axes = axes;
    along = new float[axes.length][Tiles.WIDTH];
  }

  static Leverage of(Tiles pilot, int rank, Workers workers) {
    Subspace subspace = Subspace.leading(pilot, rank, workers);
    double[] energies = subspace.energies();
    double left = Products.squaredNorm(pilot, workers) - Arrays.stream(energies).sum();
    double floor = Math.max(left, RESOLUTION * energies[0]);
    float[][] axes = Matrices.floats(Matrices.transpose(subspace.basis()));
    for (int k = 0; k < axes.length; k++) {
      double shrink = energies[k] > floor ? Math.sqrt(1 - floor / energies[k]) : 0;
      Kernels.scale((float) shrink, axes[k], axes[k].length, axes[k]);
    }
    return new Leverage(axes);
  }

  /** The same measure, for another thread. */
  Leverage copy() {
    return new Leverage(axes);
  }

  /**
   * The score of each column, in an array that the next call reuses. NaN if a sample is missing.
   */
  float[] scores(float[][] tile, int count) {
    Kernels.columnSquares(tile, count, scores);
    Kernels.multiply(axes, tile, count, along);
    Kernels.columnSquares(along, count, explained);
    Kernels.addScaled(-1, explained, count, scores);
    return scores;
  }

  /** The scores of all columns, ascending. */
  float[] sorted(Tiles x) {
    float[] all = new float[x.columns()];
    for (int t = 0; t < x.count(); t++) {
      System.arraycopy(scores(x.tile(t), x.width(t)), 0, all, t * Tiles.WIDTH, x.width(t));
    }
    Arrays.sort(all);
    return all;
  }
}

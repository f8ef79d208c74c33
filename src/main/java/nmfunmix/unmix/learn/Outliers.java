package nmfunmix.unmix.learn;

import java.util.Arrays;
import java.util.Comparator;
import java.util.List;
import java.util.PriorityQueue;
import nmfunmix.cube.Cube;
import nmfunmix.cube.Pass;
import nmfunmix.linalg.Kernels;
import nmfunmix.linalg.Matrices;
import nmfunmix.linalg.Products;
import nmfunmix.linalg.Subspace;
import nmfunmix.linalg.Tiles;
import nmfunmix.linalg.Workers;

/**
 * Finds, in one pass, the pixels that weigh most in an unweighted fit and that an even sample may
 * miss: very bright ones, and those of a rare material. A pixel's score is ‖x‖² − Σ (1 − e / λₖ)
 * (uₖᵀx)², its Mahalanobis length under the sample's leading eigenpairs (λₖ, uₖ) and the energy e
 * that these leave.
 */
public final class Outliers implements Pass.Visitor {
  /** Kept per stretch of the pass, so that one odd region does not hide the others. */
  private static final int KEPT = 32;

  private static final int PILOT = 2048;

  /** Rounding in floats hides anything weaker than this share of the strongest direction. */
  private static final double RESOLUTION = 1e-5;

  private record Scored(Sample.Pixel pixel, float score) {}

  private final float[][] axes;
  private final double[] offset;
  private final float[][] along;
  private final float[] explained = new float[Tiles.WIDTH];
  private final float[] scores = new float[Tiles.WIDTH];
  private final PriorityQueue<Scored> best =
      new PriorityQueue<>(Comparator.comparingDouble(Scored::score));
  private float threshold;

  private Outliers(float[][] axes, double[] offset, float threshold) {
    this.axes = axes;
    this.offset = offset;
    this.threshold = threshold;
    along = new float[axes.length][Tiles.WIDTH];
  }

  /** The pixels that score above all but 1 in 500 of an even sample, the highest first. */
  public static List<Sample.Pixel> find(Cube cube, double[] offset, int rank, Workers workers) {
    Tiles pilot = Sample.of(cube, offset, PILOT, workers).matrix();
    if (pilot.columns() == 0) {
      return List.of();
    }
    float[][] axes = shrunkAxes(pilot, rank, workers);
    float usual = new Outliers(axes, offset, 0).usualScore(pilot);
    return Pass.over(
            cube, workers, "Looking for rare pixels", () -> new Outliers(axes, offset, usual))
        .stream()
        .flatMap(stretch -> stretch.best.stream())
        .sorted(Comparator.comparingDouble(Scored::score).reversed())
        .map(Scored::pixel)
        .toList();
  }

  @Override
  public void visit(long first, int count, float[][] tile) {
    for (int band = 0; band < tile.length; band++) {
      if (offset[band] != 0) {
        subtract((float) offset[band], tile[band]);
      }
    }
    score(tile, count);
    for (int i = 0; i < count; i++) {
      if (scores[i] - explained[i] > threshold) {
        Sample.Pixel pixel = Sample.Pixel.of(first + i, tile, i, new double[tile.length]);
        best.add(new Scored(pixel, scores[i] - explained[i]));
        if (best.size() > KEPT) {
          threshold = best.remove().score();
        }
      }
    }
  }

  private static float[][] shrunkAxes(Tiles pilot, int rank, Workers workers) {
    Subspace subspace = Subspace.leading(pilot, rank, workers);
    double[] energies = subspace.energies();
    double left = Products.squaredNorm(pilot, workers) - Arrays.stream(energies).sum();
    double floor = Math.max(left, RESOLUTION * energies[0]);
    float[][] axes = Matrices.floats(Matrices.transpose(subspace.basis()));
    for (int k = 0; k < axes.length; k++) {
      double shrink = energies[k] > floor ? Math.sqrt(1 - floor / energies[k]) : 0;
      Kernels.scale((float) shrink, axes[k], axes[k].length, axes[k]);
    }
    return axes;
  }

  private float usualScore(Tiles pilot) {
    float[] all = new float[pilot.columns()];
    for (int t = 0; t < pilot.count(); t++) {
      score(pilot.tile(t), pilot.width(t));
      for (int i = 0; i < pilot.width(t); i++) {
        all[t * Tiles.WIDTH + i] = scores[i] - explained[i];
      }
    }
    Arrays.sort(all);
    return all[(int) (0.998 * (all.length - 1))];
  }

  private void score(float[][] tile, int count) {
    Kernels.columnSquares(tile, count, scores);
    Kernels.multiply(axes, tile, count, along);
    Kernels.columnSquares(along, count, explained);
  }

  private static void subtract(float level, float[] values) {
    for (int i = 0; i < values.length; i++) {
      values[i] -= level;
    }
  }
}

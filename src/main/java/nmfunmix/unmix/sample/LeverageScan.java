package nmfunmix.unmix.sample;

import java.util.Arrays;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.PriorityQueue;
import java.util.Queue;
import java.util.TreeMap;
import nmfunmix.cube.Cube;
import nmfunmix.cube.Pass;
import nmfunmix.cube.Pixels;
import nmfunmix.linalg.Kernels;
import nmfunmix.linalg.Matrices;
import nmfunmix.linalg.Quantiles;
import nmfunmix.linalg.Tiles;
import nmfunmix.linalg.Vectors;
import nmfunmix.linalg.Workers;
import nmfunmix.unmix.noise.NoiseModel;

/**
 * One pass over an image that draws an {@link ImportanceSample}, since an even sample all but
 * misses a rare material and wastes itself on an empty field.
 *
 * <p>For a whitened pixel z and the eigenpairs (λₖ, uₖ) of a pilot sample, the leverage is Σ
 * (uₖᵀz)² (λₖ − 1) / λₖ², which treats every direction of the signal alike and hardly sees the
 * noise. An outlier has a great Mahalanobis length, ‖z‖² − Σ (1 − 1 / λₖ) (uₖᵀz)².
 */
final class LeverageScan {
  /** More directions cost time, and a pixel far along a further one is an outlier anyway. */
  private static final int MAX_DIRECTIONS = 12;

  /**
   * Outliers kept for each stretch of the pass, so that one odd region does not hide the others.
   */
  private static final int OUTLIERS_PER_STRETCH = 32;

  private static final int MAX_OUTLIERS = 128;

  /** An outlier's squared length is this many times the pilot's 99th percentile. Empirical. */
  private static final double OUTLIER_FACTOR = 2;

  /** Every pixel scores at least this share of the mean, which bounds its weight. Empirical. */
  private static final double MIN_LEVERAGE_SHARE = 0.02;

  /** The pass draws this many times too many, as the pilot tells the image's total only roughly. */
  private static final double OVERSAMPLING = 1.2;

  private static final Comparator<ImportanceSample.Pick> BY_PRIORITY =
      Comparator.comparingDouble(ImportanceSample.Pick::priority)
          .thenComparingLong(ImportanceSample.Pick::pixel);

  private final double[] offset;
  private final Whitening whitening;
  private final float[][] axes;
  private final float[] leverageWeights;
  private final float[] explainedWeights;

  LeverageScan(Eigenspectrum pilot, NoiseModel noise) {
    offset = noise.offset();
    whitening = pilot.whitening();
    int directions = Math.min(MAX_DIRECTIONS, pilot.count());
    axes = Matrices.floats(Matrices.transpose(pilot.axes(directions)));
    double[] strengths = Vectors.of(directions, k -> Math.max(2, pilot.strengths()[k]));
    leverageWeights =
        Vectors.floats(Vectors.of(directions, k -> (1 - 1 / strengths[k]) / strengths[k]));
    explainedWeights = Vectors.floats(Vectors.of(directions, k -> 1 / strengths[k] - 1));
  }

  /** About {@code size} pixels without a gap; all of them if there are no more. */
  ImportanceSample draw(Cube cube, Pixels pilot, int size, long seed, Workers workers) {
    Tiles scores = new Tiles(2, pilot.count());
    Tiles values = pilot.values().copy();
    Scorer scorer = new Scorer();
    for (int t = 0; t < values.count(); t++) {
      scorer.score(values.tile(t), values.width(t), scores.tile(t)[0], scores.tile(t)[1]);
    }
    double[] leverages = Vectors.of(scores.row(0));
    float least = (float) (MIN_LEVERAGE_SHARE * Vectors.mean(leverages)) + Float.MIN_NORMAL;
    float threshold =
        threshold(
            Vectors.of(leverages.length, i -> leverages[i] + least),
            OVERSAMPLING * size * pilot.share());
    float far = (float) (OUTLIER_FACTOR * Quantiles.of(scores.row(1), 0.99));
    List<Stretch> stretches =
        Pass.over(
            cube,
            workers,
            "Choosing pixels",
            () ->
                new Stretch(
                    least,
                    seed,
                    new Greatest(threshold, size),
                    new Greatest(far, OUTLIERS_PER_STRETCH)));
    Map<Long, ImportanceSample.Pick> picks = new TreeMap<>();
    stretches.forEach(
        stretch -> stretch.drawn.picks.forEach(pick -> picks.put(pick.pixel(), pick)));
    stretches.stream()
        .flatMap(stretch -> stretch.outliers.picks.stream())
        .sorted(BY_PRIORITY.reversed())
        .limit(MAX_OUTLIERS)
        .forEach(
            pick ->
                picks.put(
                    pick.pixel(),
                    new ImportanceSample.Pick(
                        pick.pixel(), Float.POSITIVE_INFINITY, Float.POSITIVE_INFINITY)));
    double highest =
        stretches.stream().mapToDouble(stretch -> stretch.drawn.threshold).max().orElseThrow();
    return new ImportanceSample(
            picks.values().stream().filter(pick -> pick.priority() > highest).toList(), highest)
        .first(size);
  }

  /** The τ at which Σ min(1, score / τ) is as many as are wanted; 0 if that is all of them. */
  private static float threshold(double[] scores, double wanted) {
    double threshold = wanted >= scores.length ? 0 : Vectors.sum(scores) / wanted;
    for (int round = 0; round < 20 && threshold > 0; round++) {
      double capped = 0;
      for (double score : scores) {
        capped += Math.min(score, threshold);
      }
      threshold = capped / wanted;
    }
    return (float) threshold;
  }

  /** A number in (0, 1]: multiples of the golden ratio, which spread more evenly than chance. */
  private static float uniform(long index) {
    return ((((index + 1) * 0x9E3779B97F4A7C15L) >>> 16) + 1) * 0x1p-48f;
  }

  /** The picks of the greatest priority above a threshold, which rises if they are too many. */
  private static final class Greatest {
    private final Queue<ImportanceSample.Pick> picks = new PriorityQueue<>(BY_PRIORITY);
    private final int most;
    private float threshold;

    Greatest(float threshold, int most) {
      this.threshold = threshold;
      this.most = most;
    }

    void add(long pixel, float score, float priority) {
      picks.add(new ImportanceSample.Pick(pixel, score, priority));
      if (picks.size() > most) {
        threshold = picks.remove().priority();
      }
    }
  }

  /** One thread's workspace. */
  private final class Scorer {
    private final float[][] along = Tiles.workspace(axes.length);
    private final float[] precisions = new float[Tiles.WIDTH];

    /** Both scores are NaN for a pixel with a gap. The tile is overwritten. */
    void score(float[][] tile, int count, float[] leverages, float[] distances) {
      Kernels.subtractFromRows(offset, count, tile);
      whitening.whitenBands(tile, count, precisions);
      Kernels.columnSquares(tile, count, distances);
      Kernels.multiply(axes, tile, count, along);
      for (float[] row : along) {
        Kernels.times(row, row, count, row);
      }
      Arrays.fill(leverages, 0);
      Kernels.addCombination(leverageWeights, along, count, leverages);
      Kernels.addCombination(explainedWeights, along, count, distances);
      Kernels.times(leverages, precisions, count, leverages);
      Kernels.times(distances, precisions, count, distances);
    }
  }

  private final class Stretch implements Pass.Visitor {
    private final Scorer scorer = new Scorer();
    private final float[] leverages = new float[Tiles.WIDTH];
    private final float[] distances = new float[Tiles.WIDTH];
    private final float least;
    private final long shift;
    private final Greatest drawn;
    private final Greatest outliers;

    Stretch(float least, long seed, Greatest drawn, Greatest outliers) {
      this.least = least;
      this.drawn = drawn;
      this.outliers = outliers;
      shift = seed * 1_000_003;
    }

    @Override
    public void visit(long first, int count, float[][] tile) {
      scorer.score(tile, count, leverages, distances);
      for (int i = 0; i < count; i++) {
        float score = leverages[i] + least;
        float uniform = uniform(shift + first + i);
        if (score > drawn.threshold * uniform) {
          drawn.add(first + i, score, score / uniform);
        }
        if (distances[i] > outliers.threshold) {
          outliers.add(first + i, distances[i], distances[i]);
        }
      }
    }
  }
}

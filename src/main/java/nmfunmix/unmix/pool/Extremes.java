package nmfunmix.unmix.pool;

import java.util.Arrays;
import java.util.Comparator;
import java.util.List;
import java.util.PriorityQueue;
import nmfunmix.cube.Cube;
import nmfunmix.cube.Pass;
import nmfunmix.linalg.Kernels;
import nmfunmix.linalg.Tiles;

/**
 * Finds, in one pass over the image, the pixels least like a sample of it: a uniform sample all but
 * misses a rare material. The measure is the squared Mahalanobis length of the whitened pixel,
 * under the sample's second moments.
 */
public final class Extremes implements Pass.Visitor {
  /** Kept for each stretch of the pass, so that one odd region does not hide the others. */
  private static final int PER_STRETCH = 32;

  private static final int MOST = 128;

  /** An extreme pixel scores this many times the sample's 99th percentile. */
  private static final float BEYOND = 2;

  private record Candidate(long pixel, float score) {}

  private static final Comparator<Candidate> BY_SCORE =
      Comparator.comparingDouble(Candidate::score).thenComparingLong(Candidate::pixel);

  private final Pooler pooler;
  private final float[] offset;
  private final float[] inverseScales;
  private final float[] photonShare;
  private final float readShare;
  private final float[][] shrunkAxes;
  private final float[][] along;
  private final float[] explained = new float[Tiles.WIDTH];
  private final float[] variances = new float[Tiles.WIDTH];
  private final float[] scores = new float[Tiles.WIDTH];
  private final PriorityQueue<Candidate> best = new PriorityQueue<>(BY_SCORE);
  private float threshold;

  private Extremes(Pooler pooler, Signal signal, float threshold) {
    double[] strengths = signal.strengths();
    this.pooler = pooler;
    this.threshold = threshold;
    Whitening whitening = signal.whitening();
    int bands = whitening.scales().length;
    photonShare = whitening.photonShare();
    // Half a photon keeps a lone photon in a dark pixel from scoring high.
    float photon = 0;
    offset = new float[bands];
    inverseScales = new float[bands];
    for (int b = 0; b < bands; b++) {
      offset[b] = (float) pooler.noise().offset()[b];
      inverseScales[b] = (float) (1 / whitening.scales()[b]);
      photon = Math.max(photon, (float) (photonShare[b] * whitening.gain()));
    }
    readShare = (float) whitening.readShare() + photon / 2;
    shrunkAxes = new float[strengths.length][bands];
    for (int k = 0; k < strengths.length; k++) {
      double shrink = Math.sqrt(1 - 1 / Math.max(1, strengths[k]));
      for (int b = 0; b < bands; b++) {
        shrunkAxes[k][b] = (float) (shrink * signal.axes()[k][b]);
      }
    }
    along = new float[strengths.length][Tiles.WIDTH];
  }

  /** The boxes around the extreme pixels; {@code signal} is that of the unpooled {@code pixels}. */
  public static List<Box> find(Pooler pooler, List<Box> pixels, Signal signal) {
    float threshold = BEYOND * new Extremes(pooler, signal, 0).usual(pixels);
    Cube cube = pooler.cube();
    long[] found =
        Pass.over(
                cube,
                pooler.workers(),
                "Looking for rare materials",
                () -> new Extremes(pooler, signal, threshold))
            .stream()
            .flatMap(stretch -> stretch.best.stream())
            .sorted(BY_SCORE.reversed())
            .limit(MOST)
            .mapToLong(Candidate::pixel)
            .sorted()
            .toArray();
    return pooler.around(found).stream().filter(box -> box.total() > 0).toList();
  }

  @Override
  public void visit(long first, int count, float[][] tile) {
    for (int b = 0; b < tile.length; b++) {
      float[] values = tile[b];
      float level = offset[b];
      for (int i = 0; i < count; i++) {
        values[i] -= level;
      }
    }
    score(tile, count);
    for (int i = 0; i < count; i++) {
      if (scores[i] > threshold && pooler.isUsable(first + i)) {
        best.add(new Candidate(first + i, scores[i]));
        if (best.size() > PER_STRETCH) {
          threshold = best.remove().score();
        }
      }
    }
  }

  private float usual(List<Box> pixels) {
    float[] all = new float[pixels.size()];
    float[][] tile = new float[offset.length][Tiles.WIDTH];
    for (int first = 0; first < all.length; first += Tiles.WIDTH) {
      int count = Math.min(Tiles.WIDTH, all.length - first);
      for (int i = 0; i < count; i++) {
        float[] mean = pixels.get(first + i).mean();
        for (int b = 0; b < mean.length; b++) {
          tile[b][i] = mean[b];
        }
      }
      score(tile, count);
      System.arraycopy(scores, 0, all, first, count);
    }
    Arrays.sort(all);
    return all[(int) (0.99 * (all.length - 1))];
  }

  private void score(float[][] tile, int count) {
    Arrays.fill(variances, 0);
    Kernels.addCombination(photonShare, tile, count, variances);
    for (int b = 0; b < tile.length; b++) {
      Kernels.scale(inverseScales[b], tile[b], count, tile[b]);
    }
    Kernels.columnSquares(tile, count, scores);
    Kernels.multiply(shrunkAxes, tile, count, along);
    Kernels.columnSquares(along, count, explained);
    for (int i = 0; i < count; i++) {
      scores[i] = (scores[i] - explained[i]) / (readShare + Math.abs(variances[i]));
    }
  }
}

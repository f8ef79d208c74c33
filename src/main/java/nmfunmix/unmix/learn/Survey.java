package nmfunmix.unmix.learn;

import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.PriorityQueue;
import nmfunmix.cube.Cube;
import nmfunmix.cube.Pass;
import nmfunmix.linalg.Kernels;
import nmfunmix.linalg.Tiles;
import nmfunmix.linalg.Workers;

/**
 * Picks pixels by their {@link Leverage} in one pass over an image, which an even sample cannot.
 */
public final class Survey {
  private static final int PILOT = 2048;

  /** Outliers kept per stretch of the pass, so that one odd region does not hide the others. */
  private static final int OUTLIERS = 32;

  /** One stretch of the pass may supply at most this part of a weighted sample. */
  private static final int PART = 6;

  private final Cube cube;
  private final double[] offset;
  private final Sample pilot;
  private final Leverage leverage;
  private final float[] pilotScores;
  private final Workers workers;

  private record Pick(Sample.Pixel pixel, float score, float priority) {}

  private Survey(Cube cube, double[] offset, Sample pilot, int rank, Workers workers) {
    this.cube = cube;
    this.offset = offset;
    this.pilot = pilot;
    this.workers = workers;
    Tiles x = pilot.matrix();
    leverage = Leverage.of(x, rank, workers);
    pilotScores = leverage.sorted(x);
  }

  /** A survey against the image's {@code rank} main directions; none if no pixel is complete. */
  public static Optional<Survey> of(Cube cube, double[] offset, int rank, Workers workers) {
    Sample pilot = Sample.of(cube, offset, PILOT, workers);
    return pilot.pixels().isEmpty()
        ? Optional.empty()
        : Optional.of(new Survey(cube, offset, pilot, rank, workers));
  }

  /** The pixels that score above all but 1 in 500 of the pilot sample, the highest first. */
  public List<Sample.Pixel> outliers() {
    float usual = pilotScores[(int) (0.998 * (pilotScores.length - 1))];
    return pass(usual, OUTLIERS, false).stream()
        .flatMap(stretch -> stretch.kept.stream())
        .sorted(Comparator.comparingDouble(Pick::score).reversed())
        .map(Pick::pixel)
        .toList();
  }

  /**
   * About {@code size} pixels whose squared error is an unbiased estimate of the image's, up to a
   * factor. Each is drawn with a chance p in proportion to its score, and scaled by 1 / √p.
   */
  public Sample weighted(int size) {
    float threshold = (float) (Kernels.sum(pilotScores, pilotScores.length) / pilot.share() / size);
    List<Sample.Pixel> pixels = new ArrayList<>();
    for (Stretch stretch : pass(Math.max(0, threshold), size / PART, true)) {
      for (Pick pick : stretch.kept) {
        double chance = Math.min(1, pick.score / stretch.threshold);
        float factor = (float) Math.sqrt(pilot.share() / chance);
        Kernels.scale(factor, pick.pixel.values(), offset.length, pick.pixel.values());
        pixels.add(pick.pixel);
      }
    }
    return new Sample(pixels, offset.length, (double) pixels.size() / cube.grid().pixels());
  }

  private List<Stretch> pass(float threshold, int most, boolean lottery) {
    return Pass.over(cube, workers, "Choosing pixels", () -> new Stretch(threshold, most, lottery));
  }

  /** Keeps the pixels whose priority is above a threshold, which rises if they are too many. */
  private final class Stretch implements Pass.Visitor {
    private final Leverage own = leverage.copy();
    private final double[] none = new double[offset.length];
    private final PriorityQueue<Pick> kept =
        new PriorityQueue<>(Comparator.comparingDouble(Pick::priority));
    private final int most;
    private final boolean lottery;
    private float threshold;

    Stretch(float threshold, int most, boolean lottery) {
      this.threshold = threshold;
      this.most = most;
      this.lottery = lottery;
    }

    @Override
    public void visit(long first, int count, float[][] tile) {
      Sample.removeOffset(tile, offset);
      float[] scores = own.scores(tile, count);
      for (int i = 0; i < count; i++) {
        float draw = lottery ? draw(first + i) : 1;
        if (scores[i] > threshold * draw) {
          kept.add(
              new Pick(Sample.Pixel.of(first + i, tile, i, none), scores[i], scores[i] / draw));
          if (kept.size() > most) {
            threshold = kept.remove().priority();
          }
        }
      }
    }
  }

  /** A number in (0, 1]: multiples of the golden ratio, which spread more evenly than chance. */
  private static float draw(long pixel) {
    return ((((pixel + 1) * 0x9E3779B97F4A7C15L) >>> 16) + 1) * 0x1p-48f;
  }
}

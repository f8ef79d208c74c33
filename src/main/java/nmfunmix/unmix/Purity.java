package nmfunmix.unmix;

import java.util.Arrays;
import java.util.OptionalInt;
import java.util.SortedMap;
import java.util.TreeMap;
import nmfunmix.cube.Bands;
import nmfunmix.cube.Cube;
import nmfunmix.cube.Grid;
import nmfunmix.cube.Pass;
import nmfunmix.cube.Pixels;
import nmfunmix.factor.separable.PurityIndex;
import nmfunmix.linalg.Subspace;
import nmfunmix.linalg.Workers;
import nmfunmix.unmix.prepare.Preparation;
import nmfunmix.unmix.prepare.PreparedImage;
import nmfunmix.unmix.rank.RankEstimator;
import nmfunmix.unmix.sample.PixelSample;
import nmfunmix.unmix.sample.SamplingPlan;

/**
 * The pixel purity index of a whole image: how often each pixel is the extreme one along a random
 * direction within the signal. The purest pixels count most, and mixtures not at all.
 *
 * @param counts for each pixel that was ever extreme, by its number
 */
public record Purity(Grid grid, SortedMap<Long, Integer> counts) implements Cube {

  /**
   * Counts over every usable pixel.
   *
   * @param rank the dimensions of the signal; empty to estimate them
   * @param skewers how many directions
   */
  public static Purity of(
      Cube cube,
      Preparation preparation,
      OptionalInt rank,
      int skewers,
      long seed,
      Workers workers) {
    PreparedImage image = PreparedImage.of(cube, preparation, workers);
    Cube source = image.masked();
    PixelSample sample = PixelSample.of(image, SamplingPlan.DEFAULT, workers);
    int dimensions = rank.orElseGet(() -> RankEstimator.estimate(sample, workers).rank());
    Subspace signal =
        Subspace.leading(
            Pixels.at(sample.cube(), sample.important().pixels(), workers).values(),
            dimensions,
            workers);
    PurityIndex index = new PurityIndex(signal, skewers, seed);
    Pass.over(
        source,
        workers,
        "Counting extreme pixels",
        () -> (first, count, tile) -> index.add(tile, count, first));
    SortedMap<Long, Integer> counts = new TreeMap<>();
    index.counts().forEach((seen, count) -> counts.put(image.inWhole(seen), count));
    return new Purity(cube.grid(), counts);
  }

  @Override
  public Bands bands() {
    return Bands.numbered(1);
  }

  @Override
  public void read(long first, int count, float[][] into) {
    Arrays.fill(into[0], 0, count, 0);
    counts.subMap(first, first + count).forEach((pixel, n) -> into[0][(int) (pixel - first)] = n);
  }
}

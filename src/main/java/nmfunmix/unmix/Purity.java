package nmfunmix.unmix;

import java.util.Arrays;
import java.util.SortedMap;
import java.util.TreeMap;
import nmfunmix.UnmixException;
import nmfunmix.cube.Bands;
import nmfunmix.cube.Cube;
import nmfunmix.cube.Grid;
import nmfunmix.cube.Pass;
import nmfunmix.factor.separable.PurityIndex;
import nmfunmix.linalg.Subspace;
import nmfunmix.linalg.Workers;
import nmfunmix.unmix.learn.Sample;
import nmfunmix.unmix.prepare.Preparation;
import nmfunmix.unmix.prepare.Prepared;
import nmfunmix.unmix.prepare.RegionCrop;
import nmfunmix.unmix.rank.RankEstimator;

/**
 * The pixel purity index of a whole image: how often each pixel is the extreme one along a random
 * direction within the signal. The purest pixels count most, and mixtures not at all.
 *
 * @param counts for each pixel that was ever extreme, by its number
 */
public record Purity(Grid grid, SortedMap<Long, Integer> counts) implements Cube {
  private static final int SAMPLE_VALUES = 2_000_000;

  /**
   * Counts over every usable pixel.
   *
   * @param rank the dimensions of the signal; 0 to estimate them
   * @param skewers how many directions
   */
  public static Purity of(
      Cube cube, Preparation preparation, int rank, int skewers, long seed, Workers workers) {
    Prepared image = Prepared.of(cube, preparation, workers);
    Cube source = image.masked();
    int bands = source.bands().count();
    int dimensions =
        rank > 0
            ? rank
            : RankEstimator.estimate(source, image.noise(source, workers), workers).rank();
    Sample sample =
        Sample.of(source, new double[bands], SAMPLE_VALUES / Math.max(100, bands), workers);
    if (sample.pixels().isEmpty()) {
      throw new UnmixException(
          "No pixel has a usable value in every band: leave out the faulty bands.");
    }
    PurityIndex index =
        new PurityIndex(Subspace.leading(sample.matrix(), dimensions, workers), skewers, seed);
    Pass.over(
        source,
        workers,
        "Counting extreme pixels",
        () -> (first, count, tile) -> index.add(tile, count, first));
    SortedMap<Long, Integer> counts = new TreeMap<>();
    index
        .counts()
        .forEach(
            (seen, count) ->
                counts.put(source instanceof RegionCrop crop ? crop.inSource(seen) : seen, count));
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

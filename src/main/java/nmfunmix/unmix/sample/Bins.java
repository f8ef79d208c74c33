package nmfunmix.unmix.sample;

import java.util.Arrays;
import java.util.BitSet;
import java.util.List;
import java.util.function.IntPredicate;
import java.util.stream.IntStream;
import nmfunmix.cube.Grid;
import nmfunmix.cube.Pixels;
import nmfunmix.linalg.Tiles;
import nmfunmix.linalg.Vectors;
import nmfunmix.unmix.noise.NoiseModel;

/**
 * The mean spectra of squares of pixels. A sum of pixels is a mixture of the same endmembers as the
 * pixels are, with less noise.
 *
 * @param side of the squares, in pixels
 * @param pixels the number of the pixel at the centre of each
 * @param means bands × bins, without the detector's offset
 * @param counts the usable pixels in each
 * @param chances the probability with which each centre was drawn
 * @param outliers whether each centre was taken as an outlier
 */
public record Bins(
    int side, long[] pixels, Tiles means, float[] counts, float[] chances, BitSet outliers) {
  /** A bin whose total is within this many noise deviations of zero has no spectrum. Empirical. */
  private static final double DARK_DEVIATIONS = 4;

  /** With fewer lit bins than this, the dim ones are used too. */
  private static final int MIN_LIT = 50;

  /** A size is dropped if another has this many times as many lit bins. Empirical. */
  private static final int MAX_LIT_RATIO = 20;

  /** Evenly drawn pixels, each its own bin. */
  static Bins unbinned(Pixels pixels, NoiseModel noise) {
    float[] ones = Vectors.floats(Vectors.filled(pixels.count(), 1));
    return new Bins(1, pixels.numbers(), pixels.less(noise.offset()), ones, ones, new BitSet());
  }

  /** The bins that hold signal, in those sizes that have a fair number of them. */
  static List<Bins> lit(List<Bins> levels, NoiseModel noise) {
    List<Bins> lit =
        levels.stream().map(level -> level.brighterThan(DARK_DEVIATIONS, noise)).toList();
    if (most(lit) < Math.min(MIN_LIT, most(levels))) {
      lit = levels.stream().map(level -> level.brighterThan(0, noise)).toList();
    }
    int least = most(lit) / MAX_LIT_RATIO;
    return lit.stream().filter(level -> level.size() > least).toList();
  }

  public int size() {
    return pixels.length;
  }

  /** Those whose index passes the test. */
  public Bins where(IntPredicate test) {
    int[] kept = IntStream.range(0, size()).filter(test).toArray();
    Bins chosen =
        new Bins(
            side,
            Arrays.stream(kept).mapToLong(i -> pixels[i]).toArray(),
            means.select(kept),
            new float[kept.length],
            new float[kept.length],
            new BitSet());
    for (int i = 0; i < kept.length; i++) {
      chosen.counts[i] = counts[kept[i]];
      chosen.chances[i] = chances[kept[i]];
      chosen.outliers.set(i, outliers.get(kept[i]));
    }
    return chosen;
  }

  /**
   * How many of them have noise of their own: bins in one cell of a grid of their size share it.
   */
  int independent(Grid grid) {
    int width = grid.width();
    return side == 1
        ? size()
        : (int)
            Arrays.stream(pixels)
                .map(pixel -> pixel / width / side * width + pixel % width / side)
                .distinct()
                .count();
  }

  private Bins brighterThan(double deviations, NoiseModel noise) {
    float[] totals = means.columnSums();
    double read = Math.max(0, Vectors.sum(noise.readVariance()));
    return where(
        i ->
            counts[i] > 0
                && totals[i]
                    > deviations
                        * Math.sqrt((read + noise.gain() * Math.max(0, totals[i])) / counts[i]));
  }

  private static int most(List<Bins> levels) {
    return levels.stream().mapToInt(Bins::size).max().orElse(0);
  }
}

package nmfunmix.unmix.prepare;

import java.util.Arrays;
import nmfunmix.cube.Pass;
import nmfunmix.linalg.Tiles;
import nmfunmix.linalg.Vectors;

/**
 * Gathers a {@link BandStatistics} from the tiles of one stretch of a cube. It does not change
 * them.
 */
final class BandTally implements Pass.Visitor {
  /** How many of the highest distinct values are counted. */
  static final int LEVELS = 8;

  /** Bands screened together: with many more, most pixels would set some record. */
  private static final int BLOCK = 16;

  final double[] min;
  final double[] max;
  final long[] finite;

  /** The highest distinct values, in falling order, and how often each occurs. */
  final float[] levels = new float[LEVELS];

  final long[] counts = new long[LEVELS];

  /** The range of the totals of the pixels that hold the highest value. */
  double leastTopTotal;

  double greatestTopTotal;

  private float[] excess = new float[Tiles.WIDTH];

  /** An empty tally. */
  public BandTally(int bands) {
    min = Vectors.filled(bands, Double.POSITIVE_INFINITY);
    max = Vectors.filled(bands, Double.NEGATIVE_INFINITY);
    finite = new long[bands];
    Arrays.fill(levels, Float.NEGATIVE_INFINITY);
  }

  /** Nearly every pixel lies within the ranges seen so far, which a vectorised loop shows. */
  @Override
  public void visit(long first, int count, float[][] tile) {
    if (excess.length < count) {
      excess = new float[count];
    }
    for (int from = 0; from < min.length; from += BLOCK) {
      screen(tile, from, Math.min(min.length, from + BLOCK), count);
    }
  }

  private void screen(float[][] tile, int from, int to, int count) {
    Arrays.fill(excess, 0);
    for (int band = from; band < to; band++) {
      finite[band] += count;
      float high = Math.min((float) max[band], Math.nextDown(levels[LEVELS - 1]));
      addExcess(tile[band], 1, high, count, excess);
      addExcess(tile[band], -1, (float) -min[band], count, excess);
    }
    for (int i = 0; i < count; i++) {
      if (excess[i] != 0) {
        note(tile, from, to, i);
      }
    }
  }

  /** Adds twice the amount by which sign · value is over the limit; NaN for a missing value. */
  private static void addExcess(float[] row, float sign, float limit, int count, float[] excess) {
    for (int i = 0; i < count; i++) {
      float over = sign * row[i] - limit;
      excess[i] += over + Math.abs(over);
    }
  }

  private void note(float[][] tile, int from, int to, int pixel) {
    float formerTop = levels[0];
    float top = Float.NEGATIVE_INFINITY;
    for (int band = from; band < to; band++) {
      float value = tile[band][pixel];
      if (Float.isFinite(value)) {
        widen(band, value, value);
        count(value, 1);
        top = value > top ? value : top;
      } else {
        finite[band]--;
      }
    }
    // Once two totals differ, no more are needed until the top rises.
    if (top > formerTop
        || (top == levels[0] && Float.isFinite(top) && leastTopTotal == greatestTopTotal)) {
      double total = 0;
      for (float[] band : tile) {
        total += Float.isFinite(band[pixel]) ? band[pixel] : 0;
      }
      noteTop(formerTop, top, total, total);
    }
  }

  private void noteTop(float formerTop, float top, double least, double greatest) {
    if (top >= formerTop) {
      leastTopTotal = top > formerTop ? least : Math.min(leastTopTotal, least);
      greatestTopTotal = top > formerTop ? greatest : Math.max(greatestTopTotal, greatest);
    }
  }

  private void widen(int band, double low, double high) {
    if (low < min[band]) {
      min[band] = low;
    }
    if (high > max[band]) {
      max[band] = high;
    }
  }

  private void count(float value, long times) {
    if (value < levels[LEVELS - 1]) {
      return;
    }
    int at = 0;
    while (levels[at] > value) {
      at++;
    }
    if (levels[at] != value) {
      System.arraycopy(levels, at, levels, at + 1, LEVELS - 1 - at);
      System.arraycopy(counts, at, counts, at + 1, LEVELS - 1 - at);
      levels[at] = value;
      counts[at] = 0;
    }
    counts[at] += times;
  }

  void add(BandTally other) {
    for (int band = 0; band < min.length; band++) {
      widen(band, other.min[band], other.max[band]);
      finite[band] += other.finite[band];
    }
    noteTop(levels[0], other.levels[0], other.leastTopTotal, other.greatestTopTotal);
    for (int level = 0; level < LEVELS; level++) {
      count(other.levels[level], other.counts[level]);
    }
  }
}

package nmfunmix.unmix.noise;

import java.util.Arrays;
import nmfunmix.cube.Pass;

/** Gathers a {@link Census} from the tiles of one stretch of a cube. It does not change them. */
public final class Tally implements Pass.Visitor {
  /** How many of the highest distinct values are counted. */
  static final int LEVELS = 8;

  final double[] min;
  final double[] max;
  final long[] finite;

  /** Per band, how many samples equal its maximum. */
  final long[] atMax;

  /** The highest distinct values, in falling order, and how often each occurs. */
  final float[] levels = new float[LEVELS];

  final long[] counts = new long[LEVELS];

  /** An empty tally. */
  public Tally(int bands) {
    min = new double[bands];
    max = new double[bands];
    finite = new long[bands];
    atMax = new long[bands];
    Arrays.fill(min, Double.POSITIVE_INFINITY);
    Arrays.fill(max, Double.NEGATIVE_INFINITY);
    Arrays.fill(levels, Float.NEGATIVE_INFINITY);
  }

  @Override
  public void visit(long first, int count, float[][] tile) {
    for (int band = 0; band < min.length; band++) {
      float[] row = tile[band];
      finite[band] += count;
      for (int i = nextNotable(band, row, 0, count);
          i < count;
          i = nextNotable(band, row, i + 1, count)) {
        note(band, row[i]);
      }
    }
  }

  /** Nearly every sample lies within the range seen so far, and costs two predictable branches. */
  private int nextNotable(int band, float[] row, int from, int count) {
    float low = (float) min[band];
    float high = Math.min((float) max[band], levels[LEVELS - 1]);
    int i = from;
    while (i < count && row[i] >= low && row[i] < high) {
      i++;
    }
    return i;
  }

  private void note(int band, float value) {
    if (Float.isFinite(value)) {
      widen(band, value, value, 1);
      count(value, 1);
    } else {
      finite[band]--;
    }
  }

  private void widen(int band, double low, double high, long times) {
    if (low < min[band]) {
      min[band] = low;
    }
    if (high > max[band]) {
      max[band] = high;
      atMax[band] = times;
    } else if (high == max[band]) {
      atMax[band] += times;
    }
  }

  private void count(float value, long times) {
    int at = 0;
    while (at < LEVELS && levels[at] > value) {
      at++;
    }
    if (at == LEVELS) {
      return;
    }
    if (levels[at] != value) {
      System.arraycopy(levels, at, levels, at + 1, LEVELS - 1 - at);
      System.arraycopy(counts, at, counts, at + 1, LEVELS - 1 - at);
      levels[at] = value;
      counts[at] = 0;
    }
    counts[at] += times;
  }

  void add(Tally other) {
    for (int band = 0; band < min.length; band++) {
      widen(band, other.min[band], other.max[band], other.atMax[band]);
      finite[band] += other.finite[band];
    }
    for (int level = 0; level < LEVELS; level++) {
      count(other.levels[level], other.counts[level]);
    }
  }
}

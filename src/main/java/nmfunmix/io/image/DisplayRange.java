package nmfunmix.io.image;

import java.util.Arrays;
import nmfunmix.cube.Cube;
import nmfunmix.cube.Pass;

/** Display ranges from evenly spread pixels, which threads may show it in any order. */
final class DisplayRange implements Pass.Visitor {
  /** Enough pixels to place the clipped share, unless there are very many bands. */
  private static final int PIXELS = 8192;

  private static final int SAMPLES = 1 << 18;

  /** The share clipped at each end, so that a hot pixel does not leave the rest black. */
  private static final double CLIPPED = 0.001;

  private final long step;
  private final float[][] sample;

  DisplayRange(Cube cube) {
    long pixels = cube.grid().pixels();
    int bands = cube.bands().count();
    long apart = (pixels - 1) / Math.min(PIXELS, SAMPLES / bands + 1) + 1;
    while (gcd(apart, cube.grid().width()) > 1) {
      apart++; // Else only some columns would be seen.
    }
    step = apart;
    sample = new float[bands][(int) ((pixels - 1) / step + 1)];
  }

  /** Reads just the pixels that it needs. */
  static DisplayRange sampled(Cube cube) {
    DisplayRange contrast = new DisplayRange(cube);
    float[][] pixel = new float[cube.bands().count()][1];
    for (long p = 0; p < cube.grid().pixels(); p += contrast.step) {
      cube.read(p, 1, pixel);
      contrast.visit(p, 1, pixel);
    }
    return contrast;
  }

  @Override
  public void visit(long first, int count, float[][] tile) {
    for (long i = (first + step - 1) / step; i * step < first + count; i++) {
      for (int band = 0; band < sample.length; band++) {
        sample[band][(int) i] = tile[band][(int) (i * step - first)];
      }
    }
  }

  /** The lower and upper end for each channel in turn. Zero is always inside. */
  double[] ranges(boolean eachItsOwn) {
    double[] ranges = new double[2 * sample.length];
    double low = 0;
    double high = 0;
    for (int band = 0; band < sample.length; band++) {
      float[] sorted = finiteSorted(sample[band]);
      if (sorted.length > 0) {
        int last = sorted.length - 1;
        int clipped = (int) (CLIPPED * sorted.length);
        float top = sorted[last - clipped] > 0 ? sorted[last - clipped] : sorted[last];
        ranges[2 * band] = Math.min(0, sorted[clipped]);
        ranges[2 * band + 1] = Math.max(0, top);
      }
      low = Math.min(low, ranges[2 * band]);
      high = Math.max(high, ranges[2 * band + 1]);
    }
    for (int i = 0; i < ranges.length; i += 2) {
      if (!eachItsOwn) {
        ranges[i] = low;
        ranges[i + 1] = high;
      }
      if (ranges[i] == ranges[i + 1]) {
        ranges[i + 1] = 1;
      }
    }
    return ranges;
  }

  private static float[] finiteSorted(float[] values) {
    float[] finite = new float[values.length];
    int count = 0;
    for (float value : values) {
      if (Float.isFinite(value)) {
        finite[count++] = value;
      }
    }
    Arrays.sort(finite, 0, count);
    return Arrays.copyOf(finite, count);
  }

  private static long gcd(long a, long b) {
    return b == 0 ? a : gcd(b, a % b);
  }
}

package nmfunmix.unmix.noise;

import java.math.BigInteger;
import java.util.Arrays;
import java.util.stream.IntStream;
import nmfunmix.cube.Cube;
import nmfunmix.cube.Grid;
import nmfunmix.linalg.Workers;

/**
 * A bounded number of pixels, in short runs spread evenly over an image, each with its 3 × 3
 * neighbourhood where the bands are few. Unusable samples are NaN.
 */
final class NoiseSample {
  /** With more bands than this, some are surely left over for the noise. */
  static final int FEW_BANDS = 48;

  /** Enough for the gain to about 1%. */
  private static final int SAMPLES = 300_000;

  private static final int MOST_PIXELS = 20_000;

  /** Enough for a band's own variance to about 7%. */
  private static final int LEAST_PIXELS = 400;

  /** In a smaller image the pixels that lack neighbours cannot be spared. */
  private static final int LEAST_FOR_NEIGHBOURS = 256;

  private static final double GOLDEN_SECTION = 0.6180339887498949;

  /** [band][pixel]; one matrix, or nine in reading order with the pixel itself in the middle. */
  private final float[][][] patch;

  private final int wanted;
  private int count;

  private NoiseSample(int bands, int side, int wanted) {
    this.wanted = wanted;
    patch = new float[side * side][bands][wanted];
  }

  /** Reads the sample. It reads on past missing pixels, to the whole image if it finds few. */
  static NoiseSample of(Cube cube, Workers workers) {
    Grid grid = cube.grid();
    int bands = cube.bands().count();
    int reach = bands <= FEW_BANDS && grid.pixels() >= LEAST_FOR_NEIGHBOURS ? 1 : 0;
    // In a thin image, nine pixels in a line are folded into a square.
    int stride = grid.width() >= 3 && grid.height() >= 8 ? grid.width() : 3;
    long margin = reach * (stride + 1L);
    long centres = grid.pixels() - 2 * margin;
    int budget = Math.max(LEAST_PIXELS, Math.min(MOST_PIXELS, SAMPLES / bands));
    NoiseSample sample = new NoiseSample(bands, 2 * reach + 1, (int) Math.min(budget, centres));
    int length = Math.max(4, budget / 512);
    long runs = (centres + length - 1) / length;
    long step = coprimeStep(runs);
    float[][][] rows = new float[2 * reach + 1][bands][length + 2 * reach];
    for (long done = 0, run = 0; done < runs && !sample.enough(done * length); done++) {
      workers.checkCancelled();
      int size = (int) Math.min(length, centres - run * length);
      for (int row = 0; row < rows.length; row++) {
        cube.read(run * length + (long) row * stride, size + 2 * reach, rows[row]);
      }
      sample.take(rows, size);
      run = (run + step) % runs;
    }
    return sample;
  }

  /** Stepping by this visits every run once, and any first few are evenly spread. */
  private static long coprimeStep(long runs) {
    long step = Math.max(1, Math.round(runs * GOLDEN_SECTION));
    while (!BigInteger.valueOf(step).gcd(BigInteger.valueOf(runs)).equals(BigInteger.ONE)) {
      step++;
    }
    return step;
  }

  private boolean enough(long seen) {
    return count == wanted || (seen > 16L * wanted && count >= wanted / 8);
  }

  private void take(float[][][] rows, int size) {
    int side = rows.length;
    int from = 0;
    while (from < size && count < wanted) {
      int to = from;
      while (to < size && to - from < wanted - count && present(rows[side / 2], to + side / 2)) {
        to++;
      }
      for (int at = 0; at < patch.length && to > from; at++) {
        for (int band = 0; band < patch[at].length; band++) {
          System.arraycopy(
              rows[at / side][band], from + at % side, patch[at][band], count, to - from);
        }
      }
      count += to - from;
      from = to + 1;
    }
  }

  private static boolean present(float[][] row, int pixel) {
    for (float[] band : row) {
      if (Float.isFinite(band[pixel])) {
        return true;
      }
    }
    return false;
  }

  int count() {
    return count;
  }

  boolean hasNeighbours() {
    return patch.length > 1;
  }

  /** The level at which the sampled pixels are clipped; infinite if they are not. */
  double saturation() {
    float[][] pixels = patch[patch.length / 2];
    Tally tally = new Tally(pixels.length);
    tally.visit(0, count, pixels);
    return Clipping.level(tally);
  }

  /** Turns clipped and infinite samples, and any padding with zeros, into NaN. */
  void leaveOut(double saturation) {
    boolean padded = isPadded();
    for (float[][] pixels : patch) {
      for (int i = 0; padded && i < count; i++) {
        if (zeros(pixels, i) == pixels.length) {
          for (float[] band : pixels) {
            band[i] = Float.NaN;
          }
        }
      }
      for (float[] band : pixels) {
        for (int i = 0; i < count; i++) {
          if (band[i] >= saturation || band[i] == Float.NEGATIVE_INFINITY) {
            band[i] = Float.NaN;
          }
        }
      }
    }
  }

  /** A detector that reads 0 in all bands of some pixels also reads 0 in some bands of others. */
  private boolean isPadded() {
    float[][] pixels = patch[patch.length / 2];
    int blank = 0;
    int partly = 0;
    for (int i = 0; i < count; i++) {
      int zeros = zeros(pixels, i);
      blank += zeros == pixels.length ? 1 : 0;
      partly += zeros > 0 && zeros < pixels.length ? 1 : 0;
    }
    return blank > 0 && 100 * partly < count - blank;
  }

  private static int zeros(float[][] pixels, int pixel) {
    int zeros = 0;
    for (float[] band : pixels) {
      zeros += band[pixel] == 0 ? 1 : 0;
    }
    return zeros;
  }

  /** The bands that vary, and are not missing far more often than the others. */
  int[] liveBands() {
    float[][] pixels = patch[patch.length / 2];
    int[] finite = new int[pixels.length];
    for (int band = 0; band < pixels.length; band++) {
      float first = Float.NaN;
      boolean varies = false;
      for (int i = 0; i < count; i++) {
        float value = pixels[band][i];
        if (!Float.isNaN(value)) {
          first = finite[band]++ == 0 ? value : first;
          varies |= value != first;
        }
      }
      finite[band] = varies ? finite[band] : 0;
    }
    int most = Arrays.stream(finite).max().orElse(0);
    return IntStream.range(0, pixels.length).filter(b -> 2 * finite[b] > most).toArray();
  }

  /** The pixels themselves, as [band][pixel]. */
  double[][] pixels(int[] bands) {
    double[] weights = new double[patch.length];
    weights[patch.length / 2] = 1;
    return filtered(bands, weights);
  }

  /** A weighted sum over each neighbourhood, as [band][pixel]. */
  double[][] filtered(int[] bands, double... weights) {
    double[][] sums = new double[bands.length][count];
    for (int b = 0; b < bands.length; b++) {
      for (int at = 0; at < patch.length; at++) {
        if (weights[at] != 0) {
          add(weights[at], patch[at][bands[b]], sums[b]);
        }
      }
    }
    return sums;
  }

  private static void add(double weight, float[] values, double[] sums) {
    for (int i = 0; i < sums.length; i++) {
      sums[i] += weight * values[i];
    }
  }
}

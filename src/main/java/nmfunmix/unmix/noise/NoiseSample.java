package nmfunmix.unmix.noise;

import java.util.Arrays;
import java.util.stream.IntStream;
import nmfunmix.cube.Cube;
import nmfunmix.cube.Grid;
import nmfunmix.cube.Pixels;
import nmfunmix.linalg.Tiles;
import nmfunmix.linalg.Workers;

/** Evenly spread pixels, each with its 3 × 3 neighbourhood where the bands are few. */
final class NoiseSample {
  /** With more bands than this, some are surely left over for the noise. */
  static final int FEW_BANDS = 48;

  /** In a smaller image the pixels that lack neighbours cannot be spared. */
  private static final int LEAST_FOR_NEIGHBOURS = 256;

  /** [band][pixel]; one matrix, or nine in reading order with the pixel itself in the middle. */
  private final float[][][] patch;

  private final int count;

  /** The pixels, with their neighbours from the cube. */
  NoiseSample(Cube cube, Pixels pixels, Workers workers) {
    Grid grid = cube.grid();
    int reach = cube.bands().count() <= FEW_BANDS && grid.pixels() >= LEAST_FOR_NEIGHBOURS ? 1 : 0;
    // In a thin image, nine pixels in a line are folded into a square.
    int stride = grid.width() >= 3 && grid.height() >= 8 ? grid.width() : 3;
    count = pixels.count();
    patch = new float[reach == 0 ? 1 : 9][][];
    for (int at = 0; at < patch.length; at++) {
      long shift = reach * ((at / 3 - 1L) * stride + at % 3 - 1);
      long[] moved =
          Arrays.stream(pixels.numbers())
              .map(n -> n + shift < grid.pixels() ? n + shift : -1)
              .toArray();
      Tiles values = shift == 0 ? pixels.values() : Pixels.at(cube, moved, workers).values();
      patch[at] = IntStream.range(0, values.rows()).mapToObj(values::row).toArray(float[][]::new);
    }
  }

  int count() {
    return count;
  }

  boolean hasNeighbours() {
    return patch.length > 1;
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

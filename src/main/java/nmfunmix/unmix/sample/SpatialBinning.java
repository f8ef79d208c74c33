package nmfunmix.unmix.sample;

import java.util.Arrays;
import java.util.BitSet;
import java.util.List;
import java.util.stream.IntStream;
import nmfunmix.cube.Cube;
import nmfunmix.cube.Grid;
import nmfunmix.linalg.Kernels;
import nmfunmix.linalg.Tiles;
import nmfunmix.linalg.Vectors;
import nmfunmix.linalg.Workers;
import nmfunmix.unmix.noise.NoiseModel;

/**
 * Averages concentric squares of pixels around chosen sites, without hot pixels and pixels that
 * miss a sample.
 *
 * @param sides ascending
 */
record SpatialBinning(Cube cube, NoiseModel noise, int[] sides) {
  /** The windows of this many sites lie side by side, which makes the loops long. */
  private static final int SITES_PER_SHEET = 32;

  /** One level for each side, with a bin for each site. A bin without a usable pixel counts 0. */
  List<Bins> around(ImportanceSample sites, Workers workers) {
    long[] pixels = sites.pixels();
    float[] chances = Vectors.floats(Vectors.of(pixels.length, sites::chance));
    BitSet outliers = new BitSet();
    IntStream.range(0, pixels.length)
        .forEach(i -> outliers.set(i, sites.picks().get(i).isOutlier()));
    List<Bins> levels =
        Arrays.stream(sides)
            .mapToObj(
                side ->
                    new Bins(
                        side,
                        pixels,
                        new Tiles(cube.bands().count(), pixels.length),
                        new float[pixels.length],
                        chances,
                        outliers))
            .toList();
    workers.forEach(
        (pixels.length + SITES_PER_SHEET - 1) / SITES_PER_SHEET,
        Sheet::new,
        (sheet, s) -> sheet.bin(levels, s * SITES_PER_SHEET));
    return levels;
  }

  /** The windows around some sites as one picture, parted by columns of NaN. One per thread. */
  private final class Sheet {
    private final int reach = Math.max(1, sides[sides.length - 1] / 2);
    private final int stride = 2 * reach + 2;
    private final int width = stride * SITES_PER_SHEET;
    private final int bands = cube.bands().count();
    private final HotPixels hotPixels = new HotPixels(noise, cube.grid());
    private final float[][][] rows = new float[2 * reach + 1][bands][width];
    private final boolean[][] unusable = new boolean[rows.length][width];
    private final float[][] line = new float[bands][stride];
    private final float[][] columnSums = new float[bands][width];
    private final float[] columnCounts = new float[width];

    void bin(List<Bins> levels, int first) {
      long[] pixels = levels.get(0).pixels();
      int count = Math.min(SITES_PER_SHEET, pixels.length - first);
      for (int r = 0; r < rows.length; r++) {
        Arrays.stream(rows[r]).forEach(band -> Arrays.fill(band, Float.NaN));
        for (int site = 0; site < count; site++) {
          read(pixels[first + site], r, site * stride);
        }
        Kernels.subtractFromRows(noise.offset(), width, rows[r]);
      }
      hotPixels.mark(rows, rows.length, width, unusable);
      Arrays.fill(columnCounts, 0);
      Arrays.stream(columnSums).forEach(sums -> Arrays.fill(sums, 0));
      int summed = 0;
      for (Bins level : levels) {
        for (; summed < level.side(); summed++) {
          addRow(reach + (summed % 2 == 1 ? (summed + 1) / 2 : -summed / 2));
        }
        for (int site = 0; site < count; site++) {
          average(site * stride + reach - (level.side() - 1) / 2, level, first + site);
        }
      }
    }

    private void read(long centre, int r, int at) {
      Grid grid = cube.grid();
      int x = (int) (centre % grid.width());
      long y = centre / grid.width() % grid.height() + r - reach;
      int left = Math.min(reach, x);
      int length = left + 1 + Math.min(reach, grid.width() - 1 - x);
      if (y >= 0 && y < grid.height()) {
        cube.read(centre + (long) (r - reach) * grid.width() - left, length, line);
        for (int band = 0; band < bands; band++) {
          System.arraycopy(line[band], 0, rows[r][band], at + reach - left, length);
        }
      }
    }

    private void addRow(int r) {
      for (int x = 0; x < width; x++) {
        if (unusable[r][x]) {
          for (float[] band : rows[r]) {
            band[x] = 0;
          }
        } else {
          columnCounts[x]++;
        }
      }
      for (int band = 0; band < bands; band++) {
        Kernels.addScaled(1, rows[r][band], width, columnSums[band]);
      }
    }

    private void average(int from, Bins level, int bin) {
      level.counts()[bin] = sum(columnCounts, from, level.side());
      for (int band = 0; band < bands; band++) {
        level
            .means()
            .set(
                band,
                bin,
                sum(columnSums[band], from, level.side()) / Math.max(1, level.counts()[bin]));
      }
    }

    private static float sum(float[] values, int from, int length) {
      float sum = 0;
      for (int x = from; x < from + length; x++) {
        sum += values[x];
      }
      return sum;
    }
  }
}

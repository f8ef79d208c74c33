package nmfunmix.unmix.pool;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import nmfunmix.cube.Cube;
import nmfunmix.cube.Grid;
import nmfunmix.unmix.noise.NoiseModel;

/**
 * Pools boxes whose centres lie on one row, leaving out hot pixels and pixels with a missing
 * sample. It holds a workspace: one per thread.
 */
final class Strip {
  private final Cube cube;
  private final int[] sides;
  private final int reach;
  private final float[] offset;
  private final HotPixels hotPixels;
  private final float[][][] rows;
  private final boolean[][] unusable;
  private final float[][] columnSums;
  private final int[] columnCounts;

  /** Pools boxes of the given sides, which ascend, at centres up to {@code span} apart. */
  Strip(Cube cube, NoiseModel noise, int[] sides, int span) {
    this.cube = cube;
    this.sides = sides;
    int bands = cube.bands().count();
    reach = Math.max(1, sides[sides.length - 1] / 2);
    int length = Math.min(cube.grid().width(), span + 2 * reach + 1);
    offset = new float[bands];
    for (int b = 0; b < bands; b++) {
      offset[b] = (float) noise.offset()[b];
    }
    hotPixels = new HotPixels(noise);
    rows = new float[Math.min(cube.grid().height(), 2 * reach + 1)][bands][length];
    unusable = new boolean[rows.length][length];
    columnSums = new float[bands][length];
    columnCounts = new int[length];
  }

  /**
   * The boxes around each centre, smallest first.
   *
   * @param row counted through all planes
   * @param centres ascending x positions, within the span
   */
  List<List<Box>> pool(long row, int[] centres) {
    Grid grid = cube.grid();
    int y = (int) (row % grid.height());
    int above = Math.min(reach, y);
    int height = above + 1 + Math.min(reach, grid.height() - 1 - y);
    int left = Math.max(0, centres[0] - reach);
    int width = Math.min(grid.width() - 1, centres[centres.length - 1] + reach) - left + 1;
    for (int r = 0; r < height; r++) {
      cube.read((row - above + r) * grid.width() + left, width, rows[r]);
      removeOffset(rows[r], width);
    }
    hotPixels.mark(rows, height, width, unusable);
    List<List<Box>> sites = new ArrayList<>();
    Arrays.stream(centres).forEach(x -> sites.add(new ArrayList<>()));
    Arrays.fill(columnCounts, 0);
    Arrays.stream(columnSums).forEach(sums -> Arrays.fill(sums, 0));
    int summed = 0;
    for (int side : sides) {
      for (; summed < side; summed++) {
        int r = above + (summed % 2 == 1 ? (summed + 1) / 2 : -summed / 2);
        if (r >= 0 && r < height) {
          addRow(r, width);
        }
      }
      for (int i = 0; i < centres.length; i++) {
        int from = centres[i] - left - (side - 1) / 2;
        long pixel = row * grid.width() + centres[i];
        addBox(sites.get(i), pixel, side, Math.max(0, from), Math.min(width, from + side));
      }
    }
    return sites;
  }

  private void removeOffset(float[][] row, int width) {
    for (int b = 0; b < row.length; b++) {
      float[] values = row[b];
      float level = offset[b];
      for (int x = 0; x < width; x++) {
        values[x] -= level;
      }
    }
  }

  private void addRow(int r, int width) {
    for (int x = 0; x < width; x++) {
      if (unusable[r][x]) {
        for (float[] band : rows[r]) {
          band[x] = 0;
        }
      } else {
        columnCounts[x]++;
      }
    }
    for (int b = 0; b < columnSums.length; b++) {
      float[] sums = columnSums[b];
      float[] values = rows[r][b];
      for (int x = 0; x < width; x++) {
        sums[x] += values[x];
      }
    }
  }

  private void addBox(List<Box> site, long pixel, int side, int from, int to) {
    int count = 0;
    for (int x = from; x < to; x++) {
      count += columnCounts[x];
    }
    if (count == 0) {
      return;
    }
    float[] mean = new float[columnSums.length];
    for (int b = 0; b < mean.length; b++) {
      float[] sums = columnSums[b];
      float sum = 0;
      for (int x = from; x < to; x++) {
        sum += sums[x];
      }
      mean[b] = sum / count;
    }
    site.add(new Box(pixel, side, count, mean));
  }
}

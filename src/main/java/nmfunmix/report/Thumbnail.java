package nmfunmix.report;

import java.awt.Color;
import java.awt.image.BufferedImage;
import java.awt.image.DataBuffer;
import java.awt.image.IndexColorModel;
import java.util.stream.IntStream;
import nmfunmix.cube.Cube;
import nmfunmix.cube.Grid;
import nmfunmix.io.image.Palette;
import nmfunmix.linalg.Quantiles;
import nmfunmix.linalg.Tiles;
import nmfunmix.linalg.Vectors;

/**
 * One plane of a cube, shrunk by averaging to a bounded size: the middle slice of the first frame.
 * It is meant for cubes of a few bands, such as abundances and residuals.
 */
final class Thumbnail {
  /**
   * The brightest pixels that are shown at full colour, so that a hot one does not dim the rest.
   */
  private static final double SATURATED = 0.002;

  /** About as many pixels as are sorted to find that level. */
  private static final int SORTED = 4096;

  private static final int FULL = 254;
  private static final int MISSING = 0x404040;

  private final int width;
  private final int height;

  /** [band][pixel]; NaN where no sample was usable. */
  private final float[][] means;

  private final double[] tops;

  /** Reads the plane once. Neither side of the result is longer than {@code side}. */
  Thumbnail(Cube cube, int side) {
    Grid grid = cube.grid();
    int shrink = (Math.max(grid.width(), grid.height()) - 1) / side + 1;
    width = (grid.width() - 1) / shrink + 1;
    height = (grid.height() - 1) / shrink + 1;
    means = new float[cube.bands().count()][width * height];
    float[][] tile = new float[means.length][Tiles.WIDTH];
    for (int row = 0; row < height; row++) {
      average(cube, row, shrink, tile);
    }
    tops = IntStream.range(0, means.length).mapToDouble(this::bright).toArray();
  }

  /** The slice that is shown, from 0. */
  static int slice(Grid grid) {
    return grid.slices() / 2;
  }

  /** The value of a band that is shown at full colour. */
  double top(int band) {
    return tops[band];
  }

  /** The value that is shown at full brightness. */
  private double bright(int band) {
    float[] values = means[band];
    int step = (values.length / SORTED) | 1;
    float most = 0;
    for (float value : values) {
      most = value > most ? value : most;
    }
    double usual =
        Quantiles.of(
            Vectors.of((values.length + step - 1) / step, i -> values[i * step]), 1 - SATURATED);
    // A rare material lies wholly among the brightest pixels, and must not show its noise instead.
    return usual > most / 3 ? usual : most / 3;
  }

  /** One band, from black at 0 to the colour at {@code top}. A palette is quick to encode. */
  BufferedImage band(int band, Color colour, double top) {
    IndexColorModel shades =
        new IndexColorModel(8, FULL + 2, shades(colour), 0, false, -1, DataBuffer.TYPE_BYTE);
    BufferedImage image = new BufferedImage(width, height, BufferedImage.TYPE_BYTE_INDEXED, shades);
    image.getRaster().setDataElements(0, 0, width, height, levels(band, top));
    return image;
  }

  /** All bands added up, each in its {@link Palette} colour. */
  BufferedImage composite() {
    int[] pixels = new int[width * height];
    for (int band = 0; band < means.length; band++) {
      int[] shades = shades(Palette.colour(band));
      byte[] levels = levels(band, tops[band]);
      for (int pixel = 0; pixel < pixels.length; pixel++) {
        int level = levels[pixel] & 0xFF;
        pixels[pixel] = level > FULL ? MISSING : added(pixels[pixel], shades[level]);
      }
    }
    BufferedImage image = new BufferedImage(width, height, BufferedImage.TYPE_INT_RGB);
    image.getRaster().setDataElements(0, 0, width, height, pixels);
    return image;
  }

  private void average(Cube cube, int row, int shrink, float[][] line) {
    Grid grid = cube.grid();
    long plane = (long) slice(grid) * grid.planePixels();
    int[][] counts = new int[means.length][width];
    int run = line[0].length;
    for (long y = (long) row * shrink; y < Math.min(grid.height(), (row + 1L) * shrink); y++) {
      for (long x = 0; x < grid.width(); x += run) {
        int count = (int) Math.min(run, grid.width() - x);
        cube.read(plane + y * grid.width() + x, count, line);
        for (int band = 0; band < means.length; band++) {
          add(line[band], (int) x, count, shrink, means[band], row * width, counts[band]);
        }
      }
    }
    for (int band = 0; band < means.length; band++) {
      for (int column = 0; column < width; column++) {
        means[band][row * width + column] /= (float) counts[band][column];
      }
    }
  }

  private static void add(
      float[] values, int x, int count, int shrink, float[] sums, int at, int[] counts) {
    int column = x / shrink;
    int left = shrink - x % shrink;
    for (int i = 0; i < count; i++) {
      if (Float.isFinite(values[i])) {
        sums[at + column] += values[i];
        counts[column]++;
      }
      if (--left == 0) {
        left = shrink;
        column++;
      }
    }
  }

  /** From 0 to {@link #FULL}, and one more where the pixel is missing. */
  private byte[] levels(int band, double top) {
    float[] values = means[band];
    float gain = top > 0 ? (float) (FULL / top) : 0;
    byte[] levels = new byte[values.length];
    for (int i = 0; i < values.length; i++) {
      int level = Math.max(0, Math.min(FULL, (int) (values[i] * gain + 0.5f)));
      levels[i] = (byte) (Float.isNaN(values[i]) ? FULL + 1 : level);
    }
    return levels;
  }

  private static int[] shades(Color colour) {
    int[] shades = new int[FULL + 2];
    for (int level = 0; level <= FULL; level++) {
      float share = (float) level / FULL;
      shades[level] =
          Math.round(colour.getRed() * share) << 16
              | Math.round(colour.getGreen() * share) << 8
              | Math.round(colour.getBlue() * share);
    }
    shades[FULL + 1] = MISSING;
    return shades;
  }

  private static int added(int a, int b) {
    return Math.min(0xFF0000, (a & 0xFF0000) + (b & 0xFF0000))
        | Math.min(0xFF00, (a & 0xFF00) + (b & 0xFF00))
        | Math.min(0xFF, (a & 0xFF) + (b & 0xFF));
  }
}

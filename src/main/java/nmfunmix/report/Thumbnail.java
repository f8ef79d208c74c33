package nmfunmix.report;

import java.awt.Color;
import java.awt.image.BufferedImage;
import java.util.Arrays;
import java.util.stream.IntStream;
import nmfunmix.cube.Cube;
import nmfunmix.cube.Grid;
import nmfunmix.linalg.Tiles;

/**
 * One plane of a cube, shrunk by averaging to a bounded size: the middle slice of the first frame.
 * It is meant for cubes of a few bands, such as abundances and residuals.
 */
public final class Thumbnail {
  /**
   * The brightest pixels that are shown at full colour, so that a hot one does not dim the rest.
   */
  private static final double SATURATED = 0.002;

  private static final int MISSING = 0x404040;

  private final int width;
  private final int height;

  /** [band][pixel]; NaN where no sample was usable. */
  private final float[][] means;

  private final double[] tops;

  /** Reads the plane once. Neither side of the result is longer than {@code side}. */
  public Thumbnail(Cube cube, int side) {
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

  private double bright(int band) {
    float[] sorted = means[band].clone();
    Arrays.sort(sorted);
    int usable = sorted.length;
    while (usable > 0 && Float.isNaN(sorted[usable - 1])) {
      usable--;
    }
    if (usable == 0) {
      return 0;
    }
    // A rare material lies wholly among the brightest pixels, and must not show its noise instead.
    return Math.max(sorted[(int) ((1 - SATURATED) * usable)], sorted[usable - 1] / 3);
  }

  /** One band, from black at 0 to the colour at {@code top}. */
  BufferedImage band(int band, Color colour, double top) {
    return paint(new int[] {band}, new Color[] {colour}, new double[] {top});
  }

  /** All bands added up, each in its {@link Palette} colour. */
  public BufferedImage composite() {
    int[] bands = IntStream.range(0, means.length).toArray();
    return paint(bands, Arrays.stream(bands).mapToObj(Palette::colour).toArray(Color[]::new), tops);
  }

  private void average(Cube cube, int row, int shrink, float[][] tile) {
    Grid grid = cube.grid();
    long plane = (long) slice(grid) * grid.planePixels();
    double[][] sums = new double[means.length][width];
    long[][] counts = new long[means.length][width];
    for (long y = (long) row * shrink; y < Math.min(grid.height(), (row + 1L) * shrink); y++) {
      for (long x = 0; x < grid.width(); x += Tiles.WIDTH) {
        int count = (int) Math.min(Tiles.WIDTH, grid.width() - x);
        cube.read(plane + y * grid.width() + x, count, tile);
        for (int band = 0; band < means.length; band++) {
          for (int i = 0; i < count; i++) {
            if (Float.isFinite(tile[band][i])) {
              int column = (int) (x + i) / shrink;
              sums[band][column] += tile[band][i];
              counts[band][column]++;
            }
          }
        }
      }
    }
    for (int band = 0; band < means.length; band++) {
      for (int column = 0; column < width; column++) {
        means[band][row * width + column] = (float) (sums[band][column] / counts[band][column]);
      }
    }
  }

  private BufferedImage paint(int[] bands, Color[] colours, double[] full) {
    int[] pixels = new int[width * height];
    for (int pixel = 0; pixel < pixels.length; pixel++) {
      double red = 0;
      double green = 0;
      double blue = 0;
      for (int i = 0; i < bands.length; i++) {
        double level = Math.max(0, means[bands[i]][pixel]) / Math.max(full[i], Float.MIN_VALUE);
        red += Math.min(1, level) * colours[i].getRed();
        green += Math.min(1, level) * colours[i].getGreen();
        blue += Math.min(1, level) * colours[i].getBlue();
      }
      pixels[pixel] = Double.isNaN(red) ? MISSING : clip(red) << 16 | clip(green) << 8 | clip(blue);
    }
    BufferedImage image = new BufferedImage(width, height, BufferedImage.TYPE_INT_RGB);
    image.getRaster().setDataElements(0, 0, width, height, pixels);
    return image;
  }

  private static int clip(double channel) {
    return (int) Math.min(255, Math.round(channel));
  }
}

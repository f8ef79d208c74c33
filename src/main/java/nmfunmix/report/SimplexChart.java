package nmfunmix.report;

import ij.gui.Plot;
import java.util.Arrays;
import java.util.List;
import nmfunmix.io.image.Palette;

/** Pixels as points in a regular polygon that has an endmember at each corner. */
final class SimplexChart {
  private static final int FRAME_HEIGHT = 460;
  private static final double GOLDEN_RATIO = 1.618_034;

  private final Sheet sheet;
  private final List<String> names;

  /** The corners, clockwise, and the first once more. */
  private final double[] cornerX;

  private final double[] cornerY;

  SimplexChart(String title, List<String> names) {
    this.names = names;
    sheet = new Sheet(title);
    int corners = names.size();
    double turn = 2 * Math.PI / corners;
    cornerX = new double[corners + 1];
    cornerY = new double[corners + 1];
    Arrays.setAll(cornerX, k -> -Math.sin(turn * (k + 0.5)));
    Arrays.setAll(cornerY, k -> -Math.cos(turn * (k + 0.5)));
  }

  Plot with(float[][] abundances) {
    int pixels = abundances[0].length;
    double[] x = new double[pixels];
    double[] y = new double[pixels];
    for (int pixel = 0; pixel < pixels; pixel++) {
      double total = 0;
      for (int k = 0; k < abundances.length; k++) {
        total += abundances[k][pixel];
        x[pixel] += abundances[k][pixel] * cornerX[k];
        y[pixel] += abundances[k][pixel] * cornerY[k];
      }
      x[pixel] = total > 0 ? x[pixel] / total : Double.NaN;
      // Two endmembers span a line, on which the points would hide each other.
      y[pixel] = names.size() > 2 ? y[pixel] / total : -0.5 * (pixel * GOLDEN_RATIO % 1);
    }
    sheet.add("", Palette.pale(Sheet.INK, 0.6), "dot", 2, x, y);
    sheet.add("", Sheet.INK, "line", 1, cornerX, cornerY);
    double lowest = Arrays.stream(cornerY).min().orElseThrow();
    double highest = Arrays.stream(cornerY).max().orElseThrow();
    double middle = (lowest + highest) / 2;
    double half = Math.max(0.7, (highest - lowest) / 2) + 0.3;
    double halfWidth = half * Sheet.WIDTH / FRAME_HEIGHT;
    for (int k = 0; k < names.size(); k++) {
      mark(k, 2 * half / FRAME_HEIGHT);
    }
    sheet.plot.setFrameSize(Sheet.WIDTH, FRAME_HEIGHT);
    sheet.plot.setLimits(-halfWidth, halfWidth, middle - half, middle + half);
    return sheet.plot;
  }

  private void mark(int k, double perPixel) {
    double x = cornerX[k];
    double y = cornerY[k];
    sheet.add("", Palette.colour(k), "circle", 5, new double[] {x}, new double[] {y});
    String name = Sheet.shortened(names.get(k), 20);
    double outwards = Math.abs(y) < 0.8 ? x * name.length() * Sheet.LETTER / 3 : 0;
    double upwards = y < -0.01 ? -27 : 12;
    sheet.text(name, Palette.colour(k), x + outwards * perPixel, y + upwards * perPixel);
  }
}

package nmfunmix.report;

import ij.gui.Plot;
import java.awt.Color;
import java.util.Arrays;
import java.util.List;
import java.util.stream.IntStream;
import nmfunmix.io.image.Palette;

/** A tree with its root on the left and one row for each leaf, so that long labels fit. */
final class TreeChart {
  private static final int ROW = 38;
  private static final int LONGEST_LABEL = 28;

  private final Sheet sheet;
  private final int[] parents;
  private final List<String> labels;

  /** Where each node lies, in pixels, rightwards and upwards. */
  private final double[] x;

  private final double[] y;
  private int leaves;

  TreeChart(String title, int[] parents, List<String> labels) {
    this.parents = parents;
    this.labels = labels.stream().map(label -> Sheet.shortened(label, LONGEST_LABEL)).toList();
    sheet = new Sheet(title);
    x = new double[parents.length];
    y = new double[parents.length];
  }

  Plot plot() {
    for (int root : children(-1)) {
      place(root, 0);
    }
    for (int node = 0; node < parents.length; node++) {
      link(node);
    }
    int leaf = 0;
    for (int node = 0; node < parents.length; node++) {
      Color colour = children(node).length == 0 ? Palette.colour(leaf++) : Sheet.INK;
      sheet.add("", colour, "circle", 3, new double[] {x[node]}, new double[] {y[node]});
      sheet.text(labels.get(node), colour, x[node] - length(node) / 2, y[node] + 3);
    }
    int width = (int) Math.max(320, Arrays.stream(x).max().orElse(0) + 40);
    int height = Math.max(160, (leaves + 1) * ROW);
    sheet.plot.setFrameSize(width, height);
    sheet.plot.setLimits(-15, width - 15, -height, 0);
    return sheet.plot;
  }

  private void place(int node, double from) {
    x[node] = from + length(node);
    int[] children = children(node);
    for (int child : children) {
      place(child, x[node]);
    }
    y[node] =
        children.length == 0
            ? -ROW * ++leaves
            : (y[children[0]] + y[children[children.length - 1]]) / 2;
  }

  private void link(int node) {
    double from = x[node] - length(node);
    double parentY = parents[node] < 0 ? y[node] : y[parents[node]];
    sheet.add(
        "",
        Sheet.FAINT,
        "line",
        1,
        new double[] {from, from, x[node]},
        new double[] {parentY, y[node], y[node]});
  }

  /** The branch that leads to a node is as long as the label that stands on it. */
  private double length(int node) {
    return 24 + labels.get(node).length() * Sheet.LETTER;
  }

  private int[] children(int node) {
    return IntStream.range(0, parents.length).filter(i -> parents[i] == node).toArray();
  }
}

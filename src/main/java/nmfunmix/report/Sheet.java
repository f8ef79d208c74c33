package nmfunmix.report;

import ij.gui.Plot;
import java.awt.Color;
import java.awt.Font;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Comparator;
import java.util.DoubleSummaryStatistics;
import java.util.List;
import java.util.stream.IntStream;
import nmfunmix.io.image.Palette;

/** A plot being drawn in the house style, whose limits leave its legend clear of the curves. */
final class Sheet {
  static final int WIDTH = 640;
  static final int HEIGHT = 340;
  static final Color INK = new Color(0x30343B);
  static final Color FAINT = new Color(0x9AA0AA);

  /** Sizes in pixels of the 12-point text, a little on the wide side. */
  static final double LETTER = 7.2;

  private static final double LINE = 15.5;
  private static final int LEGEND_ROWS = 20;
  private static final int LONGEST_LABEL = 36;
  private static final int FEW_POINTS = 16;

  private record Trace(double[] x, double[] y) {}

  final Plot plot;
  private final List<Trace> traces = new ArrayList<>();
  private final List<String> labels = new ArrayList<>();

  /** Axes with ticks and numbers. */
  Sheet(String title, String xLabel, String yLabel) {
    this(title, xLabel, yLabel, Plot.X_NUMBERS | Plot.Y_NUMBERS | Plot.X_TICKS | Plot.Y_TICKS);
  }

  /**
   * A bare frame. ImageJ writes its limits beside it unless it has ticks, so they have no length.
   */
  Sheet(String title) {
    this(title, "", "", Plot.X_TICKS | Plot.Y_TICKS);
    plot.setTickLength(0);
  }

  private Sheet(String title, String xLabel, String yLabel, int flags) {
    plot = new Plot(title, xLabel, yLabel, flags);
    plot.setFrameSize(WIDTH, HEIGHT);
    plot.setFont(new Font(Font.SANS_SERIF, Font.PLAIN, 12));
    plot.setAxisLabelFont(Font.PLAIN, 13);
    plot.setTickLength(4);
  }

  /** A line through the points in the order of x, with dots if they are few. */
  void curve(String label, Color colour, double[] x, double[] y) {
    wholeTicks(x);
    int[] order = ascending(x);
    String shape = x.length <= FEW_POINTS ? "connected circle" : "line";
    add(label, colour, shape, 2, pick(x, order), pick(y, order));
  }

  /** Keeps ticks from falling between a few things that are counted. */
  void wholeTicks(double[] x) {
    if (x.length <= FEW_POINTS && IntStream.range(0, x.length).allMatch(i -> x[i] == i + 1)) {
      plot.setOptions("xinterval=1");
    }
  }

  /** Adds data in one of ImageJ's shapes. An empty label keeps it out of the legend. */
  void add(String label, Color colour, String shape, float lineWidth, double[] x, double[] y) {
    plot.setColor(colour, colour);
    plot.setLineWidth(lineWidth);
    plot.add(shape, x, y);
    // The frame is drawn with the width that was set last.
    plot.setLineWidth(1);
    traces.add(new Trace(x, y));
    if (!label.isEmpty() && labels.size() < LEGEND_ROWS) {
      labels.add(shortened(label, LONGEST_LABEL));
      plot.setLabel(-1, labels.get(labels.size() - 1));
    }
  }

  /** Shades y ± halfWidth. ImageJ fills no polygons, so it is a row of bars a pixel wide. */
  void shade(Color colour, double[] x, double[] y, double[] halfWidth) {
    int[] order = ascending(x);
    double span = x[order[order.length - 1]] - x[order[0]];
    ArrayList<float[]> bars = new ArrayList<>();
    for (int i = 1; i < order.length; i++) {
      int a = order[i - 1];
      int b = order[i];
      int steps = (int) Math.ceil(WIDTH * (x[b] - x[a]) / span);
      for (int step = 0; step < steps && Double.isFinite(y[a] + y[b]); step++) {
        double t = (step + 0.5) / steps;
        double middle = y[a] + t * (y[b] - y[a]);
        double reach = halfWidth[a] + t * (halfWidth[b] - halfWidth[a]);
        bars.add(
            new float[] {
              (float) (x[a] + (x[b] - x[a]) * step / steps),
              (float) (middle + reach),
              (float) (x[a] + (x[b] - x[a]) * (step + 1) / steps),
              (float) Math.max(0, middle - reach)
            });
      }
    }
    Color pale = Palette.pale(colour, 0.25);
    plot.setColor(pale, pale);
    plot.setLineWidth(1);
    plot.drawShapes("rectangles", bars);
    double[] upper = new double[y.length];
    Arrays.setAll(upper, i -> Math.min(y[i] + halfWidth[i], 1.5 * y[i]));
    traces.add(new Trace(pick(x, order), pick(upper, order)));
  }

  /** Writes centred text whose foot is at a point of the data. */
  void text(String text, Color colour, double x, double y) {
    plot.setColor(colour);
    plot.setJustification(Plot.CENTER);
    plot.addText(text, x, y);
  }

  /** Sets limits that hold zero and all the data, and places the legend. */
  Plot finish() {
    DoubleSummaryStatistics xs = range(traces.stream().map(Trace::x).toList());
    DoubleSummaryStatistics ys = range(traces.stream().map(Trace::y).toList());
    double margin = xs.getMax() > xs.getMin() ? 0.015 * (xs.getMax() - xs.getMin()) : 1;
    double left = xs.getMin() - margin;
    double across = xs.getMax() + margin - left;
    double floor = Math.min(0, ys.getMin());
    double tall = ys.getMax() > floor ? 1.05 * (ys.getMax() - floor) : 1;
    int letters = labels.stream().mapToInt(String::length).max().orElse(0);
    double wide = (letters * LETTER + 52) / WIDTH;
    double clear = 1 - (labels.size() * LINE + 22) / HEIGHT;
    double underLeft = (highest(left, left + wide * across) - floor) / clear;
    double underRight = (highest(left + (1 - wide) * across, left + across) - floor) / clear;
    boolean onLeft = underRight > tall && underLeft < underRight;
    double needed = onLeft ? underLeft : underRight;
    if (clear > 0.4 && needed < 1.45 * tall) {
      tall = Math.max(tall, needed);
    } else {
      onLeft = false;
      across /= 1 - wide;
    }
    plot.setLimits(left, left + across, floor - 0.015 * tall, floor + tall);
    return withLegend(onLeft ? Plot.TOP_LEFT : Plot.TOP_RIGHT);
  }

  Plot withLegend(int corner) {
    plot.setColor(Palette.pale(FAINT, 0.5));
    plot.setLineWidth(1);
    plot.setLegend(null, corner);
    return plot;
  }

  static String shortened(String text, int letters) {
    String line = text.replaceAll("\\s+", " ");
    return line.length() <= letters ? line : line.substring(0, letters - 1) + "…";
  }

  /** The range of the finite values; just 0 if there are none. */
  static DoubleSummaryStatistics range(List<double[]> arrays) {
    DoubleSummaryStatistics range =
        arrays.stream()
            .flatMapToDouble(Arrays::stream)
            .filter(Double::isFinite)
            .summaryStatistics();
    if (range.getCount() == 0) {
      range.accept(0);
    }
    return range;
  }

  /** The highest end of any line that reaches between two values of x. */
  private double highest(double from, double to) {
    double top = 0;
    for (Trace trace : traces) {
      int last = trace.x.length - 1;
      for (int i = 0; i <= last; i++) {
        boolean near = trace.x[Math.min(last, i + 1)] >= from && trace.x[Math.max(0, i - 1)] <= to;
        if (near && trace.y[i] > top) {
          top = trace.y[i];
        }
      }
    }
    return top;
  }

  private static int[] ascending(double[] x) {
    return IntStream.range(0, x.length)
        .boxed()
        .sorted(Comparator.comparingDouble(i -> x[i]))
        .mapToInt(i -> i)
        .toArray();
  }

  private static double[] pick(double[] values, int[] order) {
    return Arrays.stream(order).mapToDouble(i -> values[i]).toArray();
  }
}

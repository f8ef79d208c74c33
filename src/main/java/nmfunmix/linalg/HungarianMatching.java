package nmfunmix.linalg;

import java.util.Arrays;

/**
 * The one-to-one pairing of rows with columns at the least total cost, by the Hungarian method with
 * shortest augmenting paths. It takes rows² × columns steps.
 */
public final class HungarianMatching {
  private final double[][] cost;
  private final double[] rowPrice;
  private final double[] columnPrice;

  /** The row that holds each column, or -1. One extra column holds the row being placed. */
  private final int[] holder;

  private HungarianMatching(double[][] cost, int columns) {
    this.cost = cost;
    rowPrice = new double[cost.length];
    columnPrice = new double[columns + 1];
    holder = new int[columns + 1];
    Arrays.fill(holder, -1);
  }

  /**
   * The column of each row; -1 for the rows left over when there are more rows than columns.
   *
   * @param cost [row][column], all finite
   */
  public static int[] cheapest(double[][] cost) {
    if (!Arrays.stream(cost).flatMapToDouble(Arrays::stream).allMatch(Double::isFinite)) {
      throw new IllegalArgumentException("A cost is not finite");
    }
    int rows = cost.length;
    int columns = rows == 0 ? 0 : cost[0].length;
    // Columns that cost nothing take the rows left over.
    int padded = Math.max(rows, columns);
    HungarianMatching assignment =
        new HungarianMatching(
            Arrays.stream(cost).map(row -> Arrays.copyOf(row, padded)).toArray(double[][]::new),
            padded);
    for (int row = 0; row < rows; row++) {
      assignment.place(row);
    }
    int[] columnOf = new int[rows];
    Arrays.fill(columnOf, -1);
    for (int column = 0; column < columns; column++) {
      if (assignment.holder[column] >= 0) {
        columnOf[assignment.holder[column]] = column;
      }
    }
    return columnOf;
  }

  private void place(int row) {
    int start = holder.length - 1;
    double[] slack = new double[start + 1];
    Arrays.fill(slack, Double.POSITIVE_INFINITY);
    int[] cameFrom = new int[start];
    boolean[] reached = new boolean[start + 1];
    holder[start] = row;
    int column = start;
    while (holder[column] >= 0) {
      reached[column] = true;
      column = nearest(column, slack, cameFrom, reached);
      reprice(slack[column], slack, reached);
    }
    for (; column != start; column = cameFrom[column]) {
      holder[column] = holder[cameFrom[column]];
    }
  }

  private int nearest(int from, double[] slack, int[] cameFrom, boolean[] reached) {
    int row = holder[from];
    int nearest = -1;
    for (int column = 0; column < cameFrom.length; column++) {
      if (reached[column]) {
        continue;
      }
      double reduced = cost[row][column] - rowPrice[row] - columnPrice[column];
      if (reduced < slack[column]) {
        slack[column] = reduced;
        cameFrom[column] = from;
      }
      if (nearest < 0 || slack[column] < slack[nearest]) {
        nearest = column;
      }
    }
    return nearest;
  }

  private void reprice(double step, double[] slack, boolean[] reached) {
    for (int column = 0; column < holder.length; column++) {
      if (reached[column]) {
        rowPrice[holder[column]] += step;
        columnPrice[column] -= step;
      } else {
        slack[column] -= step;
      }
    }
  }
}

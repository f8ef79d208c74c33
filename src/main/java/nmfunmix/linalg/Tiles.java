package nmfunmix.linalg;

import java.util.Arrays;
import java.util.List;
import org.ejml.data.DMatrixRMaj;

/**
 * A wide float matrix cut into tiles of {@link #WIDTH} columns. A tile holds one array per row, so
 * that inner loops run along columns with the same index in every array, which the JIT vectorises.
 * The last tile is padded with zeros.
 */
public final class Tiles {
  /** Columns in a tile. */
  public static final int WIDTH = 512;

  private final int rows;
  private final int columns;
  private final float[][][] tiles;

  /** A matrix of zeros. */
  public Tiles(int rows, int columns) {
    this(rows, columns, new float[(columns + WIDTH - 1) / WIDTH][rows][WIDTH]);
  }

  private Tiles(int rows, int columns, float[][][] tiles) {
    this.rows = rows;
    this.columns = columns;
    this.tiles = tiles;
  }

  /** One tile of zeros with this many rows. */
  public static float[][] workspace(int rows) {
    return new float[rows][WIDTH];
  }

  /** The matrix, rounded to floats. */
  public static Tiles of(DMatrixRMaj matrix) {
    Tiles tiles = new Tiles(matrix.numRows, matrix.numCols);
    tiles.setTo(matrix);
    return tiles;
  }

  /**
   * The columns of several matrices with the same rows, of which there is at least one, in order.
   */
  public static Tiles join(List<Tiles> parts) {
    Tiles joined = new Tiles(parts.get(0).rows, parts.stream().mapToInt(Tiles::columns).sum());
    int at = 0;
    for (Tiles part : parts) {
      for (int done = 0, run; done < part.columns; done += run, at += run) {
        run = Math.min(part.columns - done, WIDTH - Math.max(done % WIDTH, at % WIDTH));
        for (int row = 0; row < joined.rows; row++) {
          System.arraycopy(
              part.tiles[done / WIDTH][row],
              done % WIDTH,
              joined.tiles[at / WIDTH][row],
              at % WIDTH,
              run);
        }
      }
    }
    return joined;
  }

  public int rows() {
    return rows;
  }

  public int columns() {
    return columns;
  }

  /** The number of tiles. */
  public int count() {
    return tiles.length;
  }

  /** Tile {@code t} itself, not a copy, as [row][column]. */
  public float[][] tile(int t) {
    return tiles[t];
  }

  /** The columns of tile {@code t} that are not padding. */
  public int width(int t) {
    return Math.min(WIDTH, columns - t * WIDTH);
  }

  public float get(int row, int column) {
    return tiles[column / WIDTH][row][column % WIDTH];
  }

  public void set(int row, int column, float value) {
    tiles[column / WIDTH][row][column % WIDTH] = value;
  }

  /** Takes the values of a matrix of the same shape. */
  public void setTo(DMatrixRMaj matrix) {
    for (int row = 0; row < rows; row++) {
      for (int column = 0; column < columns; column++) {
        set(row, column, (float) matrix.unsafe_get(row, column));
      }
    }
  }

  /** Takes the values of a matrix of the same shape. */
  public void setTo(Tiles other) {
    for (int t = 0; t < tiles.length; t++) {
      for (int row = 0; row < rows; row++) {
        System.arraycopy(other.tiles[t][row], 0, tiles[t][row], 0, WIDTH);
      }
    }
  }

  public void setRow(int row, double[] values) {
    for (int column = 0; column < columns; column++) {
      set(row, column, (float) values[column]);
    }
  }

  public void setColumn(int column, double[] values) {
    for (int row = 0; row < rows; row++) {
      set(row, column, (float) values[row]);
    }
  }

  public Tiles copy() {
    Tiles copy = new Tiles(rows, columns);
    copy.setTo(this);
    return copy;
  }

  /** The first {@code count} rows themselves, not a copy. */
  public Tiles firstRows(int count) {
    float[][][] view = new float[tiles.length][][];
    for (int t = 0; t < tiles.length; t++) {
      view[t] = Arrays.copyOf(tiles[t], count);
    }
    return new Tiles(count, columns, view);
  }

  /** Multiplies each row by its own factor, in place. */
  public void scaleRows(double[] factors) {
    for (float[][] tile : tiles) {
      for (int row = 0; row < rows; row++) {
        Kernels.scale((float) factors[row], tile[row], WIDTH, tile[row]);
      }
    }
  }

  /** Multiplies each column by its own factor, in place. */
  public void scaleColumns(float[] factors) {
    for (int t = 0; t < tiles.length; t++) {
      float[] part = Arrays.copyOfRange(factors, t * WIDTH, t * WIDTH + width(t));
      for (float[] row : tiles[t]) {
        Kernels.times(row, part, part.length, row);
      }
    }
  }

  /** The sum of each column. */
  public float[] columnSums() {
    Tiles sums = new Tiles(1, columns);
    float[] ones = Vectors.floats(Vectors.filled(rows, 1));
    for (int t = 0; t < tiles.length; t++) {
      Kernels.addCombination(ones, tiles[t], width(t), sums.tiles[t][0]);
    }
    return sums.row(0);
  }

  /** A copy of one row. */
  public float[] row(int row) {
    float[] values = new float[columns];
    for (int t = 0; t < tiles.length; t++) {
      System.arraycopy(tiles[t][row], 0, values, t * WIDTH, width(t));
    }
    return values;
  }

  /** A copy of one column. */
  public double[] column(int column) {
    double[] values = new double[rows];
    for (int row = 0; row < rows; row++) {
      values[row] = get(row, column);
    }
    return values;
  }

  /** A copy of the chosen columns, in the order given. */
  public Tiles select(int[] chosen) {
    Tiles selection = new Tiles(rows, chosen.length);
    for (int j = 0; j < chosen.length; j++) {
      float[][] from = tiles[chosen[j] / WIDTH];
      float[][] to = selection.tiles[j / WIDTH];
      for (int row = 0; row < rows; row++) {
        to[row][j % WIDTH] = from[row][chosen[j] % WIDTH];
      }
    }
    return selection;
  }

  /** A copy in doubles. */
  public DMatrixRMaj toMatrix() {
    DMatrixRMaj matrix = new DMatrixRMaj(rows, columns);
    for (int row = 0; row < rows; row++) {
      for (int column = 0; column < columns; column++) {
        matrix.unsafe_set(row, column, get(row, column));
      }
    }
    return matrix;
  }

  /** Subtracts a matrix of the same shape, in place. */
  public void subtract(Tiles other) {
    for (int t = 0; t < tiles.length; t++) {
      for (int row = 0; row < rows; row++) {
        Kernels.addScaled(-1, other.tiles[t][row], WIDTH, tiles[t][row]);
      }
    }
  }
}

package nmfunmix.linalg;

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
    this.rows = rows;
    this.columns = columns;
    tiles = new float[(columns + WIDTH - 1) / WIDTH][rows][WIDTH];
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
}

package nmfunmix.cube;

/** Which parts of an image are the samples that a model explains, and which are their bands. */
public enum Layout {
  /** Each pixel is a sample, along the band axis. */
  PIXELS,
  /** Each slice of the band axis is a sample, such as a face or a time point. */
  SLICES,
  /** The picture itself is the matrix, and its rows are the bands. */
  ROWS,
  /** The picture itself is the matrix, and its columns are the bands. */
  COLUMNS;

  /** Whether the picture itself is the matrix. */
  public boolean isMatrix() {
    return this == ROWS || this == COLUMNS;
  }
}

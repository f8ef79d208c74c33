package nmfunmix.cube;

/**
 * An image as bands × pixels. Pixels are numbered along x, then y, then slice, then frame. Values
 * are calibrated, and NaN marks a sample that is missing or left out.
 */
public interface Cube extends AutoCloseable {
  Grid grid();

  Bands bands();

  /**
   * Copies {@code count} pixels from pixel {@code first} on to the start of {@code into[band]}.
   * Several threads may read at once.
   */
  void read(long first, int count, float[][] into);

  /** Frees any file behind the cube. A view leaves the cube that it looks at open. */
  @Override
  default void close() {}
}

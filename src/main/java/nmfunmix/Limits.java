package nmfunmix;

/** The sizes past which a job is refused at once. Each is well above what instruments record. */
public final class Limits {
  /** Bands in a cube. Learning keeps a bounded sample, which must still hold enough pixels. */
  public static final int BANDS = 20_000;

  /** Components. The work per pixel grows with the cube of the rank. */
  public static final int RANK = 100;

  /** Pixels in one plane: the length of a Java array, which is how ImageJ holds a plane. */
  public static final long PLANE_PIXELS = Integer.MAX_VALUE - 8;

  /** Pixels in a cube, over all its slices and frames. */
  public static final long PIXELS = 100_000_000_000L;

  private Limits() {}

  /** Refuses a number of components out of range. */
  public static void requireRank(int rank) {
    if (rank < 1 || rank > RANK) {
      throw new UsageException(
          "The rank cannot be " + rank + ": give 1 to " + RANK + " components.");
    }
  }
}

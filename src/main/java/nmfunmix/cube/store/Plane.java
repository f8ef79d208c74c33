package nmfunmix.cube.store;

/** One band of one slice, with its pixels numbered along x, then y. Safe on several threads. */
@FunctionalInterface
public interface Plane {
  /**
   * Copies {@code count} pixels from pixel {@code first} on to {@code into}, from {@code at} on.
   */
  void read(int first, int count, float[] into, int at);

  /** A view of an array. */
  static Plane of(float[] pixels) {
    return (first, count, into, at) -> System.arraycopy(pixels, first, into, at, count);
  }

  /** This plane with NaN in place of a file's no-data value. */
  default Plane without(float noData) {
    return (first, count, into, at) -> {
      read(first, count, into, at);
      for (int i = at; i < at + count; i++) {
        if (into[i] == noData) {
          into[i] = Float.NaN;
        }
      }
    };
  }

  /** This plane with each value replaced by its entry in a calibration table. */
  default Plane through(float[] table) {
    return (first, count, into, at) -> {
      read(first, count, into, at);
      for (int i = at; i < at + count; i++) {
        into[i] = table[(int) into[i]];
      }
    };
  }
}

package nmfunmix.io.image.array;

import java.util.Arrays;
import java.util.stream.Collectors;
import nmfunmix.cube.Axis;
import nmfunmix.cube.Shape;
import nmfunmix.cube.store.Unreadable;

/** Which dimensions of a bare array are its bands, rows and columns. Steps count samples. */
record ArrayLayout(Shape shape, long bandStep, long rowStep, long columnStep) {
  /**
   * An array of two dimensions is one plane. Of three, the bands are the last on axis C, and the
   * first on Z or T.
   *
   * @param firstFastest whether the first index changes fastest, as in MATLAB and Fortran
   */
  static ArrayLayout of(long[] declared, boolean firstFastest, Axis axis) {
    long[] n =
        declared.length > 3 ? Arrays.stream(declared).filter(s -> s != 1).toArray() : declared;
    if (n.length < 2 || n.length > 3) {
      throw new Unreadable("its array has " + n.length + " dimensions; save one with 2 or 3");
    }
    long third = n.length == 3 ? n[2] : 1;
    long[] steps =
        firstFastest ? new long[] {1, n[0], n[0] * n[1]} : new long[] {n[1] * third, third, 1};
    return n.length == 3 && (axis == Axis.AUTO ? bandsComeFirst(n) : axis != Axis.C)
        ? new ArrayLayout(Shape.of(third, n[1], n[0], 1, 1), steps[0], steps[1], steps[2])
        : new ArrayLayout(Shape.of(n[1], n[0], third, 1, 1), steps[2], steps[0], steps[1]);
  }

  /**
   * Python has both habits. The image is the pair of dimensions that is square, or else the pair
   * beside an end that is far shorter than both.
   */
  private static boolean bandsComeFirst(long[] n) {
    if ((n[0] == n[1]) != (n[1] == n[2])) {
      return n[1] == n[2];
    }
    if (2 * n[2] <= Math.min(n[0], n[1])) {
      return false;
    }
    // Many bands make a last dimension long, so this way round takes more evidence.
    if (4 * n[0] <= Math.min(n[1], n[2]) && Math.max(n[1], n[2]) < 2 * Math.min(n[1], n[2])) {
      return true;
    }
    throw new Unreadable(
        "its array is "
            + Arrays.stream(n).mapToObj(Long::toString).collect(Collectors.joining(" x "))
            + "; set the axis option to c if the bands come last, or to z if they come first");
  }
}

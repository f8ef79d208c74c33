package nmfunmix.linalg;

/** The set of nonnegative vectors with a given sum. */
public final class SimplexProjection {
  private SimplexProjection() {}

  /** Replaces {@code v} by the nearest nonnegative vector that sums to {@code total} &gt; 0. */
  public static void project(double[] v, double total) {
    // The answer is max(0, v − shift). Newton's method from below finds the shift exactly.
    double shift = Double.NEGATIVE_INFINITY;
    while (true) {
      double sum = 0;
      int above = 0;
      for (double value : v) {
        if (value > shift) {
          sum += value;
          above++;
        }
      }
      double next = (sum - total) / above;
      if (!(next > shift)) {
        break;
      }
      shift = next;
    }
    for (int i = 0; i < v.length; i++) {
      v[i] = Math.max(0, v[i] - shift);
    }
  }
}

package nmfunmix.linalg;

import java.util.Arrays;

/** Order statistics. NaN values are left out, and no argument is changed. */
public final class Quantiles {
  private Quantiles() {}

  /**
   * The greatest value that at most {@code share} of the others lie below; NaN if there is none.
   */
  public static double of(double[] values, double share) {
    double[] sorted = values.clone();
    Arrays.sort(sorted);
    int count = sorted.length;
    while (count > 0 && Double.isNaN(sorted[count - 1])) {
      count--;
    }
    return count == 0 ? Double.NaN : sorted[(int) (share * (count - 1))];
  }

  public static double of(float[] values, double share) {
    return of(Vectors.of(values), share);
  }

  /** Of two middle values the lower, so that a spike never wins a tie. */
  public static double median(double[] values) {
    return of(values, 0.5);
  }
}

package nmfunmix.linalg;

import java.util.Comparator;
import java.util.stream.IntStream;

/** Finds the largest values. Of equal ones, the first wins. */
public final class Ranking {
  private Ranking() {}

  /** The index of the largest value. */
  public static int largest(float[] values) {
    int best = 0;
    for (int i = 1; i < values.length; i++) {
      if (values[i] > values[best]) {
        best = i;
      }
    }
    return best;
  }

  /** The indices of the {@code count} largest values (or all), largest first. For a small count. */
  public static int[] largest(float[] values, int count) {
    int[] best = new int[Math.min(count, values.length)];
    int size = 0;
    for (int i = 0; i < values.length && best.length > 0; i++) {
      if (size < best.length || values[i] > values[best[size - 1]]) {
        size = Math.min(size + 1, best.length);
        int at = size - 1;
        for (; at > 0 && values[i] > values[best[at - 1]]; at--) {
          best[at] = best[at - 1];
        }
        best[at] = i;
      }
    }
    return best;
  }

  /** The index of the largest value. */
  public static int largest(double[] values) {
    int best = 0;
    for (int i = 1; i < values.length; i++) {
      best = values[i] > values[best] ? i : best;
    }
    return best;
  }

  /** All the indices, from that of the smallest value to that of the largest. */
  public static int[] ascending(double[] values) {
    return IntStream.range(0, values.length)
        .boxed()
        .sorted(Comparator.comparingDouble(i -> values[i]))
        .mapToInt(i -> i)
        .toArray();
  }
}

package nmfunmix.factor.shaped;

/** The set of nonnegative vectors that rise to one peak and then fall. */
final class Unimodal {
  private Unimodal() {}

  /**
   * Writes the nearest such vector, exactly and in linear time. One pass of pooling adjacent
   * violators gives the best rising fit to every prefix, one more the best falling fit to every
   * suffix, and the peak lies where the two together fit best.
   */
  static void project(double[] x, double[] out) {
    int n = x.length;
    Rising left = new Rising(x, false);
    Rising right = new Rising(x, true);
    int best = 0;
    for (int split = 1; split <= n; split++) {
      if (left.gain[split] + right.gain[n - split] > left.gain[best] + right.gain[n - best]) {
        best = split;
      }
    }
    left.write(best, out);
    right.write(n - best, out);
  }

  /** The best rising nonnegative fit to each prefix of x, or of x read backwards. */
  private static final class Rising {
    /** For each length: how far the fit lowers the squared error, against a fit of zeros. */
    final double[] gain;

    /** For each length: where the fit's last level starts, and how high it is. */
    private final int[] start;

    private final double[] level;
    private final boolean backwards;

    Rising(double[] x, boolean backwards) {
      this.backwards = backwards;
      int n = x.length;
      gain = new double[n + 1];
      start = new int[n + 1];
      level = new double[n + 1];
      for (int end = 1; end <= n; end++) {
        int from = end - 1;
        double sum = x[index(from, n)];
        while (from > 0 && level[from] * (end - from) >= sum) {
          sum += level[from] * (from - start[from]);
          from = start[from];
        }
        start[end] = from;
        level[end] = sum / (end - from);
        gain[end] = gain[from] + Math.max(0, level[end]) * sum;
      }
    }

    void write(int length, double[] out) {
      for (int end = length; end > 0; end = start[end]) {
        for (int i = start[end]; i < end; i++) {
          out[index(i, out.length)] = Math.max(0, level[end]);
        }
      }
    }

    private int index(int i, int n) {
      return backwards ? n - 1 - i : i;
    }
  }
}

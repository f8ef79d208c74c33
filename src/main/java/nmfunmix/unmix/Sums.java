package nmfunmix.unmix;

import java.util.Arrays;

/** Spectra scaled by their sums. */
public final class Sums {
  private static final double ROUNDING = 1e-12;

  private Sums() {}

  /** The spectrum scaled to sum to 1. One that already does is returned to the last bit. */
  public static double[] toOne(double[] spectrum) {
    double sum = of(spectrum);
    return Math.abs(sum - 1) < ROUNDING ? spectrum : times(spectrum, 1 / sum);
  }

  static double of(double[] spectrum) {
    return Arrays.stream(spectrum).sum();
  }

  static double[] times(double[] spectrum, double factor) {
    return Arrays.stream(spectrum).map(value -> value * factor).toArray();
  }
}

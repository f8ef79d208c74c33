package nmfunmix.linalg;

import java.util.Arrays;

/** The tail of the standard normal distribution, from a table. */
public final class NormalTail {
  /** The table runs between these arguments, in this many steps to a deviation. */
  public static final double LOWEST = -8;

  public static final double HIGHEST = 5;
  private static final int STEPS = 64;
  private static final double[] RATIO = new double[(int) ((HIGHEST - LOWEST) * STEPS) + 2];
  private static final double[] LOG_CDF = new double[RATIO.length];

  static {
    // R′ = 1 + u R, whose derivatives follow from R⁽ⁿ⁺¹⁾ = u R⁽ⁿ⁾ + n R⁽ⁿ⁻¹⁾. The start is its
    // continued fraction, and errors die out for u < 0.
    RATIO[0] = -1 / (LOWEST + 1 / (LOWEST + 2 / (LOWEST + 3 / (LOWEST + 4 / LOWEST))));
    double d = 1.0 / STEPS;
    for (int i = 1; i < RATIO.length; i++) {
      double u = LOWEST + (i - 1) * d;
      double r = RATIO[i - 1];
      double r1 = 1 + u * r;
      double r2 = u * r1 + r;
      double r3 = u * r2 + 2 * r1;
      RATIO[i] = r + d * (r1 + d / 2 * (r2 + d / 3 * (r3 + d / 4 * (u * r3 + 3 * r2))));
    }
    Arrays.setAll(
        LOG_CDF,
        i -> StrictMath.log(RATIO[i] / Math.sqrt(2 * Math.PI)) - Math.pow(LOWEST + i * d, 2) / 2);
  }

  private NormalTail() {}

  /** R(u) = Φ(u) / φ(u), Mills's ratio at −u, for u within the table. */
  public static double ratio(double u) {
    return lookUp(RATIO, u);
  }

  /** log Φ(u), with u held within the table. */
  public static double logCdf(double u) {
    return u >= HIGHEST ? 0 : lookUp(LOG_CDF, Math.max(LOWEST, u));
  }

  private static double lookUp(double[] table, double u) {
    double position = (u - LOWEST) * STEPS;
    int i = (int) position;
    return table[i] + (position - i) * (table[i + 1] - table[i]);
  }
}

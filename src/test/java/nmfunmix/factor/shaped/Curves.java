package nmfunmix.factor.shaped;

/** Measures of a curve's shape. */
public final class Curves {
  private Curves() {}

  /** How often the curve, starting from zero, turns upwards. */
  public static int peaks(double[] x) {
    int peaks = 0;
    boolean rising = false;
    for (int i = 0; i < x.length; i++) {
      double step = x[i] - (i == 0 ? 0 : x[i - 1]);
      peaks += step > 0 && !rising ? 1 : 0;
      rising = step == 0 ? rising : step > 0;
    }
    return peaks;
  }
}

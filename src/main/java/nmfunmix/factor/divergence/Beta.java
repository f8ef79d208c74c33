package nmfunmix.factor.divergence;

import java.util.Arrays;
import nmfunmix.linalg.Kernels;

/**
 * The β-divergence d(x | y) = (x^β + (β − 1) y^β − β x y^(β−1)) / (β (β − 1)) and its limits at β =
 * 0 and 1, along the rows of a tile. Its slope in y is y^(β−1) − x y^(β−2).
 *
 * <p>Both x and y are raised by a small {@link #floor} first, which keeps zeros finite and leaves
 * an exact fit exact. Values must be scaled to at most about 1.
 */
record Beta(double value) {
  /** β is rounded to a multiple of this, since each binary digit costs a square root. */
  private static final double FINEST = 0x1p-12;

  Beta {
    value = Math.rint(value / FINEST) * FINEST;
  }

  /** What to add to samples whose mean is given: small, but with powers that fit in a float. */
  float floor(double mean) {
    double share = value > 0 ? 1e-6 : 1e-4; // From 0 down, the weakest samples weigh the most.
    return (float) Math.max(share * mean, value < 1 ? Math.pow(1e-18, 1 / (2 - value)) : 1e-15);
  }

  /** The exponent that makes the multiplicative update a descent. */
  double damping() {
    return value < 1 ? 1 / (2 - value) : value > 2 ? 1 / (value - 1) : 1;
  }

  boolean isKullbackLeibler() {
    return value == 1;
  }

  /** out = y^(β−2), the weight of a squared error near y. */
  void weights(float[] y, int count, float[] out) {
    if (value == 1) {
      for (int i = 0; i < count; i++) {
        out[i] = 1 / y[i];
      }
    } else {
      power(y, value - 2, count, out);
    }
  }

  /**
   * out = y^exponent, as the product of the square roots and whole powers that the exponent's
   * binary digits call for. Unlike {@link Math#pow}, it is vectorised. {@code out} may be y.
   */
  static void power(float[] y, double exponent, int count, float[] out) {
    float[] root = Arrays.copyOf(y, count);
    Arrays.fill(out, 0, count, 1);
    double rest = Math.abs(exponent);
    for (; rest >= 1; rest--) {
      Kernels.times(out, root, count, out);
    }
    for (double digit = 0.5; rest >= FINEST; digit /= 2) {
      for (int i = 0; i < count; i++) {
        root[i] = (float) Math.sqrt(root[i]);
      }
      if (rest >= digit) {
        Kernels.times(out, root, count, out);
        rest -= digit;
      }
    }
    if (exponent < 0) {
      for (int i = 0; i < count; i++) {
        out[i] = 1 / out[i];
      }
    }
  }

  /** The part of Σ d(x | y) that depends on x alone, where {@link #sum} leaves it out. */
  double constant(float[] x, int count) {
    double sum = 0;
    for (int i = 0; i < count && value != 0 && value != 1; i++) {
      sum += Math.pow(x[i], value) / (value * (value - 1));
    }
    return sum;
  }

  /** Σ d(x | y), less {@link #constant}. The two scratch rows are overwritten. */
  double sum(float[] x, float[] y, int count, float[] terms, float[] scratch) {
    if (value != 0 && value != 1) {
      power(y, value - 1, count, terms);
      double ofFit = 1 / value;
      double ofSample = 1 / (value - 1);
      double sum = 0;
      for (int i = 0; i < count; i++) {
        sum += terms[i] * (y[i] * ofFit - x[i] * ofSample);
      }
      return sum;
    }
    logRatios(x, y, count, terms, scratch);
    if (value == 1) {
      for (int i = 0; i < count; i++) {
        terms[i] = x[i] * terms[i] - (x[i] - y[i]);
      }
    } else {
      for (int i = 0; i < count; i++) {
        terms[i] = (x[i] - y[i]) / y[i] - terms[i];
      }
    }
    return Kernels.sum(terms, count);
  }

  /**
   * out = log(x / y) = 32 atanh((t − 1) / (t + 1)) for t = (x / y)^(1/16), by a series. Unlike
   * {@link Math#log}, it is vectorised. As t − 1 comes from x − y, it is accurate for a close fit.
   */
  private static void logRatios(float[] x, float[] y, int count, float[] out, float[] root) {
    for (int i = 0; i < count; i++) {
      root[i] = x[i] / y[i];
    }
    for (int i = 0; i < count; i++) {
      out[i] = (x[i] - y[i]) / y[i];
    }
    for (int halving = 0; halving < 4; halving++) {
      for (int i = 0; i < count; i++) {
        root[i] = (float) Math.sqrt(root[i]);
        out[i] /= 1 + root[i];
      }
    }
    for (int i = 0; i < count; i++) {
      out[i] /= 1 + root[i];
      root[i] = out[i] * out[i];
    }
    for (int i = 0; i < count; i++) {
      float u = root[i];
      out[i] *= 32 + u * (32f / 3 + u * (32f / 5 + u * (32f / 7)));
    }
  }
}

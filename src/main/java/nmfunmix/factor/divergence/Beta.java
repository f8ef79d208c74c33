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
    if (value == 2) {
      Arrays.fill(out, 0, count, 1);
    } else if (value == 1 || value == 0) {
      for (int i = 0; i < count; i++) {
        out[i] = 1 / y[i];
      }
      if (value == 0) {
        Kernels.times(out, out, count, out);
      }
    } else {
      for (int i = 0; i < count; i++) {
        out[i] = (float) Math.pow(y[i], value - 2);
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

  /** Σ d(x | y), less {@link #constant}. */
  double sum(float[] x, float[] y, int count) {
    double sum = 0;
    for (int i = 0; i < count; i++) {
      double sample = x[i];
      double fit = y[i];
      if (value == 1) {
        sum += sample * Math.log(sample / fit) - sample + fit;
      } else if (value == 0) {
        sum += sample / fit - Math.log(sample / fit) - 1;
      } else {
        sum += Math.pow(fit, value - 1) * (fit / value - sample / (value - 1));
      }
    }
    return sum;
  }
}

package nmfunmix.factor.nmu;

import java.util.Arrays;
import nmfunmix.linalg.Kernels;
import org.ejml.data.DMatrixRMaj;

/**
 * The loss of one component under a residual R: with E = w hᵀ − R, it is ‖E‖² + γ ‖max(0, E)‖². In
 * one entry of w or h it is convex and piecewise quadratic, so Newton's method solves it in a few
 * steps: each is least squares in which the samples that are overshot weigh 1 + γ.
 */
record Underfit(float gamma) {
  /** Newton steps on each column's h. From the second step on, it only falls towards its best. */
  void improveMap(float[][] residual, float[] w, int count, int steps, float[] h) {
    float[] weights = new float[count];
    float[] up = new float[count];
    float[] down = new float[count];
    for (int step = 0; step < steps; step++) {
      Arrays.fill(up, 0);
      Arrays.fill(down, Float.MIN_NORMAL);
      for (int band = 0; band < w.length; band++) {
        if (w[band] > 0) {
          weigh(residual[band], w[band], h, count, weights);
          Kernels.addScaled(w[band] * w[band], weights, count, down);
          Kernels.times(weights, residual[band], count, weights);
          Kernels.addScaled(w[band], weights, count, up);
        }
      }
      for (int i = 0; i < count; i++) {
        h[i] = Math.max(0, up[i] / down[i]);
      }
    }
  }

  /** Adds one tile to the rows of {@code sum}: per band, Σ c h r, Σ c h² and the loss Σ c E². */
  void addMoments(float[][] residual, float[] w, float[] h, int count, DMatrixRMaj sum) {
    float[] weights = new float[count];
    float[] terms = new float[count];
    for (int band = 0; band < w.length; band++) {
      weigh(residual[band], w[band], h, count, weights);
      Kernels.scale(-w[band], h, count, terms);
      Kernels.addScaled(1, residual[band], count, terms);
      Kernels.times(terms, terms, count, terms);
      sum.add(2, band, total(weights, terms, count, terms));
      Kernels.times(weights, h, count, weights);
      sum.add(0, band, total(weights, residual[band], count, terms));
      sum.add(1, band, total(weights, h, count, terms));
    }
  }

  /** R = R − w hᵀ. An overshoot stays in it, so that the next component does not add to it. */
  static void deflate(float[][] residual, float[] w, float[] h, int count) {
    for (int band = 0; band < w.length; band++) {
      Kernels.addScaled(-w[band], h, count, residual[band]);
    }
  }

  /** 1 + γ where w h > r, and 1 elsewhere; without a branch, so that it is vectorised. */
  private void weigh(float[] r, float w, float[] h, int count, float[] out) {
    for (int i = 0; i < count; i++) {
      float excess = w * h[i] - r[i];
      out[i] = excess + Math.abs(excess);
    }
    float extra = gamma;
    for (int i = 0; i < count; i++) {
      out[i] = 1 + extra * (out[i] / (out[i] + Float.MIN_NORMAL));
    }
  }

  private static double total(float[] a, float[] b, int count, float[] scratch) {
    Kernels.times(a, b, count, scratch);
    return Kernels.sum(scratch, count);
  }
}

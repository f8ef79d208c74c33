package nmfunmix.unmix.abundance;

import java.util.Arrays;
import nmfunmix.linalg.Kernels;
import nmfunmix.linalg.Matrices;
import org.ejml.data.DMatrixRMaj;
import org.jspecify.annotations.Nullable;

/**
 * Weighted least squares with other weights in every pixel. A step moves h by the d that minimises
 * ½ dᵀG d − gᵀd, with G = WᵀΩW and g = WᵀΩ(y − W h). With Ω the inverse variance at the fitted
 * values this is Fisher scoring, whose fixed point is the maximum of the Poisson likelihood; a
 * missing sample has the weight 0. It holds a workspace: one per thread.
 */
final class Newton {
  /** Photons added to each variance, which keeps the weight of an unlit band finite. */
  private static final double FLOOR = 0.02;

  private final Mixing mixing;
  private final WeightedGram gram;
  private final DMatrixRMaj evenGram;
  private final Pivoting pivoting;
  private final PixelSolver exact;
  private final float[][] gradient;
  private final float[][] weights = Lanes.rows(Mixing.BLOCK);
  private final float[][] pulls = Lanes.rows(Mixing.BLOCK);
  private final float[] column = new float[Mixing.BLOCK];

  Newton(Mixing mixing, Constraints constraints) {
    this.mixing = mixing;
    gram = new WeightedGram(mixing);
    evenGram = Matrices.inner(mixing.w, mixing.w);
    exact = new PixelSolver(mixing.lengths, constraints);
    pivoting = new Pivoting(mixing.rank, exact);
    gradient = Lanes.rows(mixing.rank);
  }

  /**
   * Improves h, which must be nonnegative, and then imposes the constraints.
   *
   * @param present per sample, 1 if it counts and 0 if not; null if all do
   */
  void refine(float[][] y, float @Nullable [][] present, int count, float[][] h, int steps) {
    for (int step = 0; step < steps; step++) {
      // G only sets the pace, so the last step can keep that of the one before.
      linearise(y, present, count, h, step == 0 || step + 1 < steps);
      pivoting.step(gram.matrix, gradient, count, h);
    }
    if (exact.isConstrained()) {
      // The components are chosen once: the weights of a fit that lacks one would call it back.
      for (int step = 0; step < (mixing.reweighted ? 3 : 1); step++) {
        linearise(y, present, count, h, true);
        for (int i = 0; i < count; i++) {
          exact.constrainedStep(gram.matrix, gradient, i, h, step > 0);
        }
      }
    }
  }

  private void linearise(
      float[][] y, float @Nullable [][] present, int count, float[][] h, boolean withGram) {
    boolean even = present == null && !mixing.reweighted;
    if (withGram) {
      gram.clear(count);
    }
    for (float[] row : gradient) {
      Arrays.fill(row, 0, count, 0);
    }
    for (int first = 0; first < mixing.bands; first += Mixing.BLOCK) {
      int size = Math.min(Mixing.BLOCK, mixing.bands - first);
      for (int b = 0; b < size; b++) {
        mixing.fitted(first + b, h, count, pulls[b]);
        mixing.weights(first + b, pulls[b], mixing.photons(FLOOR), present, count, weights[b]);
        pull(y[first + b], weights[b], count, pulls[b]);
      }
      addGradient(first, size, count);
      if (withGram && !even) {
        gram.add(first, weights, count);
      }
    }
    for (int k = 0; withGram && even && k < mixing.rank; k++) {
      for (int l = 0; l <= k; l++) {
        Arrays.fill(gram.matrix.entry(k, l), 0, count, (float) evenGram.get(k, l));
      }
    }
    if (withGram) {
      gram.matrix.regularise(count);
    }
  }

  /** Turns the fitted values into weight · (y − fitted). */
  private static void pull(float[] y, float[] weight, int count, float[] fitted) {
    for (int i = 0; i < count; i++) {
      fitted[i] = weight[i] * (y[i] - fitted[i]);
    }
  }

  private void addGradient(int first, int size, int count) {
    Arrays.fill(column, 0);
    for (int k = 0; k < mixing.rank; k++) {
      for (int b = 0; b < size; b++) {
        column[b] = mixing.rows[first + b][k];
      }
      Kernels.addCombination(column, pulls, count, gradient[k]);
    }
  }
}

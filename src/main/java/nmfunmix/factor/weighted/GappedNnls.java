package nmfunmix.factor.weighted;

import nmfunmix.linalg.Kernels;
import nmfunmix.linalg.Matrices;
import nmfunmix.linalg.Nnls;
import nmfunmix.linalg.TileSolver;
import nmfunmix.linalg.Tiles;
import nmfunmix.linalg.WeightedNnls;
import org.ejml.data.DMatrixRMaj;

/** Nonnegative least squares on the samples that are not NaN. One per thread. */
final class GappedNnls implements TileSolver {
  /** The second step mends the rounding of the first. */
  private static final int STEPS = 2;

  private final double[] lengths;
  private final Nnls plain;
  private final WeightedNnls weighted;
  private final float[][] present;
  private final float[][] values;

  GappedNnls(DMatrixRMaj w) {
    DMatrixRMaj unit = w.copy();
    lengths = Matrices.normaliseColumns(unit);
    plain = new Nnls(w);
    weighted = new WeightedNnls(Matrices.floats(unit));
    present = Tiles.workspace(w.numRows);
    values = Tiles.workspace(w.numRows);
  }

  @Override
  public void solve(float[][] x, int count, float[][] h) {
    int missing = Observed.split(x, count, present, values);
    plain.solve(values, count, h);
    if (missing > 0) {
      improve(present, values, count, h);
    }
  }

  /** Moves h ≥ 0 to the minimum, for samples that are split as in {@link Observed}. */
  void improve(float[][] weights, float[][] x, int count, float[][] h) {
    for (int k = 0; k < h.length; k++) {
      Kernels.scale((float) lengths[k], h[k], count, h[k]);
    }
    for (int step = 0; step < STEPS; step++) {
      weighted.linearise(
          (band, fitted, weight, n) -> {
            System.arraycopy(weights[band], 0, weight, 0, n);
            WeightedNnls.pull(x[band], weight, n, fitted);
          },
          count,
          h,
          step == 0);
      weighted.step(count, h);
    }
    for (int k = 0; k < h.length; k++) {
      Kernels.scale(lengths[k] > 0 ? (float) (1 / lengths[k]) : 0, h[k], count, h[k]);
    }
  }
}

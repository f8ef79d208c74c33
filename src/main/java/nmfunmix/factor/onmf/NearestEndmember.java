package nmfunmix.factor.onmf;

import java.util.Arrays;
import nmfunmix.linalg.Kernels;
import nmfunmix.linalg.Matrices;
import nmfunmix.linalg.TileSolver;
import nmfunmix.linalg.Tiles;
import org.ejml.data.DMatrixRMaj;

/**
 * Gives each pixel to the endmember at the smallest angle, in the amount that fits it best. A pixel
 * at a right angle or more to all of them gets nothing.
 */
final class NearestEndmember implements TileSolver {
  private final float[][] units;
  private final float[] gains;
  private final float[] best = new float[Tiles.WIDTH];

  NearestEndmember(DMatrixRMaj w) {
    DMatrixRMaj unit = w.copy();
    double[] lengths = Matrices.normaliseColumns(unit);
    units = Matrices.floats(Matrices.transpose(unit));
    gains = new float[lengths.length];
    for (int k = 0; k < gains.length; k++) {
      gains[k] = lengths[k] > 0 ? (float) (1 / lengths[k]) : 0;
    }
  }

  @Override
  public void solve(float[][] x, int count, float[][] h) {
    Kernels.multiply(units, x, count, h);
    Arrays.fill(best, 0);
    for (int k = 0; k < gains.length; k++) {
      raise(h[k], count);
    }
    for (int k = 0; k < gains.length; k++) {
      claim(h[k], gains[k], count);
    }
  }

  private void raise(float[] row, int count) {
    for (int i = 0; i < count; i++) {
      best[i] = Math.max(best[i], row[i]);
    }
  }

  /** Keeps the entries that are the best of their pixel, and lets no later row tie with them. */
  private void claim(float[] row, float gain, int count) {
    for (int i = 0; i < count; i++) {
      if (row[i] == best[i]) {
        row[i] *= gain;
        best[i] = Float.POSITIVE_INFINITY;
      } else {
        row[i] = 0;
      }
    }
  }
}

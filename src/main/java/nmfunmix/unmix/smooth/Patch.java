package nmfunmix.unmix.smooth;

import java.util.Arrays;
import nmfunmix.linalg.Kernels;

/**
 * A rectangle of the maps, on which the primal-dual method alternates a step on the dual of the
 * total variation with a sweep of coordinate descent on each pixel's own misfit.
 */
final class Patch {
  /** The product of the two steps must be at most 1/8, the inverse squared norm of the gradient. */
  private static final float STEP = 0.35f;

  private static final float DUAL_STEP = 1 / (8 * STEP);
  private static final int ITERATIONS = 60;

  /** A pixel's brightness, and so its variance, is judged from this many pixels to each side. */
  private static final int REACH = 1;

  /** All as [y][component][x], in units of the noise. */
  final float[][][] h;

  final float[][][] right;

  /** As [y][x]: true for a pixel without abundances. */
  final boolean[][] unsolved;

  private final DataTerm data;
  private final int width;
  private final int height;

  Patch(DataTerm data, int width, int height) {
    this.data = data;
    this.width = width;
    this.height = height;
    h = new float[height][data.units.length][width];
    right = new float[height][data.units.length][width];
    unsolved = new boolean[height][width];
  }

  /** Replaces h by the smoothed maps. */
  void smooth(float strength) {
    float[][] trust = new float[height][width];
    float[][] radiusX = new float[height][width];
    float[][] radiusY = new float[height][width];
    weigh(strength, trust, radiusX, radiusY);
    int rank = data.units.length;
    float[][][] ahead = new float[height][rank][];
    for (int y = 0; y < height; y++) {
      float[][] row = h[y];
      Arrays.setAll(ahead[y], k -> row[k].clone());
    }
    // One more row and column of zeros in front: dualX[y][k][x + 1] joins x and x + 1.
    float[][][] dualX = new float[height][rank][width + 1];
    float[][][] dualY = new float[height + 1][rank][width];
    float[] pulled = new float[width];
    for (int iteration = 0; iteration < ITERATIONS; iteration++) {
      for (int y = 0; y < height; y++) {
        for (int k = 0; k < rank; k++) {
          float[] below = ahead[Math.min(y + 1, height - 1)][k];
          ascend(ahead[y][k], below, radiusX[y], radiusY[y], dualX[y][k], dualY[y + 1][k]);
          System.arraycopy(right[y][k], 0, pulled, 0, width);
          Kernels.addCombination(data.coupling[k], h[y], width, pulled);
          descend(
              pulled, trust[y], dualX[y][k], dualY[y][k], dualY[y + 1][k], h[y][k], ahead[y][k]);
        }
      }
    }
  }

  /** The dual step, then its projection on a disc; an edge of radius 0 is cut. */
  private void ascend(
      float[] row, float[] below, float[] radiusX, float[] radiusY, float[] dualX, float[] dualY) {
    for (int x = 0; x < width; x++) {
      float across = radiusX[x] > 0 ? dualX[x + 1] + DUAL_STEP * (row[x + 1] - row[x]) : 0;
      float down = radiusY[x] > 0 ? dualY[x] + DUAL_STEP * (below[x] - row[x]) : 0;
      float length = (float) Math.sqrt(across * across + down * down) + Float.MIN_NORMAL;
      float shrink = Math.min(1, Math.max(radiusX[x], radiusY[x]) / length);
      dualX[x + 1] = shrink * across;
      dualY[x] = shrink * down;
    }
  }

  private void descend(
      float[] pulled,
      float[] trust,
      float[] dualX,
      float[] above,
      float[] dualY,
      float[] row,
      float[] ahead) {
    for (int x = 0; x < width; x++) {
      float divergence = dualX[x + 1] - dualX[x] + dualY[x] - above[x];
      float best = (row[x] + STEP * (divergence + trust[x] * pulled[x])) / (1 + STEP * trust[x]);
      float next = Math.max(0, best);
      ahead[x] = 2 * next - row[x];
      row[x] = next;
    }
  }

  private void weigh(float strength, float[][] trust, float[][] radiusX, float[][] radiusY) {
    float[][] variances = new float[height][];
    Arrays.setAll(variances, y -> data.variances(h[y], width));
    for (int y = 0; y < height; y++) {
      for (int x = 0; x < width; x++) {
        if (!unsolved[y][x]) {
          trust[y][x] = DataTerm.trust(meanAround(variances, x, y));
          float radius = strength * (float) Math.sqrt(trust[y][x]);
          radiusX[y][x] = x + 1 < width && !unsolved[y][x + 1] ? radius : 0;
          radiusY[y][x] = y + 1 < height && !unsolved[y + 1][x] ? radius : 0;
        }
      }
    }
  }

  private float meanAround(float[][] values, int x, int y) {
    float sum = 0;
    int count = 0;
    for (int j = Math.max(0, y - REACH); j <= Math.min(height - 1, y + REACH); j++) {
      for (int i = Math.max(0, x - REACH); i <= Math.min(width - 1, x + REACH); i++) {
        sum += unsolved[j][i] ? 0 : values[j][i];
        count += unsolved[j][i] ? 0 : 1;
      }
    }
    return sum / count;
  }
}

package nmfunmix.factor.divergence;

import java.util.Arrays;
import nmfunmix.linalg.Kernels;
import nmfunmix.linalg.Matrices;
import nmfunmix.linalg.Nnls;
import nmfunmix.linalg.TileSolver;
import nmfunmix.linalg.Tiles;
import nmfunmix.linalg.WeightedNnls;
import org.ejml.data.DMatrixRMaj;

/**
 * The abundances of least β-divergence, by projected Newton steps from the least-squares answer.
 * Each step is a weighted NNLS. Its curvature is the larger of the true one and its expectation, so
 * it is always positive, and the step is cut short where it would take a band near zero.
 */
final class BetaSolver implements TileSolver {
  private static final int MOST_STEPS = 60;

  /** A pixel is done when its abundances move by less than this share of their sum. */
  private static final float TOLERANCE = 2e-3f;

  /** No step takes a fit below this share of both itself and its sample. */
  private static final float KEPT = 0.5f;

  /** The start is this far inside h ≥ 0, where the curvature of a band with no fit is huge. */
  private static final float INSIDE = 0.01f;

  private final Beta beta;
  private final double[] lengths;
  private final float[][] w;
  private final Nnls start;
  private final WeightedNnls newton;
  private final float[][] data;
  private final float[] after = new float[Tiles.WIDTH];
  private final float[][] now;
  private final float[][] next;
  private final float[] fit = new float[Tiles.WIDTH];
  private final float[] scales = new float[Tiles.WIDTH];
  private final float[] floors = new float[Tiles.WIDTH];
  private final float[] steps = new float[Tiles.WIDTH];
  private final int[] pixels = new int[Tiles.WIDTH];

  BetaSolver(DMatrixRMaj spectra, Beta beta) {
    this.beta = beta;
    DMatrixRMaj unit = spectra.copy();
    lengths = Matrices.normaliseColumns(unit);
    w = Matrices.floats(unit);
    start = new Nnls(unit);
    newton = new WeightedNnls(w);
    data = new float[unit.numRows][Tiles.WIDTH];

    now = new float[unit.numCols][Tiles.WIDTH];
    next = new float[unit.numCols][Tiles.WIDTH];
  }

  @Override
  public void solve(float[][] x, int count, float[][] h) {
    prepare(x, count);
    int open = count;
    for (int step = 1; open > 0; step++) {
      newton.linearise(this::linearise, open, now, true);
      for (int k = 0; k < now.length; k++) {
        System.arraycopy(now[k], 0, next[k], 0, open);
      }
      newton.step(open, next);
      limitSteps(open);
      open = advance(open, step == MOST_STEPS, h);
    }
  }

  /** Scales each pixel to a peak of 1, and finds its start. */
  private void prepare(float[][] x, int count) {
    Arrays.fill(scales, 0);
    Arrays.fill(floors, 0);
    for (int band = 0; band < data.length; band++) {
      Kernels.positivePart(x[band], count, data[band]);
      Kernels.addScaled(1f / data.length, data[band], count, floors);
      for (int i = 0; i < count; i++) {
        scales[i] = Math.max(scales[i], data[band][i]);
      }
    }
    for (int i = 0; i < count; i++) {
      pixels[i] = i;
      fit[i] = scales[i] > Float.MIN_NORMAL ? 1 / scales[i] : 0;
      floors[i] = beta.floor(floors[i] * fit[i]);
    }
    for (float[] band : data) {
      Kernels.times(band, fit, count, band);
    }
    start.solve(data, count, now);
    for (float[] band : data) {
      Kernels.addScaled(1, floors, count, band);
    }
    for (float[] row : now) {
      for (int i = 0; i < count; i++) {
        row[i] += scales[i] > 0 ? INSIDE : 0;
      }
    }
  }

  private void linearise(int band, float[] fitted, float[] weight, int count) {
    float growth = (float) (2 - beta.value());
    float[] x = data[band];
    Kernels.addScaled(1, floors, count, fitted);
    beta.weights(fitted, count, weight);
    for (int i = 0; i < count; i++) {
      fit[i] = Math.max(1, 1 + growth * (x[i] / fitted[i] - 1));
    }
    WeightedNnls.pull(x, weight, count, fitted);
    Kernels.times(weight, fit, count, weight);
  }

  /** Finds how much of its step each pixel may take. */
  private void limitSteps(int count) {
    Arrays.fill(steps, 1);
    for (int band = 0; band < w.length; band++) {

      predict(band, now, count, fit);
      predict(band, next, count, after);
      for (int i = 0; i < count; i++) {
        float lowest = KEPT * Math.min(fit[i], data[band][i]);
        if (after[i] < lowest) {
          steps[i] = Math.min(steps[i], (fit[i] - lowest) / (fit[i] - after[i]));
        }
      }
    }
  }

  /** Takes the steps, writes out the pixels that are done, and returns how many are left. */
  private int advance(int count, boolean last, float[][] h) {
    int open = 0;
    for (int i = 0; i < count; i++) {
      float moved = 0;
      float sum = 0;
      for (int k = 0; k < now.length; k++) {
        float change = next[k][i] - now[k][i];
        now[k][i] = Math.max(0, now[k][i] + steps[i] * change);
        moved += Math.abs(change);
        sum += now[k][i];
      }
      if (moved > TOLERANCE * sum && !last) {
        move(i, open++);
      } else {
        for (int k = 0; k < now.length; k++) {
          h[k][pixels[i]] = lengths[k] > 0 ? (float) (now[k][i] * scales[i] / lengths[k]) : 0;
        }
      }
    }
    return open;
  }

  private void move(int from, int to) {
    for (float[] row : data) {
      row[to] = row[from];
    }
    for (float[] row : now) {
      row[to] = row[from];
    }
    scales[to] = scales[from];
    floors[to] = floors[from];
    pixels[to] = pixels[from];
  }

  private void predict(int band, float[][] h, int count, float[] out) {
    System.arraycopy(floors, 0, out, 0, count);
    Kernels.addCombination(w[band], h, count, out);
  }
}

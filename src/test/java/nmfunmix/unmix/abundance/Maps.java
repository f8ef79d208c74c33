package nmfunmix.unmix.abundance;

import nmfunmix.cube.Cube;
import nmfunmix.linalg.Kernels;
import nmfunmix.linalg.Workers;

/** All the outputs of an abundance step, as [row][pixel]. */
public record Maps(float[][] abundances, float[] residual, float[][] errors, FitSummary summary) {
  public static Maps of(AbundanceEstimator step, Cube cube, int rank) {
    return of(step, cube, rank, Workers.SERIAL);
  }

  public static Maps of(AbundanceEstimator step, Cube cube, int rank, Workers workers) {
    int pixels = (int) cube.grid().pixels();
    float[][] abundances = new float[rank][pixels];
    float[][] residual = new float[1][pixels];
    float[][] errors = new float[rank][pixels];
    Sinks sinks = new Sinks(into(abundances), into(residual), into(errors));
    return new Maps(abundances, residual[0], errors, step.run(cube, sinks, workers));
  }

  public static TileSink into(float[][] rows) {
    return (first, count, tile) -> {
      for (int row = 0; row < rows.length; row++) {
        System.arraycopy(tile[row], 0, rows[row], (int) first, count);
      }
    };
  }

  public static float[][] scaled(float[][] rows, double factor) {
    float[][] scaled = new float[rows.length][rows[0].length];
    for (int row = 0; row < rows.length; row++) {
      Kernels.scale((float) factor, rows[row], rows[row].length, scaled[row]);
    }
    return scaled;
  }

  /** The root of the mean squared difference. */
  public static double distance(float[][] a, float[][] b) {
    double sum = 0;
    for (int k = 0; k < a.length; k++) {
      for (int i = 0; i < a[k].length; i++) {
        sum += Math.pow(a[k][i] - b[k][i], 2);
      }
    }
    return Math.sqrt(sum / a.length / a[0].length);
  }

  /**
   * Of the true abundances above {@code least} mean errors, the share within 1.96 errors of the
   * map.
   */
  public double coverage(float[][] truth, double least) {
    int all = 0;
    int covered = 0;
    for (int k = 0; k < truth.length; k++) {
      double typical = Kernels.sum(errors[k], errors[k].length) / errors[k].length;
      for (int i = 0; i < truth[k].length; i++) {
        if (truth[k][i] >= least * typical) {
          all++;
          covered += Math.abs(abundances[k][i] - truth[k][i]) <= 1.96 * errors[k][i] ? 1 : 0;
        }
      }
    }
    return (double) covered / all;
  }
}

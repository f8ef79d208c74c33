package nmfunmix.factor.weighted;

import nmfunmix.factor.Problem;
import nmfunmix.linalg.Products;
import nmfunmix.linalg.ReducedMatrix;
import nmfunmix.linalg.Tiles;
import nmfunmix.linalg.Workers;
import org.ejml.data.DMatrixRMaj;

/**
 * A matrix with gaps.
 *
 * @param weights 1 for a sample that is there, 0 for a gap
 * @param values the samples, and 0 in the gaps
 * @param total the sum of the squared samples
 */
public record Observed(Tiles weights, Tiles values, boolean complete, double total) {
  /** Each round shrinks the error of the guesses by about the share of samples that is missing. */
  private static final int FILLING_ROUNDS = 12;

  /** Takes each NaN of X for a gap. */
  public static Observed of(Tiles x) {
    Tiles weights = new Tiles(x.rows(), x.columns());
    Tiles values = new Tiles(x.rows(), x.columns());
    long missing = 0;
    for (int t = 0; t < x.count(); t++) {
      missing += split(x.tile(t), x.width(t), weights.tile(t), values.tile(t));
    }
    double total = Products.squaredNorm(values, Workers.SERIAL);
    return new Observed(weights, values, missing == 0, total);
  }

  /** The same for one tile; returns the number of gaps. */
  static int split(float[][] x, int count, float[][] weights, float[][] values) {
    int missing = 0;
    for (int row = 0; row < weights.length; row++) {
      for (int i = 0; i < count; i++) {
        boolean gap = Float.isNaN(x[row][i]);
        weights[row][i] = gap ? 0 : 1;
        values[row][i] = gap ? 0 : x[row][i];
        missing += gap ? 1 : 0;
      }
    }
    return missing;
  }

  /** A copy in which the gaps hold their values in W H. */
  public Tiles filledFrom(DMatrixRMaj w, Tiles h, Workers workers) {
    Tiles filled = Products.times(w, h, workers);
    workers.forEach(
        filled.count(),
        t -> {
          for (int row = 0; row < filled.rows(); row++) {
            fill(weights.tile(t)[row], values.tile(t)[row], filled.tile(t)[row]);
          }
        });
    return filled;
  }

  /** A copy with the gaps guessed from the leading singular vectors, good enough for a start. */
  public Tiles filled(Problem problem) {
    Tiles filled = values;
    for (int round = 0; round < FILLING_ROUNDS; round++) {
      // The gaps start at zero: a full rank from the first round on would learn those zeros.
      int dimensions = Math.min(problem.rank(), 1 + 2 * round * problem.rank() / FILLING_ROUNDS);
      ReducedMatrix signal = ReducedMatrix.of(filled, dimensions, problem.workers());
      filled = filledFrom(signal.basis(), signal.y(), problem.workers());
    }
    return filled;
  }

  /** ‖X − W H‖² over the samples that are there. */
  public double squaredError(DMatrixRMaj w, Tiles h, Workers workers) {
    return Products.squaredError(filledFrom(w, h, workers), w, h, workers);
  }

  private static void fill(float[] weights, float[] values, float[] guess) {
    for (int i = 0; i < guess.length; i++) {
      guess[i] = values[i] + (1 - weights[i]) * guess[i];
    }
  }
}

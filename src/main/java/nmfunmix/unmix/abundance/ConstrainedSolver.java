package nmfunmix.unmix.abundance;

import java.util.Arrays;
import nmfunmix.linalg.GramNnls;
import nmfunmix.linalg.TileMatrix;

/**
 * Minimises ½ dᵀG d − gᵀd over h + d ≥ 0 for one pixel, exactly and in doubles, under the
 * constraints. It holds a workspace: one per thread.
 */
final class ConstrainedSolver {
  /**
   * The weight of (Σ abundances − 1)², over that of the fit; the sum is then 1 to float precision.
   */
  private static final double SUM_WEIGHT = 1e7;

  /** The search for the best components is exact within this many solves, and greedy beyond. */
  private static final int SOLVES = 200;

  /** A right-hand side that keeps its variable at zero. */
  private static final double BARRED = -Double.MAX_VALUE;

  private final int rank;
  private final Constraints constraints;
  private final int limit;

  /** Per component, the abundance for h = 1. */
  private final double[] shares;

  private final GramNnls nnls;
  private final double[] gram;
  private final double[] right;

  /** The solution at each depth of the search. */
  private final double[][] trials;

  private final double[] best;
  private final double[] saved;
  private final boolean[] kept;
  private double bestLoss;
  private int solves;

  ConstrainedSolver(double[] lengths, Constraints constraints) {
    this.constraints = constraints;
    rank = lengths.length;
    limit = constraints.maxComponents() > 0 ? Math.min(rank, constraints.maxComponents()) : rank;
    shares = Arrays.stream(lengths).map(length -> length > 0 ? 1 / length : 0).toArray();
    nnls = new GramNnls(rank);
    gram = new double[rank * rank];
    right = new double[rank];
    trials = new double[rank + 1][rank];
    best = new double[rank];
    saved = new double[rank];
    kept = new boolean[rank];
  }

  boolean isConstrained() {
    return constraints.sumToOne() || limit < rank;
  }

  /**
   * Moves one pixel of h to the minimum.
   *
   * @param chosen whether the components above zero are already those that the limit allows
   */
  void step(TileMatrix matrix, float[][] gradient, int pixel, float[][] h, boolean chosen) {
    matrix.load(pixel, gradient, h, gram, right, trials[0]);
    if (constraints.sumToOne()) {
      penaliseSum();
    }
    for (int k = 0; chosen && limit < rank && k < rank; k++) {
      right[k] = trials[0][k] > 0 ? right[k] : BARRED;
    }
    bestLoss = Double.POSITIVE_INFINITY;
    solves = 0;
    search(0, 0);
    double sum = 0;
    for (int k = 0; k < rank; k++) {
      sum += shares[k] * best[k];
    }
    for (int k = 0; k < rank; k++) {
      h[k][pixel] = (float) (constraints.sumToOne() && sum > 0 ? best[k] / sum : best[k]);
    }
  }

  private void penaliseSum() {
    double weight = 0;
    for (int k = 0; k < rank; k++) {
      if (shares[k] > 0) {
        weight = Math.max(weight, SUM_WEIGHT * gram[k * rank + k] / (shares[k] * shares[k]));
      }
    }
    for (int k = 0; k < rank; k++) {
      right[k] += weight * shares[k];
      for (int l = 0; l < rank; l++) {
        gram[k * rank + l] += weight * shares[k] * shares[l];
      }
    }
  }

  /**
   * Branch and bound. Dropping a component never lowers the loss, so a solution that is no better
   * than the best allowed one ends its branch. Otherwise its largest undecided component is kept in
   * one branch and dropped in the other.
   */
  private void search(int depth, int keptCount) {
    double[] h = trials[depth];
    nnls.solve(gram, right, h);
    solves++;
    double loss = 0;
    int used = 0;
    for (int k = 0; k < rank; k++) {
      if (h[k] > 0) {
        loss -= right[k] * h[k] / 2;
        used++;
      }
    }
    if (used <= limit && !(loss >= bestLoss)) {
      bestLoss = loss;
      System.arraycopy(h, 0, best, 0, rank);
    } else if (loss < bestLoss) {
      branch(depth, keptCount);
    }
  }

  private void branch(int depth, int keptCount) {
    double[] h = trials[depth];
    if (keptCount == limit) {
      finishWithKept(depth);
      return;
    }
    int largest = -1;
    for (int k = 0; k < rank; k++) {
      if (!kept[k] && h[k] > 0 && (largest < 0 || h[k] > h[largest])) {
        largest = k;
      }
    }
    kept[largest] = true;
    branch(depth, keptCount + 1);
    kept[largest] = false;
    if (solves < SOLVES) {
      double allowed = right[largest];
      right[largest] = BARRED;
      System.arraycopy(h, 0, trials[depth + 1], 0, rank);
      trials[depth + 1][largest] = 0;
      search(depth + 1, keptCount);
      right[largest] = allowed;
    }
  }

  private void finishWithKept(int depth) {
    System.arraycopy(right, 0, saved, 0, rank);
    for (int k = 0; k < rank; k++) {
      right[k] = kept[k] ? right[k] : BARRED;
      trials[depth + 1][k] = kept[k] ? trials[depth][k] : 0;
    }
    search(depth + 1, limit);
    System.arraycopy(saved, 0, right, 0, rank);
  }
}

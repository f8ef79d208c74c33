package nmfunmix.factor;

import java.util.Arrays;

/** The last few losses of a descent, which tell how much it is still moving. */
final class History {
  /** Progress is judged over this many iterations, since extrapolation makes it uneven. */
  private static final int WINDOW = 10;

  private final double[] losses = new double[WINDOW];
  private final double[] bests = new double[WINDOW];
  private double best = Double.POSITIVE_INFINITY;
  private int next;

  History() {
    Arrays.fill(losses, best);
    Arrays.fill(bests, best);
  }

  /**
   * Records a loss, and returns the relative change per iteration. The best loss also stands still
   * during the recovery from an overshoot, so the loss itself must be near the best, or be still.
   */
  double add(double loss) {
    best = Math.min(best, loss);
    double fall = bests[next] - best;
    double unsettled = Math.min(loss - best, Math.abs(losses[next] - loss));
    losses[next] = loss;
    bests[next] = best;
    next = (next + 1) % WINDOW;
    return Math.max(fall, unsettled) / (WINDOW * best);
  }
}

package nmfunmix.factor;

/**
 * When an iterative model stops.
 *
 * @param iterations the most outer iterations
 * @param tolerance the relative fall in the loss that counts as no more progress
 */
public record Stopping(int iterations, double tolerance) {
  /** Ends within 0.1% of the error at convergence. */
  public static final Stopping DEFAULT = new Stopping(2000, 1e-5);
}

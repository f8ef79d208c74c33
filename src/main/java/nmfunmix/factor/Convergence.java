package nmfunmix.factor;

/**
 * How a descent ended.
 *
 * @param loss of the blocks as they were left
 * @param converged false if it ran out of iterations
 */
public record Convergence(double loss, int iterations, boolean converged) {
  /** This outcome, counting the iterations of an earlier stage too. */
  public Convergence after(Convergence earlier) {
    return new Convergence(loss, earlier.iterations + iterations, converged);
  }
}

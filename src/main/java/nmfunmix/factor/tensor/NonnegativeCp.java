package nmfunmix.factor.tensor;

import java.util.Comparator;
import java.util.stream.IntStream;
import nmfunmix.UsageException;
import nmfunmix.factor.Convergence;
import nmfunmix.factor.Descent;
import nmfunmix.factor.Driver;
import nmfunmix.factor.LeastSquares;
import nmfunmix.factor.Problem;
import nmfunmix.factor.Stopping;
import nmfunmix.factor.weighted.Observed;
import nmfunmix.linalg.Products;
import nmfunmix.linalg.ReducedMatrix;
import nmfunmix.linalg.Tiles;
import nmfunmix.linalg.Workers;

/**
 * Nonnegative CP (PARAFAC) decomposition: the sum of {@code rank} outer products of nonnegative
 * vectors that is nearest to a tensor in least squares. It uses HALS with the {@link Driver}'s
 * extrapolation (Ang, <i>Nonnegative Matrix and Tensor Factorizations</i>, thesis defence, part
 * III). From three axes on, the answer is as a rule unique without any further constraint.
 *
 * <pre>{@code
 * Unfolding axes = new Unfolding(List.of(excitations, emissions), List.of(pixels));
 * Decomposition parts = NonnegativeCp.DEFAULT.fit(Problem.of(x, 3), axes);
 * }</pre>
 *
 * @param starts how many starts to try: the purest columns, then random ones
 * @param extrapolate whether the driver accelerates the descent
 */
public record NonnegativeCp(int starts, boolean extrapolate) {
  /** A start now and then loses a component; it is rare for three to do so. */
  public static final NonnegativeCp DEFAULT = new NonnegativeCp(3, true);

  /** Enough to rank the starts. */
  private static final Stopping ROUGH = new Stopping(40, 1e-3);

  private static final int MOST_FILLINGS = 200;

  /** Refuses to run without a start. */
  public NonnegativeCp {
    if (starts < 1) {
      throw new UsageException("The number of starts must be 1 or more, not " + starts + ".");
    }
  }

  /** Decomposes the problem's matrix, seen as a tensor. NaN marks a missing sample. */
  public Decomposition fit(Problem problem, Unfolding unfolding) {
    if (!Double.isNaN(Products.squaredNorm(problem.x(), problem.workers()))) {
      return fitComplete(problem, unfolding);
    }
    Observed observed = Observed.of(problem.x());
    Decomposition found = fitComplete(problem.on(observed.filled(problem)), unfolding);
    // Filling the gaps from the model and fitting again lowers the error on the other samples.
    for (int round = 0; round < MOST_FILLINGS; round++) {
      Tiles filled = observed.filledFrom(found.w(), found.h(), problem.workers());
      LeastSquares fit = new LeastSquares(filled, problem.workers());
      Convergence before = found.outcome();
      Convergence outcome = descend(fit, found, new Stopping(5, 0), problem.workers());
      double fall = Math.abs(before.loss() - outcome.loss());
      boolean done = fall <= problem.stopping().tolerance() * outcome.loss() + fit.negligible();
      int iterations = before.iterations() + outcome.iterations();
      found =
          new Decomposition(
              unfolding, found.factors(), new Convergence(outcome.loss(), iterations, done));
      if (done) {
        break;
      }
    }
    return found;
  }

  private Decomposition fitComplete(Problem problem, Unfolding unfolding) {
    Workers workers = problem.workers();
    ReducedMatrix signal = LeastSquares.signal(problem);
    LeastSquares fit = new LeastSquares(problem.x(), workers);
    Decomposition best =
        starts == 1
            ? CpStart.purest(problem, signal, unfolding)
            : bestStart(problem, fit.within(signal), signal, unfolding);
    Convergence outcome =
        fit.descend(signal, loss -> descend(loss, best, problem.stopping(), workers));
    return new Decomposition(unfolding, best.factors(), outcome.after(best.outcome()));
  }

  private Decomposition bestStart(
      Problem problem, LeastSquares fit, ReducedMatrix signal, Unfolding unfolding) {
    return IntStream.range(0, starts)
        .mapToObj(
            attempt ->
                attempt == 0
                    ? CpStart.purest(problem, signal, unfolding)
                    : CpStart.random(problem, signal, unfolding, attempt))
        .map(
            s ->
                new Decomposition(
                    unfolding, s.factors(), descend(fit, s, ROUGH, problem.workers())))
        .min(Comparator.comparingDouble(found -> found.outcome().loss()))
        .orElseThrow();
  }

  private Convergence descend(
      LeastSquares fit, Decomposition from, Stopping stopping, Workers workers) {
    Descent descent = new CpDescent(fit, from.rowAxes(), from.columnAxes(), workers);
    return Driver.run(descent, extrapolate, stopping, workers);
  }
}

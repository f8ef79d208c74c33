package nmfunmix.factor.nmf;

import java.util.List;
import java.util.Set;
import nmfunmix.factor.Alternation;
import nmfunmix.factor.Convergence;
import nmfunmix.factor.Factors;
import nmfunmix.factor.LeastSquares;
import nmfunmix.factor.Model;
import nmfunmix.factor.ModelType;
import nmfunmix.factor.Problem;
import nmfunmix.factor.Stopping;
import nmfunmix.factor.Trait;
import nmfunmix.linalg.Matrices;
import nmfunmix.linalg.Nnls;
import nmfunmix.linalg.ReducedMatrix;
import nmfunmix.linalg.Tiles;
import org.ejml.data.DMatrixRMaj;

/**
 * Plain NMF: minimises ‖X − W H‖² over W ≥ 0 and H ≥ 0, by accelerated HALS (Gillis, <i>Nonnegative
 * Matrix Factorization</i>, sections 8.3.3 and 8.4).
 *
 * <pre>{@code Factors factors = Nmf.DEFAULT.fit(Problem.of(x, 3));}</pre>
 *
 * @param start where to start
 * @param extrapolate whether the driver accelerates the descent
 */
public record Nmf(Start start, boolean extrapolate) implements Model {
  /** From the purest pixels, with extrapolation: the quickest on spectral images. */
  public static final Nmf DEFAULT = new Nmf(Start.SEPARABLE, true);

  public static final ModelType TYPE =
      new ModelType(
          "nmf",
          "Plain NMF (best fit)",
          List.of(Start.OPTION),
          values -> new Nmf(values.get(Start.OPTION), true));

  private static final Stopping ONCE = new Stopping(1, 0);

  /**
   * A fall of this many tolerances in one iteration is more than the tail of a finished descent.
   */
  private static final double CLEAR_FALL = 5;

  @Override
  public Set<Trait> traits() {
    return Set.of(
        Trait.KNOWN_SPECTRA, Trait.CONIC, Trait.SELF_TRANSPOSE, Trait.PLAIN_LEAST_SQUARES);
  }

  @Override
  public Factors fit(Problem problem) {
    ReducedMatrix signal = LeastSquares.signal(problem);
    DMatrixRMaj w = start.endmembers(problem, signal);
    Tiles wt = Tiles.of(Matrices.transpose(w));
    Tiles h = Nnls.solve(signal.y(), Matrices.inner(signal.basis(), w), problem.workers());
    LeastSquares full = new LeastSquares(problem.x(), problem.workers());
    Stopping stopping = problem.stopping();
    // The loss of NMF has long flat valleys, where the usual tolerance stops a little short.
    Problem tight = problem.until(new Stopping(stopping.iterations(), stopping.tolerance() / 2));
    if (!full.gainsFrom(signal)) {
      return Factors.of(wt, h, new Steps(tight, full, wt, h).run(extrapolate));
    }
    Convergence outcome = new Steps(tight, full.within(signal), wt, h).run(extrapolate);
    if (stillFalls(new Steps(problem.until(ONCE), full, wt, h), stopping)) {
      outcome = new Steps(problem, full, wt, h).run(extrapolate).after(outcome);
    }
    return Factors.of(wt, h, outcome);
  }

  /** Whether X holds something that its signal lacked, as when components are near the noise. */
  private static boolean stillFalls(Steps once, Stopping stopping) {
    double first = once.run(false).loss();
    return first - once.run(false).loss() > CLEAR_FALL * stopping.tolerance() * first;
  }

  private static final class Steps extends Alternation {
    Steps(Problem problem, LeastSquares fit, Tiles wt, Tiles h) {
      super(problem, fit, wt, h);
    }

    @Override
    protected void updateH() {
      fit.improve(wt, h, sweeps(h));
    }

    @Override
    protected double updateW() {
      LeastSquares.Moments moments = fit.moments(h);
      moments.improve(wt, problem.known().held(), sweeps(wt), problem.workers());
      return fit.loss(wt, h, moments);
    }
  }
}

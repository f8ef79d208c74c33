package nmfunmix.factor.minvol;

import java.util.Set;
import java.util.function.DoubleSupplier;
import nmfunmix.UsageException;
import nmfunmix.factor.Factors;
import nmfunmix.factor.LeastSquares;
import nmfunmix.factor.Model;
import nmfunmix.factor.Problem;
import nmfunmix.factor.Trait;
import nmfunmix.factor.nmf.Start;
import nmfunmix.linalg.HullProjection;
import nmfunmix.linalg.Matrices;
import nmfunmix.linalg.Nnls;
import nmfunmix.linalg.ReducedMatrix;
import nmfunmix.linalg.TileSolver;
import nmfunmix.linalg.Tiles;
import org.ejml.data.DMatrixRMaj;

/**
 * Minimum-volume NMF: minimises ‖X − W H‖² + λ V(W) over W ≥ 0 and H ≥ 0 (Gillis, <i>Nonnegative
 * Matrix Factorization</i>, section 4.3.3). Of the many spectra that fit, it prefers the tightest,
 * which are the true ones if the abundances are scattered enough. It needs no pure pixels.
 *
 * @param constraint fixes the scale of W
 * @param volume the function V
 * @param weight sets λ
 * @param delta δ in the volume, as a share of the mean squared length of the spectra
 * @param p the exponent of {@link Volume#SCHATTEN}, in (0, 2]
 */
public record MinVol(Constraint constraint, Volume volume, Weight weight, double delta, double p)
    implements Model {
  /** Halfway from the log-determinant (0) to the nuclear norm (1). */
  private static final double DEFAULT_EXPONENT = 0.5;

  /** Model (3) with the log-determinant, which the book finds the most reliable in noise. */
  public static final MinVol DEFAULT =
      new MinVol(Constraint.SPECTRUM_SUMS, Volume.LOGDET, Weight.DEFAULT, 0.1, DEFAULT_EXPONENT);

  public MinVol {
    if (!(delta > 0 && Double.isFinite(delta))) {
      throw new UsageException("The volume's delta is " + delta + ": give a number above 0.");
    }
    if (p != DEFAULT_EXPONENT && volume != Volume.SCHATTEN) {
      throw new UsageException(
          "The volume " + volume + " has no exponent: choose SCHATTEN, or leave it at 0.5.");
    }
    if (!(p > 0 && p <= 2)) {
      throw new UsageException("The Schatten exponent is " + p + ": give one above 0, at most 2.");
    }
  }

  public MinVol with(Constraint other) {
    return new MinVol(other, volume, weight, delta, p);
  }

  public MinVol with(Volume other) {
    return new MinVol(constraint, other, weight, delta, p);
  }

  public MinVol with(Weight other) {
    return new MinVol(constraint, volume, other, delta, p);
  }

  @Override
  public Set<Trait> traits() {
    return Set.of(
        Trait.KNOWN_SPECTRA,
        Trait.RANK_ABOVE_BANDS,
        constraint == Constraint.PIXEL_SUMS ? Trait.OWN_SOLVER : Trait.CONIC);
  }

  @Override
  public Factors fit(Problem problem) {
    return solve(problem).factors();
  }

  /** The factors, and the λ that gave them. */
  record Solved(Factors factors, double lambda) {}

  Solved solve(Problem problem) {
    ReducedMatrix signal = LeastSquares.signal(problem);
    LeastSquares full = new LeastSquares(problem.x(), problem.workers());
    LeastSquares fit = full.within(signal);
    Tiles wt = Tiles.of(Matrices.transpose(Start.SMOOTHED.endmembers(problem, signal)));
    Tiles h = new Tiles(problem.rank(), problem.x().columns());
    fit.solve(wt, Nnls::new, h);
    constraint.balance(wt, h);
    Penalty penalty = new Penalty(this, wt);
    DoubleSupplier misfit = () -> Math.max(fit.negligible(), misfit(fit, wt, h.copy()));
    Weight.Tuned tuned =
        weight.tune(
            problem.x().rows() - problem.rank(),
            misfit,
            () -> Math.sqrt(misfit.getAsDouble() / fit.total()),
            lambda -> new Steps(problem, fit, wt, h, constraint, penalty, lambda).run(true));
    full.solve(wt, this::solver, h);
    return new Solved(Factors.of(wt, h, tuned.outcome()), tuned.lambda());
  }

  /** As the user will see it, after the abundance step. */
  private double misfit(LeastSquares fit, Tiles wt, Tiles h) {
    fit.solve(wt, this::solver, h);
    return fit.loss(wt, h, fit.moments(h));
  }

  @Override
  public TileSolver solver(DMatrixRMaj w) {
    return constraint == Constraint.PIXEL_SUMS ? new HullProjection(w) : new Nnls(w);
  }
}

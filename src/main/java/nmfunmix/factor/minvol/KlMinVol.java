package nmfunmix.factor.minvol;

import java.util.Set;
import nmfunmix.UsageException;
import nmfunmix.factor.Convergence;
import nmfunmix.factor.Driver;
import nmfunmix.factor.Factors;
import nmfunmix.factor.Model;
import nmfunmix.factor.Problem;
import nmfunmix.factor.Trait;
import nmfunmix.factor.divergence.BetaNmf;
import nmfunmix.factor.divergence.Divergence;
import nmfunmix.linalg.Kernels;
import nmfunmix.linalg.Matrices;
import nmfunmix.linalg.Products;
import nmfunmix.linalg.TileSolver;
import nmfunmix.linalg.Tiles;
import nmfunmix.linalg.Workers;
import org.ejml.data.DMatrixRMaj;

/**
 * Minimum-volume NMF for photon counts: minimises KL(X | W H) + λ V(W), with spectra that sum to 1.
 * It starts from the least-squares answer, and keeps its balance between misfit and volume.
 *
 * @param options the volume and its weight; the constraint must be {@link Constraint#SPECTRUM_SUMS}
 */
public record KlMinVol(MinVol options) implements Model {
  /** The same volume and weight as with least squares. */
  public static final KlMinVol DEFAULT = new KlMinVol(MinVol.DEFAULT);

  public KlMinVol {
    if (options.constraint() != Constraint.SPECTRUM_SUMS) {
      throw new UsageException(
          "Min-vol with the Kullback-Leibler loss has only model 3: choose that, or least squares.");
    }
  }

  @Override
  public Set<Trait> traits() {
    return Set.of(Trait.OWN_SOLVER, Trait.KNOWN_SPECTRA, Trait.RANK_ABOVE_BANDS);
  }

  @Override
  public Factors fit(Problem problem) {
    Workers workers = problem.workers();
    MinVol.Solved start = options.solve(problem);
    Tiles wt = Tiles.of(Matrices.transpose(start.factors().w()));
    Tiles h = start.factors().h();
    int held = problem.known().held();
    Divergence.lift(wt, held);
    Divergence.lift(h, 0);
    Constraint.SPECTRUM_SUMS.balance(wt, h);
    Divergence divergence = new Divergence(problem.x(), 1, workers);
    Penalty penalty = new Penalty(options, wt);
    Convergence outcome =
        options
            .weight()
            .from(
                start.lambda() / intensity(h, problem),
                () -> error(problem.x(), wt, h, workers),
                lambda ->
                    Driver.run(
                        new KlSteps(divergence, wt, h, held, penalty, lambda),
                        true,
                        problem.stopping(),
                        workers))
            .outcome();
    return Factors.of(wt, h, outcome);
  }

  @Override
  public TileSolver solver(DMatrixRMaj w) {
    return BetaNmf.DEFAULT.solver(w);
  }

  /** Σ x² / Σ x. Near the fit, the divergence is about the squared error divided by this. */
  private static double intensity(Tiles h, Problem problem) {
    double sum = 0; // Of W H, whose spectra sum to 1; unlike that of X, it cannot be negative.
    for (int k = 0; k < h.rows(); k++) {
      sum += Kernels.sum(h.row(k), h.columns());
    }
    return sum > 0 ? Products.squaredNorm(problem.x(), problem.workers()) / sum : 1;
  }

  private static double error(Tiles x, Tiles wt, Tiles h, Workers workers) {
    DMatrixRMaj w = Matrices.transpose(wt.toMatrix());
    return Math.sqrt(Products.squaredError(x, w, h, workers) / Products.squaredNorm(x, workers));
  }
}

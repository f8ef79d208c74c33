package nmfunmix.factor.divergence;

import java.util.List;
import java.util.Set;
import nmfunmix.UsageException;
import nmfunmix.factor.Driver;
import nmfunmix.factor.Factors;
import nmfunmix.factor.Model;
import nmfunmix.factor.ModelType;
import nmfunmix.factor.Problem;
import nmfunmix.factor.Stopping;
import nmfunmix.factor.Trait;
import nmfunmix.factor.nmf.Nmf;
import nmfunmix.linalg.Matrices;
import nmfunmix.linalg.TileSolver;
import nmfunmix.linalg.Tiles;
import nmfunmix.linalg.Workers;
import nmfunmix.option.Option;
import org.ejml.data.DMatrixRMaj;

/**
 * NMF under a β-divergence: minimises D(X | W H) by multiplicative updates with extrapolation, from
 * a rough least-squares NMF (Gillis, <i>Nonnegative Matrix Factorization</i>, sections 5.1 and
 * 8.2).
 *
 * <pre>{@code Factors factors = new BetaNmf(0).fit(Problem.of(spectrogram, 3));}</pre>
 *
 * @param beta 2 for least squares; 1 for Kullback–Leibler, the likelihood of photon counts; 0 for
 *     Itakura–Saito, where the noise is proportional to the signal; or any other number
 */
public record BetaNmf(double beta) implements Model {
  /** Kullback–Leibler, since most detectors count photons. */
  public static final BetaNmf DEFAULT = new BetaNmf(1);

  private static final Option<Double> BETA =
      Option.number(
              "beta",
              "Beta",
              "1 for photon counts (Kullback-Leibler), 0 where the noise is proportional to the signal"
                  + " (Itakura-Saito), 2 for least squares.",
              -10,
              10)
          .byDefault(DEFAULT.beta);

  public static final ModelType TYPE =
      new ModelType(
          "beta",
          "Beta-divergence (photon counts, sound)",
          List.of(BETA),
          values -> new BetaNmf(values.get(BETA)));

  /** Beyond this, one sample outweighs all the others by more than a float can tell. */
  private static final double LARGEST_BETA = 10;

  private static final Stopping ROUGH = new Stopping(30, 1e-3);

  /** Refuses a β that cannot be computed with. */
  public BetaNmf {
    if (!(Math.abs(beta) <= LARGEST_BETA)) {
      throw new UsageException("Beta must be between -10 and 10, not " + beta + ".");
    }
  }

  @Override
  public Set<Trait> traits() {
    return Set.of(Trait.OWN_SOLVER, Trait.KNOWN_SPECTRA, Trait.SELF_TRANSPOSE);
  }

  @Override
  public Factors fit(Problem problem) {
    Workers workers = problem.workers();
    Factors start = Nmf.DEFAULT.fit(problem.until(ROUGH));
    Tiles wt = Tiles.of(Matrices.transpose(start.w()));
    int held = problem.known().held();
    Divergence.lift(wt, held);
    Divergence.lift(start.h(), 0);
    Steps steps = new Steps(new Divergence(problem.x(), beta, workers), wt, start.h(), held);
    return Factors.of(wt, start.h(), Driver.run(steps, true, problem.stopping(), workers));
  }

  @Override
  public TileSolver solver(DMatrixRMaj w) {
    return new BetaSolver(w, new Beta(beta));
  }

  private static final class Steps extends MultiplicativeSteps {
    Steps(Divergence divergence, Tiles wt, Tiles h, int held) {
      super(divergence, wt, h, held);
    }

    @Override
    protected double updateSpectra(Divergence.Moments moments) {
      divergence.improve(wt, moments, held);
      return moments.loss();
    }
  }
}

package nmfunmix.factor.shaped;

import java.util.Arrays;
import java.util.List;
import java.util.Set;
import java.util.function.DoubleFunction;
import java.util.function.DoubleUnaryOperator;
import nmfunmix.UsageException;
import nmfunmix.factor.Convergence;
import nmfunmix.factor.Factors;
import nmfunmix.factor.LeastSquares;
import nmfunmix.factor.Model;
import nmfunmix.factor.ModelType;
import nmfunmix.factor.Problem;
import nmfunmix.factor.Stopping;
import nmfunmix.factor.Trait;
import nmfunmix.factor.nmf.Nmf;
import nmfunmix.linalg.Matrices;
import nmfunmix.linalg.Nnls;
import nmfunmix.linalg.Products;
import nmfunmix.linalg.TileSolver;
import nmfunmix.linalg.Tiles;
import nmfunmix.linalg.Workers;
import nmfunmix.option.Option;
import nmfunmix.option.ValueType;
import org.ejml.data.DMatrixRMaj;

/**
 * Sparse NMF: minimises ‖X − W H‖² where the maps, or the spectra, have a mean {@link Hoyer}
 * sparsity of at least a target (Gillis, <i>Nonnegative Matrix Factorization</i>, section 5.4.4).
 * The constraint's multiplier is raised from near zero until the target is just met.
 *
 * <p>Sparse maps must be found pixel by pixel once the spectra are learnt, so the scale of each
 * spectrum carries its threshold to the {@link #solver}.
 *
 * @param sparsity from 0 (no constraint) to below 1 (a single pixel or band for each component)
 * @param side which factor is sparse
 */
public record SparseNmf(double sparsity, Side side) implements Model {
  /** Maps that each cover about a third of the image. */
  public static final SparseNmf DEFAULT = new SparseNmf(0.4, Side.MAPS);

  private static final Option<Double> SPARSITY =
      Option.number(
              "sparsity",
              "Sparsity (0 to 1)",
              "The least mean Hoyer sparsity: 0 allows a flat map, and near 1 each is a single point.",
              0,
              1)
          .byDefault(DEFAULT.sparsity);
  private static final Option<Side> SIDE =
      Option.of(
          "sparse",
          "What is sparse",
          "Whether the maps or the spectra are to be sparse.",
          ValueType.choice(Side.class, "maps=The maps", "spectra=The spectra"));

  public static final ModelType TYPE =
      new ModelType(
          "sparse",
          "Sparse (small, local parts)",
          List.of(SPARSITY, SIDE),
          values -> new SparseNmf(values.get(SPARSITY), values.get(SIDE)));

  /** How far above the target the sparsity may end. */
  private static final double SLACK = 1e-3;

  private static final int MOST_TRIALS = 60;

  /** Each trial starts from the one before, so it need not converge on its own. */
  private static final Stopping TRIAL = new Stopping(30, 1e-4);

  /** The first multiplier makes the penalty at most this share of ‖X‖². */
  private static final double FIRST_SHARE = 1e-4;

  /** Refuses a target that cannot be met. */
  public SparseNmf {
    if (!(sparsity >= 0 && sparsity < 1)) {
      throw new UsageException(
          "Sparsity must be at least 0 and below 1, such as 0.85, not " + sparsity + ".");
    }
  }

  @Override
  public Set<Trait> traits() {
    return side == Side.MAPS
        ? Set.of(Trait.OWN_SOLVER, Trait.SELF_TRANSPOSE)
        : Set.of(Trait.SELF_TRANSPOSE);
  }

  @Override
  public Factors fit(Problem problem) {
    Workers workers = problem.workers();
    Factors plain = Nmf.DEFAULT.fit(problem.until(TRIAL));
    Tiles wt = Tiles.of(Matrices.transpose(plain.w()));
    Tiles h = plain.h();
    Tiles sparse = side == Side.MAPS ? h : wt;
    LeastSquares fit = new LeastSquares(problem.x(), workers);
    LeastSquares rough = fit.within(LeastSquares.signal(problem));
    double first = FIRST_SHARE * fit.total() / (problem.rank() * Math.sqrt(sparse.columns()));
    double mu =
        leastMeeting(
            first,
            trial -> {
              descend(problem.until(TRIAL), rough, wt, h, trial);
              return Hoyer.sparsity(sparse);
            });
    Convergence outcome = descend(problem, fit, wt, h, mu);
    for (int i = 0; i < MOST_TRIALS && Hoyer.sparsity(sparse) < sparsity; i++) {
      mu *= 1 + 0.02 * (i + 1);
      outcome = descend(problem, fit, wt, h, mu).after(outcome);
    }
    if (side == Side.MAPS) {
      encodeThresholds(problem, wt, h, mu);
    }
    return Factors.of(wt, abundances(problem, wt), outcome);
  }

  @Override
  public TileSolver solver(DMatrixRMaj w) {
    return side == Side.MAPS ? new SparseSolver(w) : new Nnls(w);
  }

  private Convergence descend(Problem problem, LeastSquares fit, Tiles wt, Tiles h, double mu) {
    return new ShapedDescent(problem, fit, wt, h, side, new Hoyer(mu)).run(true);
  }

  private Tiles abundances(Problem problem, Tiles wt) {
    DMatrixRMaj w = Matrices.transpose(wt.toMatrix());
    return Products.solve(problem.x(), problem.rank(), () -> solver(w), problem.workers());
  }

  /**
   * Scales the spectra so that the solver's thresholds are in the proportions of the penalty's
   * slopes, μ / (2 ‖hₖ‖), and its maps just meet the target.
   */
  private void encodeThresholds(Problem problem, Tiles wt, Tiles h, double mu) {
    DMatrixRMaj energies = Products.gram(h, problem.workers());

    DoubleFunction<Tiles> scaled =
        trial -> {
          double[] scales = new double[h.rows()];
          Arrays.setAll(scales, k -> trial > 0 ? 2 * Math.sqrt(energies.get(k, k)) / trial : 1);
          Tiles copy = wt.copy();
          copy.scaleRows(scales);
          return copy;
        };
    // The solver's slopes differ a little from the descent's, so the search starts below μ.
    double least =
        leastMeeting(mu / 9, trial -> Hoyer.sparsity(abundances(problem, scaled.apply(trial))));
    wt.setTo(scaled.apply(least));
  }

  /**
   * About the least multiplier, from {@code first} up, at which the target is met. It grows by a
   * factor that shrinks each time the target is crossed, which copes with a measure that depends on
   * the trials before.
   */
  private double leastMeeting(double first, DoubleUnaryOperator sparsityAt) {
    double mu = first;
    double factor = 3;
    boolean met = false;
    for (int trial = 0; trial < MOST_TRIALS; trial++) {
      double excess = sparsityAt.applyAsDouble(mu) - sparsity;
      if (excess >= 0 && (mu <= first || excess <= SLACK || factor < 1.01)) {
        break;
      }
      if (met != (excess >= 0)) {
        met = !met;
        factor = Math.max(1.005, Math.sqrt(factor));
      }
      mu = met ? mu / factor : mu * factor;
    }
    return mu;
  }
}

package nmfunmix.factor.separable;

import java.util.List;
import java.util.Random;
import java.util.Set;
import nmfunmix.UsageException;
import nmfunmix.factor.Factors;
import nmfunmix.factor.Model;
import nmfunmix.factor.ModelType;
import nmfunmix.factor.Problem;
import nmfunmix.factor.Trait;
import nmfunmix.linalg.Kernels;
import nmfunmix.linalg.Matrices;
import nmfunmix.linalg.Nnls;
import nmfunmix.linalg.Products;
import nmfunmix.linalg.ReducedMatrix;
import nmfunmix.linalg.Tiles;
import nmfunmix.linalg.Workers;
import nmfunmix.option.Option;
import nmfunmix.option.ValueType;
import org.ejml.data.DMatrixRMaj;

/**
 * Separable NMF: every endmember is taken from pure pixels of X, with negative values set to zero
 * (Gillis, <i>Nonnegative Matrix Factorization</i>, chapter 7). {@link Factors#pure} says where
 * they are.
 *
 * @param algorithm how the pixels are found
 * @param candidates the most pixels that {@link Algorithm#SMOOTHED} averages for an endmember; 0
 *     chooses it from the number of pixels
 * @param normalise whether pixels are first scaled to the same ℓ1 norm, so that a dim pure pixel
 *     beats a bright mixed one
 */
public record Separable(Algorithm algorithm, int candidates, boolean normalise) implements Model {
  /** Smoothed, since real images are noisy; not normalised, since that amplifies the background. */
  public static final Separable DEFAULT = new Separable(Algorithm.SMOOTHED, 0, false);

  private static final Option<Algorithm> ALGORITHM =
      Option.of(
          "algorithm",
          "Algorithm",
          "How the pure pixels are found. smoothed averages the nearest candidates, and so"
              + " ignores hot pixels.",
          ValueType.choice(
              Algorithm.class,
              "smoothed=Averages of pure pixels",
              "spa=Successive projection (SPA)",
              "snpa=Nonnegative projection (SNPA)",
              "faw=Fast anchor words (FAW)",
              "vca=Vertex component analysis (VCA)",
              "nfindr=Largest simplex (N-FINDR)",
              "spa-spa=SPA, preconditioned by SPA",
              "mve-spa=SPA, preconditioned by an ellipsoid",
              "self-dictionary=Self-dictionary",
              "best=Whichever fits best"));
  private static final Option<Integer> CANDIDATES =
      Option.of(
              "candidates",
              "Pixels to average",
              "The most pixels that are averaged for a spectrum; 0 chooses it.",
              ValueType.whole(0, ValueType.UNLIMITED))
          .onlyWith(ALGORITHM.key(), List.of("smoothed", "best"));
  private static final Option<Boolean> NORMALISE =
      Option.flag(
          "normalise",
          "Ignore brightness",
          "Scales all pixels to the same sum first, so that a dim pure pixel can be chosen.");

  public static final ModelType TYPE =
      new ModelType(
          "separable",
          "Separable (picks pure pixels)",
          List.of(ALGORITHM, CANDIDATES, NORMALISE),
          values ->
              new Separable(values.get(ALGORITHM), values.get(CANDIDATES), values.get(NORMALISE)));

  /** Ways to find the pure pixels. */
  public enum Algorithm {
    /** Averages of pure pixels; passes over hot pixels. */
    SMOOTHED(true),
    /** Successive projection. */
    SPA(false),
    /** Successive nonnegative projection. */
    SNPA(true),
    /** Fast anchor words. */
    FAW(false),
    /** Vertex component analysis. */
    VCA(false),
    /** N-FINDR: the simplex of largest volume. */
    NFINDR(false),
    /** SPA, preconditioned by SPA. */
    SPA_SPA(false),
    /** SPA, preconditioned by the minimum-volume ellipsoid. */
    MVE_SPA(false),
    /** The convex self-dictionary model, on preselected pixels. */
    SELF_DICTIONARY(true),
    /** Whichever of the others fits X best. */
    BEST(true);

    private final boolean allowsRankAboveBands;

    Algorithm(boolean allowsRankAboveBands) {
      this.allowsRankAboveBands = allowsRankAboveBands;
    }
  }

  public Separable {
    if (candidates > 0 && algorithm != Algorithm.SMOOTHED && algorithm != Algorithm.BEST) {
      throw new UsageException(
          "The algorithm "
              + algorithm
              + " averages no pixels: give 0 candidates, or choose SMOOTHED.");
    }
    if (candidates < 0) {
      throw new UsageException(
          "The number of pixels to average is " + candidates + ": give 1 or more, or 0 for auto.");
    }
  }

  /** The algorithm with its default settings. */
  public static Separable of(Algorithm algorithm) {
    return new Separable(algorithm, DEFAULT.candidates, DEFAULT.normalise);
  }

  @Override
  public Set<Trait> traits() {
    return algorithm.allowsRankAboveBands ? Set.of(Trait.RANK_ABOVE_BANDS) : Set.of();
  }

  @Override
  public Factors fit(Problem problem) {
    Tiles x = normalise ? normalised(problem.x()) : problem.x();
    Picks picks = pick(algorithm, x, problem);
    DMatrixRMaj w = Matrices.clip(picks.w());
    Tiles h = Nnls.solve(problem.x(), w, problem.workers());
    return new Factors(w, h, picks.columns(), problem.rank(), true);
  }

  private Picks pick(Algorithm by, Tiles x, Problem problem) {
    int rank = problem.rank();
    Workers workers = problem.workers();
    Random random = new Random(problem.seed());
    return switch (by) {
      case SMOOTHED ->
          SmoothedSpa.select(x, new DMatrixRMaj(x.rows(), 0), rank, candidates, workers);
      case SPA -> Picks.of(x, Spa.select(x, rank, workers));
      case SNPA -> Picks.of(x, Snpa.select(x, rank, workers));
      case FAW -> Picks.of(x, Vertices.faw(signal(x, problem), rank, workers));
      case VCA -> Picks.of(x, Vertices.vca(signal(x, problem), rank, random, workers));
      case NFINDR -> Picks.of(x, Vertices.nfindr(signal(x, problem), rank, random, workers));
      case SPA_SPA -> Picks.of(x, Preconditioned.bySpa(signal(x, problem), rank, workers));
      case MVE_SPA -> Picks.of(x, Preconditioned.byEllipsoid(signal(x, problem), rank, workers));
      case SELF_DICTIONARY ->
          Picks.of(x, SelfDictionary.select(signal(x, problem), rank, random, workers));
      case BEST -> best(x, problem);
    };
  }

  private Picks best(Tiles x, Problem problem) {
    Picks best = pick(Algorithm.SMOOTHED, x, problem);
    double least = error(best, problem);
    for (Algorithm other : Algorithm.values()) {
      boolean applies = other.allowsRankAboveBands || problem.rank() <= x.rows();
      if (applies && other != Algorithm.SMOOTHED && other != Algorithm.BEST) {
        Picks picks = pick(other, x, problem);
        double error = error(picks, problem);
        if (error < least) {
          best = picks;
          least = error;
        }
      }
    }
    return best;
  }

  private static double error(Picks picks, Problem problem) {
    DMatrixRMaj w = Matrices.clip(picks.w().copy());
    Tiles h = Nnls.solve(problem.x(), w, problem.workers());
    return Products.squaredError(problem.x(), w, h, problem.workers());
  }

  private static Tiles signal(Tiles x, Problem problem) {
    return ReducedMatrix.of(x, problem.rank(), problem.workers()).y();
  }

  private static Tiles normalised(Tiles x) {
    Tiles unit = x.copy();
    for (int t = 0; t < unit.count(); t++) {
      float[] scales = new float[Tiles.WIDTH];
      for (float[] row : unit.tile(t)) {
        for (int i = 0; i < scales.length; i++) {
          scales[i] += Math.abs(row[i]);
        }
      }
      for (int i = 0; i < scales.length; i++) {
        scales[i] = scales[i] > Float.MIN_NORMAL ? 1 / scales[i] : 0;
      }
      for (float[] row : unit.tile(t)) {
        Kernels.times(row, scales, Tiles.WIDTH, row);
      }
    }
    return unit;
  }
}

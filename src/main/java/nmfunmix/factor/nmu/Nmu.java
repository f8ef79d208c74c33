package nmfunmix.factor.nmu;

import java.util.Arrays;
import java.util.List;
import java.util.Set;
import nmfunmix.UsageException;
import nmfunmix.factor.Convergence;
import nmfunmix.factor.Descent;
import nmfunmix.factor.Driver;
import nmfunmix.factor.Factors;
import nmfunmix.factor.Model;
import nmfunmix.factor.ModelType;
import nmfunmix.factor.Problem;
import nmfunmix.factor.Stopping;
import nmfunmix.factor.Trait;
import nmfunmix.linalg.Kernels;
import nmfunmix.linalg.Matrices;
import nmfunmix.linalg.Products;
import nmfunmix.linalg.Ranking;
import nmfunmix.linalg.TileSolver;
import nmfunmix.linalg.Tiles;
import nmfunmix.linalg.Vectors;
import nmfunmix.option.Option;
import org.ejml.data.DMatrixRMaj;
import org.ejml.dense.row.CommonOps_DDRM;

/**
 * Nonnegative matrix underapproximation: takes one component at a time, each the best w hᵀ that
 * stays under what the earlier ones left (Gillis, <i>Nonnegative Matrix Factorization</i>, sections
 * 5.4.5 and 8.7.1). Later components are ever sparser, and a higher rank only adds to the list. It
 * fits less closely than NMF.
 *
 * <p>Under an exact bound, one noisy sample at zero would empty a whole pixel. So overshooting is
 * made costly instead of forbidden, and the cost is raised in stages from plain least squares.
 *
 * @param strictness how many times more an overshoot costs than the same shortfall
 */
public record Nmu(double strictness) implements Model {
  /** Keeps the fit about 1.7 standard deviations of the noise under the data. */
  public static final Nmu DEFAULT = new Nmu(100);

  private static final Option<Double> STRICTNESS =
      Option.number(
              "strictness",
              "Strictness",
              "How many times more it costs to exceed the image than to fall short of it.",
              1,
              1e6)
          .byDefault(DEFAULT.strictness);

  public static final ModelType TYPE =
      new ModelType(
          "nmu",
          "Underapproximation (one part at a time)",
          List.of(STRICTNESS),
          values -> new Nmu(values.get(STRICTNESS)));

  private static final double STAGE = 4;
  private static final int SOLVER_STEPS = 10;
  private static final int LEARNING_STEPS = 3;

  /** An early stage only has to give the next one its start. */
  private static final Stopping EARLY = new Stopping(15, 1e-3);

  /** Refuses a strictness that floats cannot carry. */
  public Nmu {
    if (!(strictness >= 1 && strictness <= 1e6)) {
      throw new UsageException("Strictness must be between 1 and 1e6, not " + strictness + ".");
    }
  }

  @Override
  public Set<Trait> traits() {
    return Set.of(Trait.OWN_SOLVER, Trait.RANK_ABOVE_BANDS, Trait.ORDERED, Trait.CONIC);
  }

  @Override
  public Factors fit(Problem problem) {
    Tiles residual = problem.x().copy();

    double negligible = 1e-10 * Products.squaredNorm(residual, problem.workers());
    DMatrixRMaj w = new DMatrixRMaj(residual.rows(), problem.rank());
    Tiles h = new Tiles(problem.rank(), residual.columns());
    int iterations = 0;
    boolean converged = true;
    for (int k = 0; k < problem.rank(); k++) {
      Part part = best(problem.on(residual), negligible);
      Convergence outcome = part.outcome;
      iterations += outcome.iterations();
      converged &= outcome.converged();
      float[] spectrum = part.spectrum;
      for (int band = 0; band < spectrum.length; band++) {
        w.set(band, k, spectrum[band]);
      }
      int row = k;
      problem
          .workers()
          .forEach(h.count(), t -> take(residual.tile(t), spectrum, h.width(t), h.tile(t)[row]));
    }
    return new Factors(w, h, new int[0], iterations, converged);
  }

  /** The same sequence for each pixel, so the order of the columns of W matters. */
  @Override
  public TileSolver solver(DMatrixRMaj w) {
    float[][] spectra = Matrices.floats(Matrices.transpose(w));
    float[][] residual = new float[w.numRows][Tiles.WIDTH];
    return (x, count, h) -> {
      for (int band = 0; band < residual.length; band++) {
        System.arraycopy(x[band], 0, residual[band], 0, count);
      }
      for (int k = 0; k < spectra.length; k++) {
        take(residual, spectra[k], count, h[k]);
      }
    };
  }

  /**
   * A gentle first stage from the brightest pixel finds broad components, but can end on one that
   * covers every band with almost no abundance. A strict one from the brightest band finds small
   * parts. Both are tried.
   */
  private Part best(Problem problem, double negligible) {
    Tiles positive = problem.x().copy();
    float[] energies = new float[positive.rows()];
    for (int t = 0; t < positive.count(); t++) {
      for (int band = 0; band < energies.length; band++) {
        float[] row = positive.tile(t)[band];
        Kernels.positivePart(row, row.length, row);
        energies[band] += (float) Kernels.sum(row, row.length);
      }
    }
    int pixel = Ranking.largest(Products.columnSquares(positive, problem.workers()));
    DMatrixRMaj spectrum = new DMatrixRMaj(positive.column(pixel));
    Matrices.normaliseColumns(spectrum);
    Tiles oneBand = new Tiles(1, energies.length);
    oneBand.set(0, Ranking.largest(energies), 1);
    Part small = learn(problem, oneBand, Math.sqrt(strictness), negligible);
    Part broad = learn(problem, Tiles.of(Matrices.transpose(spectrum)), 1, negligible);
    return broad.outcome.loss() < small.outcome.loss() ? broad : small;
  }

  private Part learn(Problem problem, Tiles wt, double firstCost, double negligible) {
    Tiles h = new Tiles(1, problem.x().columns());
    Convergence outcome = new Convergence(0, 0, true);
    for (double cost = firstCost; ; cost = Math.min(strictness, cost * STAGE)) {
      Steps steps = new Steps(problem, new Underfit((float) cost - 1), wt, h, negligible);
      Stopping stopping = cost == strictness ? problem.stopping() : EARLY;
      // Extrapolation overshoots the bound, where the loss is steep.
      outcome = Driver.run(steps, false, stopping, problem.workers()).after(outcome);
      if (cost == strictness) {
        return new Part(wt.row(0), outcome);
      }
    }
  }

  private void take(float[][] residual, float[] spectrum, int count, float[] h) {
    Arrays.fill(h, 0, count, 0);
    new Underfit((float) strictness - 1).improveMap(residual, spectrum, count, SOLVER_STEPS, h);
    Underfit.deflate(residual, spectrum, h, count);
  }

  private record Part(float[] spectrum, Convergence outcome) {}

  private record Steps(Problem problem, Underfit underfit, Tiles wt, Tiles h, double negligible)
      implements Descent {
    @Override
    public List<Tiles> blocks() {
      return List.of(h, wt);
    }

    @Override
    public void update(int block) {
      Tiles residual = problem.x();
      if (block == 0) {
        float[] w = wt.row(0);
        problem
            .workers()
            .forEach(
                h.count(),
                t ->
                    underfit.improveMap(
                        residual.tile(t), w, h.width(t), LEARNING_STEPS, h.tile(t)[0]));
        return;
      }
      for (int step = 0; step < LEARNING_STEPS; step++) {
        DMatrixRMaj moments = moments();
        double[] w = new double[wt.columns()];
        Arrays.setAll(w, band -> Math.max(0, moments.get(0, band) / moments.get(1, band)));
        double length = Vectors.norm(w);
        if (length > 0) { // Otherwise nothing is left to fit.
          wt.setRow(0, Arrays.stream(w).map(value -> value / length).toArray());
          h.scaleRows(new double[] {length});
        }
      }
    }

    @Override
    public double loss() {
      return CommonOps_DDRM.sumRows(moments(), null).get(2);
    }

    private DMatrixRMaj moments() {
      float[] w = wt.row(0);
      return Products.sum(
          h,
          3,
          w.length,
          problem.workers(),
          (sum, t) -> underfit.addMoments(problem.x().tile(t), w, h.tile(t)[0], h.width(t), sum));
    }
  }
}

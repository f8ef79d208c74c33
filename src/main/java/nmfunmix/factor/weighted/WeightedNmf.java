package nmfunmix.factor.weighted;

import java.util.List;
import java.util.Set;
import nmfunmix.factor.Convergence;
import nmfunmix.factor.Descent;
import nmfunmix.factor.Driver;
import nmfunmix.factor.Factors;
import nmfunmix.factor.Model;
import nmfunmix.factor.ModelType;
import nmfunmix.factor.Problem;
import nmfunmix.factor.Trait;
import nmfunmix.factor.nmf.Nmf;
import nmfunmix.factor.nmf.Start;
import nmfunmix.linalg.GramNnls;
import nmfunmix.linalg.Kernels;
import nmfunmix.linalg.Matrices;
import nmfunmix.linalg.Products;
import nmfunmix.linalg.TileSolver;
import nmfunmix.linalg.Tiles;
import nmfunmix.linalg.Workers;
import org.ejml.data.DMatrixRMaj;

/**
 * NMF with missing samples: minimises Σ P ∘ (X − W H)², where the weight P is 0 for a NaN in X and
 * 1 elsewhere (Gillis, <i>Nonnegative Matrix Factorization</i>, on weighted NMF). It can learn from
 * an image in which no pixel is complete. H and W are solved exactly in turn.
 *
 * <pre>{@code Factors factors = WeightedNmf.DEFAULT.fit(Problem.of(xWithNans, 3));}</pre>
 */
public record WeightedNmf() implements Model {
  public static final WeightedNmf DEFAULT = new WeightedNmf();

  public static final ModelType TYPE =
      ModelType.of("weighted", "Weighted (many missing samples)", DEFAULT);

  /**
   * Lifts a diagonal above the rounding of floats, which could make the matrix indefinite. Derived.
   */
  private static final double RIDGE = 1 + 5e-7;

  @Override
  public Set<Trait> traits() {
    return Set.of(Trait.MISSING_SAMPLES, Trait.CONIC, Trait.SELF_TRANSPOSE);
  }

  @Override
  public Factors fit(Problem problem) {
    Workers workers = problem.workers();
    Observed observed = Observed.of(problem.x());
    if (observed.complete()) {
      return Nmf.DEFAULT.fit(problem);
    }
    DMatrixRMaj w = Start.SEPARABLE.endmembers(problem.on(observed.filled(problem)));
    Tiles wt = Tiles.of(Matrices.transpose(w));
    Tiles h = new Tiles(problem.rank(), problem.x().columns());
    Convergence outcome =
        Driver.run(new Steps(observed, wt, h, workers), true, problem.stopping(), workers);
    return Factors.of(wt, h, outcome);
  }

  @Override
  public TileSolver solver(DMatrixRMaj w) {
    return new GappedNnls(w);
  }

  private record Steps(Observed observed, Tiles wt, Tiles h, Workers workers) implements Descent {
    @Override
    public List<Tiles> blocks() {
      return List.of(h, wt);
    }

    @Override
    public void update(int block) {
      if (block == 0) {
        solveAbundances();
      } else {
        solveSpectra();
      }
    }

    private void solveAbundances() {
      DMatrixRMaj w = Matrices.transpose(wt.toMatrix());
      workers.forEach(
          h.count(),
          () -> new GappedNnls(w),
          (nnls, t) ->
              nnls.improve(
                  observed.weights().tile(t), observed.values().tile(t), h.width(t), h.tile(t)));
    }

    /**
     * Each band has its own Gram matrix H diag(p) Hᵀ, of which row (k, l) of {@code sums} is an
     * entry.
     */
    private void solveSpectra() {
      int rank = h.rows();
      int pairs = rank * (rank + 1) / 2;
      DMatrixRMaj sums =
          Products.sum(
              h,
              pairs,
              wt.columns(),
              workers,
              (sum, t) -> {
                float[][] products = Tiles.workspace(pairs);
                for (int k = 0, pair = 0; k < rank; k++) {
                  for (int l = 0; l <= k; l++) {
                    Kernels.times(h.tile(t)[k], h.tile(t)[l], h.width(t), products[pair++]);
                  }
                }
                Kernels.addCross(products, observed.weights().tile(t), h.width(t), sum);
              });
      DMatrixRMaj rights = Products.cross(h, observed.values(), workers);
      GramNnls nnls = new GramNnls(rank);
      double[] gram = new double[rank * rank];
      for (int band = 0; band < wt.columns(); band++) {
        for (int k = 0, pair = 0; k < rank; k++) {
          for (int l = 0; l <= k; l++) {
            gram[k * rank + l] = sums.get(pair++, band);
            gram[l * rank + k] = gram[k * rank + l];
          }
          gram[k * rank + k] *= RIDGE;
        }
        double[] values = wt.column(band);
        nnls.solve(gram, Matrices.column(rights, band), values);
        wt.setColumn(band, values);
      }
    }

    @Override
    public double loss() {
      return observed.squaredError(Matrices.transpose(wt.toMatrix()), h, workers);
    }

    @Override
    public double negligible() {
      return 1e-10 * observed.total();
    }
  }
}

package nmfunmix.factor.weighted;

import java.util.List;
import nmfunmix.factor.Descent;
import nmfunmix.factor.Driver;
import nmfunmix.factor.Factors;
import nmfunmix.factor.Model;
import nmfunmix.factor.Outcome;
import nmfunmix.factor.Problem;
import nmfunmix.factor.nmf.Nmf;
import nmfunmix.factor.nmf.Start;
import nmfunmix.linalg.Kernels;
import nmfunmix.linalg.Matrices;
import nmfunmix.linalg.Nnls;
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
    Outcome outcome =
        Driver.run(new Steps(observed, wt, h, workers), true, problem.stopping(), workers);
    return Factors.of(wt, h, outcome);
  }

  @Override
  public TileSolver solver(DMatrixRMaj w) {
    Nnls plain = new Nnls(w);
    WeightedNnls weighted = new WeightedNnls(w);
    float[][] weights = new float[w.numRows][Tiles.WIDTH];
    float[][] values = new float[w.numRows][Tiles.WIDTH];
    return (x, count, h) -> {
      int missing = Observed.split(x, count, weights, values);
      plain.solve(values, count, h);
      if (missing > 0) {
        weighted.solve(weights, values, count, h);
      }
    };
  }

  @Override
  public boolean takesMissing() {
    return true;
  }

  @Override
  public boolean conic() {
    return true;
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
          () -> new WeightedNnls(w),
          (nnls, t) ->
              nnls.solve(
                  observed.weights().tile(t), observed.values().tile(t), h.width(t), h.tile(t)));
    }

    private void solveSpectra() {
      int pairs = PackedNnls.pairs(h.rows());
      DMatrixRMaj sums =
          Products.sum(
              h,
              pairs,
              wt.columns(),
              workers,
              (sum, t) -> {
                float[][] products = new float[pairs][Tiles.WIDTH];
                PackedNnls.multiplyPairs(h.tile(t), h.width(t), products);
                Kernels.addCross(products, observed.weights().tile(t), h.width(t), sum);
              });
      DMatrixRMaj cross = Products.cross(h, observed.values(), workers);
      Tiles grams = Tiles.of(sums);
      Tiles rights = Tiles.of(cross);
      workers.forEach(
          wt.count(),
          () -> new PackedNnls(h.rows()),
          (nnls, t) -> nnls.solve(grams.tile(t), rights.tile(t), wt.width(t), wt.tile(t)));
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

package nmfunmix.factor.onmf;

import java.util.List;
import java.util.Set;
import nmfunmix.factor.Convergence;
import nmfunmix.factor.Factors;
import nmfunmix.factor.LeastSquares;
import nmfunmix.factor.Model;
import nmfunmix.factor.ModelType;
import nmfunmix.factor.Problem;
import nmfunmix.factor.Trait;
import nmfunmix.factor.nmf.Start;
import nmfunmix.linalg.Matrices;
import nmfunmix.linalg.ReducedMatrix;
import nmfunmix.linalg.TileSolver;
import nmfunmix.linalg.Tiles;
import org.ejml.data.DMatrixRMaj;

/**
 * Orthogonal NMF: minimises ‖X − W H‖² over W ≥ 0 and H ≥ 0 with at most one positive entry in each
 * column of H, which clusters the pixels by angle. It alternates exact updates of H and W (Gillis,
 * <i>Nonnegative Matrix Factorization</i>, sections 4.3.2 and 8.3.1).
 *
 * @param start where to start
 */
public record Onmf(Start start) implements Model {
  /** From averages of the purest pixels, which gives even a rare material its own cluster. */
  public static final Onmf DEFAULT = new Onmf(Start.SMOOTHED);

  public static final ModelType TYPE =
      new ModelType(
          "onmf",
          "Orthogonal (one component per pixel)",
          List.of(Start.OPTION),
          values -> new Onmf(values.get(Start.OPTION)));

  @Override
  public Set<Trait> traits() {
    return Set.of(Trait.OWN_SOLVER, Trait.ONE_PER_PIXEL, Trait.RANK_ABOVE_BANDS, Trait.CONIC);
  }

  @Override
  public Factors fit(Problem problem) {
    ReducedMatrix signal = LeastSquares.signal(problem);
    Tiles wt = Tiles.of(Matrices.transpose(start.endmembers(problem, signal)));
    Tiles h = new Tiles(problem.rank(), problem.x().columns());
    LeastSquares full = new LeastSquares(problem.x(), problem.workers());
    Convergence rough = new Clustering(problem, full.within(signal), wt, h).search();
    Convergence outcome = new Clustering(problem, full, wt, h).run(false).after(rough);
    return Factors.of(wt, h, outcome);
  }

  @Override
  public TileSolver solver(DMatrixRMaj w) {
    return new NearestEndmember(w);
  }
}

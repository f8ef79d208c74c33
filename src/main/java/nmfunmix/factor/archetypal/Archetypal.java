package nmfunmix.factor.archetypal;

import java.util.Arrays;
import java.util.List;
import java.util.Set;
import java.util.stream.Stream;
import nmfunmix.factor.Convergence;
import nmfunmix.factor.Descent;
import nmfunmix.factor.Driver;
import nmfunmix.factor.Factors;
import nmfunmix.factor.Model;
import nmfunmix.factor.ModelType;
import nmfunmix.factor.Problem;
import nmfunmix.factor.Trait;
import nmfunmix.linalg.Matrices;
import nmfunmix.linalg.Nnls;
import nmfunmix.linalg.Products;
import nmfunmix.linalg.Ranking;
import nmfunmix.linalg.Tiles;
import nmfunmix.linalg.Workers;
import org.ejml.data.DMatrixRMaj;
import org.ejml.dense.row.CommonOps_DDRM;

/**
 * Archetypal (convex) NMF: minimises ‖X − X C H‖² over C ≥ 0 and H ≥ 0, with each column of C
 * summing to 1 (Gillis, <i>Nonnegative Matrix Factorization</i>, section 5.4.2). Every endmember is
 * an average of pixels, so none is more extreme than the image. The descent starts from the {@link
 * PurestMeans}. Where X has negative entries, any that remain in X C are set to zero at the end.
 */
public record Archetypal() implements Model {
  public static final Archetypal DEFAULT = new Archetypal();

  public static final ModelType TYPE =
      ModelType.of("archetypal", "Archetypal (averages of real pixels)", DEFAULT);

  @Override
  public Set<Trait> traits() {
    return Set.of(Trait.KNOWN_SPECTRA, Trait.CONIC);
  }

  @Override
  public Factors fit(Problem problem) {
    float[] weights = new float[problem.x().columns()];
    Arrays.fill(weights, 1);
    double[][] start = PurestMeans.fit(problem, weights, new double[0][]).spectra();
    Steps steps = new Steps(problem, PixelDirections.of(problem.x(), weights), start);
    Convergence outcome = Driver.run(steps, false, problem.stopping(), problem.workers());
    DMatrixRMaj w = Matrices.clip(steps.w);
    Tiles h = Nnls.solve(problem.x(), w, problem.workers());
    return new Factors(w, h, new int[0], outcome.iterations(), outcome.converged());
  }

  /** Solves for H exactly, then moves each endmember within the hull of the pixels' directions. */
  private static final class Steps implements Descent {
    private final Problem problem;
    private final Workers workers;
    private final PixelDirections cloud;
    private final DMatrixRMaj w;
    private final List<ConvexCombination> averages;
    private final Tiles h;
    private final double energy;

    Steps(Problem problem, PixelDirections cloud, double[][] start) {
      this.problem = problem;
      this.cloud = cloud;
      workers = problem.workers();
      w = Matrices.transpose(new DMatrixRMaj(start));
      averages = Stream.of(start).map(ConvexCombination::new).toList();
      h = new Tiles(problem.rank(), problem.x().columns());
      energy = Products.squaredNorm(problem.x(), workers);
    }

    @Override
    public List<Tiles> blocks() {
      return List.of(h);
    }

    @Override
    public void update(int block) {
      h.setTo(Nnls.solve(problem.x(), w, workers));
      DMatrixRMaj cross = Products.cross(problem.x(), h, workers);
      DMatrixRMaj gram = Products.gram(h, workers);
      Tiles gains = Products.inner(downhill(cross, gram), cloud.directions(), workers);
      for (int k = problem.known().held(); k < w.numCols; k++) {
        if (gram.get(k, k) > 0) {
          double[] target = Matrices.column(downhill(cross, gram), k);
          for (int b = 0; b < target.length; b++) {
            target[b] = w.get(b, k) + target[b] / gram.get(k, k);
          }
          double[] offered = cloud.directions().column(Ranking.largest(gains.row(k)));
          Matrices.setColumn(w, k, averages.get(k).nearest(target, offered));
        }
      }
    }

    /** X Hᵀ − W H Hᵀ: minus the gradient. */
    private DMatrixRMaj downhill(DMatrixRMaj cross, DMatrixRMaj gram) {
      return CommonOps_DDRM.subtract(cross, Matrices.times(w, gram), null);
    }

    @Override
    public double loss() {
      return Products.squaredError(problem.x(), w, h, workers);
    }

    @Override
    public double negligible() {
      return 1e-12 * energy;
    }
  }
}

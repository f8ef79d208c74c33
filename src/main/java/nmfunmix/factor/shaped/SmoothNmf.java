package nmfunmix.factor.shaped;

import java.util.List;
import java.util.Set;
import nmfunmix.UsageException;
import nmfunmix.factor.Factors;
import nmfunmix.factor.LeastSquares;
import nmfunmix.factor.Model;
import nmfunmix.factor.ModelType;
import nmfunmix.factor.Problem;
import nmfunmix.factor.Trait;
import nmfunmix.factor.nmf.Nmf;
import nmfunmix.linalg.Matrices;
import nmfunmix.linalg.Products;
import nmfunmix.linalg.Workers;
import nmfunmix.option.Option;
import org.ejml.data.DMatrixRMaj;

/**
 * NMF with smooth spectra: minimises ‖X − W H‖² + λ Σₖ ‖hₖ‖² ‖D wₖ‖² (after Gillis, <i>Nonnegative
 * Matrix Factorization</i>, section 5.3). D takes second differences between neighbouring bands,
 * which blunt a peak far less than first differences do. The factor ‖hₖ‖² makes λ a pure number,
 * the same for bright and dim components.
 *
 * @param smoothness sets λ: at the answer of plain NMF, the penalty is this multiple of the misfit.
 *     So clean spectra, and those that are sharp by nature, are smoothed little
 */
public record SmoothNmf(double smoothness) implements Model {
  /** Adds at most about 5% to the error. */
  public static final SmoothNmf DEFAULT = new SmoothNmf(0.1);

  private static final Option<Double> SMOOTHNESS =
      Option.number(
              "smoothness",
              "Smoothness",
              "Higher gives smoother spectra. It is relative to the misfit.",
              0,
              1e6)
          .byDefault(DEFAULT.smoothness);

  public static final ModelType TYPE =
      new ModelType(
          "smooth",
          "Smooth spectra",
          List.of(SMOOTHNESS),
          values -> new SmoothNmf(values.get(SMOOTHNESS)));

  /** Refuses a negative weight. */
  public SmoothNmf {
    if (!(smoothness >= 0 && smoothness <= 1e6)) {
      throw new UsageException("Smoothness must be between 0 and 1e6, not " + smoothness + ".");
    }
  }

  @Override
  public Set<Trait> traits() {
    return Set.of(Trait.CONIC, Trait.SELF_TRANSPOSE);
  }

  @Override
  public Factors fit(Problem problem) {
    Workers workers = problem.workers();
    Factors plain = Nmf.DEFAULT.fit(problem);
    DMatrixRMaj energies = Products.gram(plain.h(), workers);
    double curvature = 0;
    for (int k = 0; k < problem.rank(); k++) {
      curvature += energies.get(k, k) * new Curvature(1).ridge(Matrices.column(plain.w(), k));
    }
    if (curvature == 0) {
      return plain;
    }
    double misfit = Products.squaredError(problem.x(), plain.w(), plain.h(), workers);
    ShapeConstraint shape = new Curvature(smoothness * misfit / curvature);
    return ShapedDescent.spectra(problem, LeastSquares.signal(problem), plain.w(), shape);
  }

  private record Curvature(double lambda) implements ShapeConstraint {
    private static final int MOST_SWEEPS = 200;

    /** Projected coordinate descent, whose sweeps to converge grow with λ. */
    @Override
    public void improve(double[] target, double weight, double[] row) {
      int n = row.length;
      double[] bends = new double[n + 2]; // bends[i + 1] is centred on band i; the ends stay 0.
      for (int i = 1; i < n - 1; i++) {
        bends[i + 1] = bend(row, i);
      }
      for (int sweep = 0; sweep < Math.min(MOST_SWEEPS, 2 + 4 * lambda); sweep++) {
        for (int i = 0; i < n; i++) {
          int before = i >= 2 ? 1 : 0;
          int here = i >= 1 && i < n - 1 ? -2 : 0;
          int after = i < n - 2 ? 1 : 0;
          double slope = row[i] - target[i] + lambda * (bends[i] - 2 * bends[i + 1] + bends[i + 2]);
          double curve = 1 + lambda * (before + here * here + after);
          double next = Math.max(0, row[i] - slope / curve);
          double change = next - row[i];
          row[i] = next;
          bends[i] += before * change;
          bends[i + 1] += here * change;
          bends[i + 2] += after * change;
        }
      }
    }

    @Override
    public double ridge(double[] row) {
      double sum = 0;
      for (int i = 1; i < row.length - 1; i++) {
        sum += bend(row, i) * bend(row, i);
      }
      return lambda * sum;
    }

    private static double bend(double[] row, int i) {
      return row[i - 1] - 2.0 * row[i] + row[i + 1];
    }
  }
}

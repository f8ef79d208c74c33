package nmfunmix.factor.shaped;

import java.util.List;
import java.util.Set;
import nmfunmix.factor.Factors;
import nmfunmix.factor.LeastSquares;
import nmfunmix.factor.Model;
import nmfunmix.factor.ModelType;
import nmfunmix.factor.Problem;
import nmfunmix.factor.Stopping;
import nmfunmix.factor.Trait;
import nmfunmix.factor.nmf.Nmf;
import nmfunmix.factor.nmf.Start;
import nmfunmix.linalg.Kernels;
import nmfunmix.linalg.Matrices;
import nmfunmix.linalg.Nnls;
import nmfunmix.linalg.ReducedMatrix;
import nmfunmix.linalg.Tiles;
import org.ejml.data.DMatrixRMaj;
import org.ejml.dense.row.CommonOps_DDRM;

/**
 * Unimodal NMF (NuMF): minimises ‖X − W H‖² where each spectrum has a single peak, as most dyes and
 * all elution profiles do (Ang, <i>Nonnegative Matrix and Tensor Factorizations</i>, thesis
 * defence, part II).
 *
 * <p>The hard part is where the peaks lie. That is settled on a coarse grid, on which neighbouring
 * bands are summed and a single peak stays single: the best of several starts, one of them from
 * {@link Peaks peak detection}, is carried to the full grid. Each step projects exactly, which at
 * linear cost is cheaper than a gradient method for even one guess of the peak.
 */
public record UnimodalNmf() implements Model {
  public static final UnimodalNmf DEFAULT = new UnimodalNmf();

  public static final ModelType TYPE =
      ModelType.of("unimodal", "Unimodal (one peak per spectrum)", DEFAULT);

  /** The coarse grid keeps at least this many bands for each component. */
  private static final int BANDS_PER_PEAK = 16;

  /** Enough to rank the starts. */
  private static final Stopping ROUGH = new Stopping(200, 1e-4);

  private static final ShapeConstraint SINGLE_PEAK =
      (target, weight, row) -> Unimodal.project(target, row);

  @Override
  public Set<Trait> traits() {
    return Set.of(Trait.CONIC, Trait.SELF_TRANSPOSE);
  }

  @Override
  public Factors fit(Problem problem) {
    int bands = problem.x().rows();
    int step = Math.max(1, bands / (BANDS_PER_PEAK * problem.rank()));
    DMatrixRMaj coarse = bestOfStarts(problem.on(summed(problem.x(), step)).until(ROUGH));
    DMatrixRMaj start = new DMatrixRMaj(bands, problem.rank());
    for (int band = 0; band < bands; band++) {
      CommonOps_DDRM.insert(CommonOps_DDRM.extractRow(coarse, band / step, null), start, band, 0);
    }
    return ShapedDescent.spectra(problem, LeastSquares.signal(problem), start, SINGLE_PEAK);
  }

  private static DMatrixRMaj bestOfStarts(Problem problem) {
    ReducedMatrix signal = LeastSquares.signal(problem);
    LeastSquares fit = new LeastSquares(problem.x(), problem.workers()).within(signal);
    List<DMatrixRMaj> starts =
        List.of(
            Peaks.strongest(Nmf.DEFAULT.fit(problem)),
            Start.SEPARABLE.endmembers(problem, signal),
            Peaks.even(problem.x().rows(), problem.rank()));
    DMatrixRMaj best = starts.get(0);
    double least = Double.POSITIVE_INFINITY;
    for (DMatrixRMaj start : starts) {
      Tiles wt = Tiles.of(Matrices.transpose(start));
      Tiles h = Nnls.solve(problem.x(), start, problem.workers());
      double loss =
          new ShapedDescent(problem, fit, wt, h, Side.SPECTRA, SINGLE_PEAK).run(true).loss();
      // Fits this close are ties, and the earlier start has the narrower peaks.
      if (loss < 0.99 * least - fit.negligible()) {
        least = loss;
        best = Matrices.transpose(wt.toMatrix());
      }
    }
    return best;
  }

  /** X with each {@code step} neighbouring bands summed. */
  private static Tiles summed(Tiles x, int step) {
    Tiles coarse = new Tiles((x.rows() + step - 1) / step, x.columns());
    for (int t = 0; t < x.count(); t++) {
      for (int band = 0; band < x.rows(); band++) {
        Kernels.addScaled(1, x.tile(t)[band], x.width(t), coarse.tile(t)[band / step]);
      }
    }
    return coarse;
  }
}

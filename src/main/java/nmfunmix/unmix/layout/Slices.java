package nmfunmix.unmix.layout;

import nmfunmix.UnmixException;
import nmfunmix.factor.Factors;
import nmfunmix.factor.Known;
import nmfunmix.factor.Model;
import nmfunmix.factor.Problem;
import nmfunmix.factor.affine.AffineNmf;
import nmfunmix.factor.divergence.BetaNmf;
import nmfunmix.factor.nmf.Nmf;
import nmfunmix.factor.shaped.SmoothNmf;
import nmfunmix.factor.shaped.SparseNmf;
import nmfunmix.factor.shaped.UnimodalNmf;
import nmfunmix.factor.weighted.WeightedNmf;
import nmfunmix.linalg.Matrices;
import nmfunmix.linalg.Tiles;
import org.ejml.data.DMatrixRMaj;
import org.ejml.dense.row.CommonOps_DDRM;

/**
 * A model that takes each slice as a sample, and so fits the transpose. What it asks of spectra it
 * then asks of the maps, such as parts of faces or the footprints of cells, and what it asks of
 * abundances it asks of the curves along the slices.
 */
public record Slices(Model model) implements Model {
  /** Each pixel is a row of the transpose, which takes at least 2 kB. */
  public static final int MOST_PIXELS = 16_000;

  /** The model for this layout: itself, where the transpose would be the very same problem. */
  public static Model of(Model model) {
    boolean symmetric =
        model instanceof Nmf
            || model instanceof BetaNmf
            || model instanceof WeightedNmf
            || model instanceof SparseNmf
            || model instanceof SmoothNmf
            || model instanceof UnimodalNmf;
    return symmetric ? model : new Slices(model);
  }

  @Override
  public Factors fit(Problem problem) {
    return back(model.fit(transposed(problem)));
  }

  /** The problem that the model itself sees. An offset is a map here, and takes one component. */
  public Problem transposed(Problem problem) {
    int rank = model instanceof AffineNmf ? problem.rank() - 1 : problem.rank();
    if (rank == 0) {
      throw new UnmixException(
          "With the layout slices the baseline is a component of its own: raise 'rank' to 2.");
    }
    Tiles x = Tiles.of(Matrices.transpose(problem.x().toMatrix()));
    return new Problem(x, rank, Known.NONE, problem.seed(), problem.stopping(), problem.workers());
  }

  /** The model's factors as those of the matrix that was not transposed. */
  public Factors back(Factors found) {
    DMatrixRMaj curves = Matrices.transpose(found.h().toMatrix());
    DMatrixRMaj maps = found.w();
    if (found.offset().length > 0) {
      DMatrixRMaj flat = new DMatrixRMaj(curves.numRows, 1);
      flat.fill(1);
      curves = CommonOps_DDRM.concatColumnsMulti(curves, flat);
      maps = CommonOps_DDRM.concatColumnsMulti(maps, new DMatrixRMaj(found.offset()));
    }
    Tiles h = Tiles.of(Matrices.transpose(maps));
    return new Factors(curves, h, new int[0], found.iterations(), found.converged());
  }

  @Override
  public boolean keepsOrder() {
    return model.keepsOrder();
  }
}

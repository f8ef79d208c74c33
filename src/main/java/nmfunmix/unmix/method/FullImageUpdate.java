package nmfunmix.unmix.method;

import java.util.List;
import nmfunmix.cube.Cube;
import nmfunmix.cube.Pass;
import nmfunmix.factor.LeastSquares;
import nmfunmix.linalg.Kernels;
import nmfunmix.linalg.Matrices;
import nmfunmix.linalg.Nnls;
import nmfunmix.linalg.Tiles;
import nmfunmix.linalg.Workers;
import org.ejml.data.DMatrixRMaj;
import org.ejml.dense.row.CommonOps_DDRM;

/**
 * One step of plain NMF on every pixel of an image. Spectra from a small sample carry that sample's
 * noise, and a single update from all the pixels removes nearly all of it.
 */
final class FullImageUpdate implements Pass.Visitor {
  /** An update of W costs nothing beside the pass, so it is solved all but exactly. */
  private static final int SWEEPS = 50;

  private final double[] offset;
  private final Nnls solver;
  private final float[][] h;
  private final float[] squares = new float[Tiles.WIDTH];
  private final LeastSquares.Moments moments;

  private FullImageUpdate(DMatrixRMaj w, double[] offset) {
    this.offset = offset;
    solver = new Nnls(w);
    h = new float[w.numCols][Tiles.WIDTH];
    moments =
        new LeastSquares.Moments(
            new DMatrixRMaj(w.numCols, w.numCols), new DMatrixRMaj(w.numCols, w.numRows));
  }

  /** W after the step; its first {@code held} columns stay. Pixels with a gap take no part. */
  static DMatrixRMaj of(DMatrixRMaj w, int held, Cube cube, double[] offset, Workers workers) {
    List<FullImageUpdate> parts =
        Pass.over(cube, workers, "Refining the spectra", () -> new FullImageUpdate(w, offset));
    LeastSquares.Moments all = parts.get(0).moments;
    for (FullImageUpdate part : parts.subList(1, parts.size())) {
      CommonOps_DDRM.addEquals(all.gram(), part.moments.gram());
      CommonOps_DDRM.addEquals(all.right(), part.moments.right());
    }
    // Scaled down, since the update works in floats and the sums grow with the image.
    double scale = 1 / Math.max(Double.MIN_NORMAL, CommonOps_DDRM.trace(all.gram()));
    CommonOps_DDRM.scale(scale, all.gram());
    CommonOps_DDRM.scale(scale, all.right());
    Tiles wt = Tiles.of(Matrices.transpose(w));
    all.improve(wt, held, SWEEPS, workers);
    return Matrices.transpose(wt.toMatrix());
  }

  @Override
  public void visit(long first, int count, float[][] tile) {
    Kernels.subtractFromRows(offset, count, tile);
    Kernels.columnSquares(tile, count, squares);
    for (int i = 0; i < count; i++) {
      if (Float.isNaN(squares[i])) {
        for (float[] band : tile) {
          band[i] = 0;
        }
      }
    }
    solver.solve(tile, count, h);
    Kernels.addGram(h, count, moments.gram());
    Kernels.addCross(h, tile, count, moments.right());
  }
}

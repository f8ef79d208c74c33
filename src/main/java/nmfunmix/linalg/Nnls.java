package nmfunmix.linalg;

import java.util.Arrays;
import org.ejml.data.DMatrixRMaj;
import org.jspecify.annotations.Nullable;

/**
 * Exact nonnegative least squares for every pixel of a tile: h minimises ‖x − W h‖ over h ≥ 0.
 *
 * <p>With W = Q R, pixels are first reduced to y = Qᵀx, which unlike Wᵀx loses no accuracy in
 * floats when spectra are alike. A vectorised {@link AdmmWarmStart} then tells which abundances are
 * zero, and an exact method finishes from that guess. W may have any scale, dependent or zero
 * columns, and more columns than rows. It holds a workspace: one per thread.
 */
public final class Nnls implements TileSolver {
  private final int rank;
  private final double[] lengths;
  private final DMatrixRMaj r;
  private final DMatrixRMaj gram;
  private final float[][] toReduced;
  private final AdmmWarmStart guess;
  private final GramNnls exact;
  private final @Nullable ActiveSetTable supports;
  private final float[][] y;
  private final int[] open = new int[Tiles.WIDTH];
  private final double[] pixelRight;
  private final double[] pixelH;

  /** Prepares for W, bands × rank, which is not kept. */
  public Nnls(DMatrixRMaj w) {
    rank = w.numCols;
    DMatrixRMaj unit = w.copy();
    lengths = Matrices.normaliseColumns(unit);
    DMatrixRMaj q = Orthobasis.of(unit, 1e-9).toMatrix();
    r = Matrices.inner(q, unit);
    gram = Matrices.inner(r, r);
    toReduced = Matrices.floats(Matrices.transpose(q));
    guess = new AdmmWarmStart(r, gram);
    exact = new GramNnls(rank);
    supports = rank <= ActiveSetTable.RANK ? new ActiveSetTable(r) : null;
    y = new float[Math.max(r.numRows, ActiveSetTable.RANK)][Tiles.WIDTH];
    pixelRight = new double[rank];
    pixelH = new double[rank];
  }

  /** H for a whole matrix. */
  public static Tiles solve(Tiles x, DMatrixRMaj w, Workers workers) {
    return Products.solve(x, w.numCols, () -> new Nnls(w), workers);
  }

  @Override
  public void solve(float[][] x, int count, float[][] h) {
    Kernels.multiply(toReduced, x, count, y);
    guess.fill(y, count, h);
    if (supports == null) {
      for (int i = 0; i < count; i++) {
        finish(i, h);
      }
    } else {
      int left = supports.solve(y, count, h, open);
      for (int p = 0; p < left; p++) {
        finish(open[p], h);
      }
    }
    for (int k = 0; k < rank; k++) {
      Kernels.scale(lengths[k] > 0 ? (float) (1 / lengths[k]) : 0, h[k], count, h[k]);
    }
  }

  /**
   * For pixel i of the tile last solved, fills {@code out} with Wᵀx for unit columns of W, and
   * returns the squared length of x within their span.
   */
  double right(int i, double[] out) {
    Arrays.fill(out, 0);
    double square = 0;
    for (int j = 0; j < r.numRows; j++) {
      double value = y[j][i];
      square += value * value;
      for (int k = j; k < rank; k++) { // R is upper triangular.
        out[k] += r.data[j * rank + k] * value;
      }
    }
    return square;
  }

  private void finish(int i, float[][] h) {
    right(i, pixelRight);
    for (int k = 0; k < rank; k++) {
      pixelH[k] = h[k][i];
    }
    exact.solve(gram.data, pixelRight, pixelH);
    for (int k = 0; k < rank; k++) {
      h[k][i] = (float) pixelH[k];
    }
  }
}

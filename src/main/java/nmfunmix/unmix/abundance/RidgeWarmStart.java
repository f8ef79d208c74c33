package nmfunmix.unmix.abundance;

import nmfunmix.linalg.Hals;
import nmfunmix.linalg.Kernels;
import nmfunmix.linalg.Matrices;
import nmfunmix.linalg.TileSolver;
import nmfunmix.linalg.Tiles;
import org.ejml.data.DMatrixRMaj;

/**
 * Damped least squares, clipped at zero, then two sweeps of coordinate descent. Its fitted values
 * set the first weights of a photon fit as well as those of exact NNLS do, at half the cost.
 */
final class RidgeWarmStart implements TileSolver {
  /** Keeps like spectra from large abundances of opposite sign, which clipping would spoil. */
  private static final double DAMPING = 0.01;

  private static final int SWEEPS = 2;

  private final float[][] transposed;
  private final float[][] inverse;
  private final Hals hals;
  private final float[][] right;

  /** For a W with columns of length 1 or 0. */
  RidgeWarmStart(DMatrixRMaj w) {
    DMatrixRMaj gram = Matrices.inner(w, w);
    transposed = Matrices.floats(Matrices.transpose(w));
    inverse = Matrices.floats(Matrices.inverse(gram, DAMPING));
    hals = new Hals(gram);
    right = Tiles.workspace(w.numCols);
  }

  @Override
  public void solve(float[][] x, int count, float[][] h) {
    Kernels.multiply(transposed, x, count, right);
    Kernels.multiply(inverse, right, count, h);
    for (float[] row : h) {
      Kernels.positivePart(row, count, row);
    }
    hals.sweep(right, count, h, 0, SWEEPS);
  }
}

package nmfunmix.linalg;

import org.ejml.data.DMatrixRMaj;

/**
 * Coordinate descent on ½ hᵀG h − bᵀh over h ≥ 0, for every column of a tile at once: row k becomes
 * max(0, (bₖ − Σ<sub>l≠k</sub> Gₖₗ hₗ) / Gₖₖ). With G = WᵀW and b = WᵀX this is the HALS update of
 * H (Gillis, <i>Nonnegative Matrix Factorization</i>, section 8.3.3). Threads may share one.
 */
public final class Hals {
  private final float[][] coupling;
  private final float[] gain;

  /** Prepares for the symmetric matrix G. */
  public Hals(DMatrixRMaj gram) {
    int rank = gram.numRows;
    coupling = new float[rank][rank];
    gain = new float[rank];
    for (int k = 0; k < rank; k++) {
      double diagonal = gram.get(k, k);
      if (diagonal > Float.MIN_NORMAL) {
        gain[k] = (float) (1 / diagonal);
        for (int l = 0; l < rank; l++) {
          coupling[k][l] = l == k ? 0 : (float) (-gram.get(k, l) / diagonal);
        }
      }
    }
  }

  /**
   * Updates rows {@code first} onwards of h, {@code sweeps} times over. A row with Gₖₖ = 0 has no
   * effect on the loss and is left as it is.
   */
  public void sweep(float[][] b, int count, float[][] h, int first, int sweeps) {
    for (int sweep = 0; sweep < sweeps; sweep++) {
      for (int k = first; k < gain.length; k++) {
        if (moves(k)) {
          target(k, b, count, h, h[k]);
          Kernels.positivePart(h[k], count, h[k]);
        }
      }
    }
  }

  /**
   * The unconstrained minimiser for row k, for models that then project it on a set of their own.
   * {@code out} may be {@code h[k]}.
   */
  public void target(int k, float[][] b, int count, float[][] h, float[] out) {
    Kernels.scale(gain[k], b[k], count, out);
    Kernels.addCombination(coupling[k], h, count, out);
  }

  /** The same over a whole matrix. */
  public double[] target(int k, Tiles b, Tiles h) {
    double[] target = new double[h.columns()];
    float[] part = new float[h.width(0)];
    for (int t = 0; t < h.count(); t++) {
      target(k, b.tile(t), h.width(t), h.tile(t), part);
      for (int i = 0; i < h.width(t); i++) {
        target[t * Tiles.WIDTH + i] = part[i];
      }
    }
    return target;
  }

  /** Whether row k has any effect on the loss. */
  public boolean moves(int k) {
    return gain[k] > 0;
  }
}

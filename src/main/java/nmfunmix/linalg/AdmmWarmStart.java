package nmfunmix.linalg;

import org.ejml.data.DMatrixRMaj;
import org.ejml.dense.row.CommonOps_DDRM;

/**
 * A vectorised approximation to min ‖y − R h‖ over h ≥ 0, which gets most of the zeros right.
 *
 * <p>With G = RᵀR, h = max(0, v) and the gradient ρ · max(0, −v), the optimality conditions become
 * v = (G + ρI)⁻¹ (2 Rᵀy + (ρI − G) |v|). Iterating this is over-relaxed ADMM. It slows with the
 * root of the condition number of G, where coordinate descent slows with the number itself.
 */
final class AdmmWarmStart {
  /** A full step would oscillate. */
  private static final float STEP = 0.9f;

  private static final int MOST_STEPS = 30;

  private final int rank;
  private final float[][] toConstant;
  private final float[][] feedback;
  private final float[][] constant;
  private final float[][] magnitude;

  /** For R with unit or zero columns, and its Gram matrix. */
  AdmmWarmStart(DMatrixRMaj r, DMatrixRMaj gram) {
    rank = r.numCols;
    // The best ρ is near the geometric mean of the extreme eigenvalues of G.
    double rho = 0.5 * Math.sqrt(rank / CommonOps_DDRM.trace(Matrices.inverse(gram, 1e-6)));
    DMatrixRMaj map = Matrices.inverse(gram, rho);
    CommonOps_DDRM.scale(2 * STEP, map);
    toConstant = Matrices.floats(Matrices.times(map, Matrices.transpose(r)));
    CommonOps_DDRM.add(rho, map, -STEP, CommonOps_DDRM.identity(rank), map);
    feedback = Matrices.floats(map);
    constant = new float[rank][Tiles.WIDTH];
    magnitude = new float[rank][Tiles.WIDTH];
  }

  /** Overwrites {@code v}, whose positive part is then the guess. */
  void fill(float[][] y, int count, float[][] v) {
    Kernels.multiply(toConstant, y, count, constant);
    for (int k = 0; k < rank; k++) {
      Kernels.scale(0.5f, constant[k], count, v[k]);
    }
    for (int step = 1; step < Math.min(rank, MOST_STEPS); step++) {
      for (int k = 0; k < rank; k++) {
        relax(v[k], constant[k], magnitude[k], count);
      }
      for (int k = 0; k < rank; k++) {
        Kernels.addCombination(feedback[k], magnitude, count, v[k]);
      }
    }
  }

  private static void relax(float[] v, float[] constant, float[] magnitude, int count) {
    for (int i = 0; i < count; i++) {
      magnitude[i] = Math.abs(v[i]);
      v[i] = (1 - STEP) * v[i] + constant[i];
    }
  }
}

package nmfunmix.factor.separable;

import java.util.Arrays;
import nmfunmix.linalg.Products;
import nmfunmix.linalg.Ranking;
import nmfunmix.linalg.Subspace;
import nmfunmix.linalg.Tiles;
import nmfunmix.linalg.Workers;
import org.ejml.data.DMatrixRMaj;
import org.ejml.dense.row.CommonOps_DDRM;

/**
 * SPA after a linear map that makes the endmembers nearly orthonormal, which lets it bear more
 * noise (Gillis, <i>Nonnegative Matrix Factorization</i>, section 7.4.5). The data Y has as many
 * rows as there are columns to find.
 */
final class Preconditioned {
  /** Directions weaker than this share of the strongest hold only the rounding of floats. */
  private static final double WEAKEST = 1e-12;

  /** The ellipsoid is final when no column is outside it by more than this share. */
  private static final double TOLERANCE = 1e-3;

  private static final int MOST_STEPS = 2000;

  private Preconditioned() {}

  /** The map comes from SPA's own first answer. */
  static int[] bySpa(Tiles y, int count, Workers workers) {
    Tiles first = y.select(Spa.select(y, count, workers));
    DMatrixRMaj w = first.toMatrix();
    return Spa.select(whiten(y, CommonOps_DDRM.multTransB(w, w, null), workers), count, workers);
  }

  /**
   * The map makes a ball of the smallest ellipsoid that is centred on the origin and holds every
   * column. That ellipsoid is yᵀM⁻¹y ≤ rows, where M = Σ uⱼ yⱼ yⱼᵀ and the weights u on the simplex
   * maximise det M. Each step moves weight to the column furthest outside, or away from the one
   * furthest inside, by the best amount.
   */
  static int[] byEllipsoid(Tiles y, int count, Workers workers) {
    int rows = y.rows();
    double[] weights = new double[y.columns()];
    DMatrixRMaj moment = new DMatrixRMaj(rows, rows);
    for (int column : Spa.select(y, count, workers)) {
      shift(y, column, 1, 1.0 / count, weights, moment);
    }
    Tiles white = whiten(y, moment, workers);
    for (int step = 0; step < MOST_STEPS; step++) {
      float[] radii = Products.columnSquares(white, workers);
      int outer = Ranking.largest(radii);
      if (radii[outer] <= rows * (1 + TOLERANCE)) {
        break;
      }
      int inner = innermost(radii, weights);
      int column = rows - radii[inner] > radii[outer] - rows ? inner : outer;
      double all = -weights[column] / (1 - weights[column]);
      double radius = radii[column];
      double amount = radius > 1 ? Math.max(all, (radius - rows) / (rows * (radius - 1))) : all;
      shift(y, column, 1 - amount, amount, weights, moment);
      white = whiten(y, moment, workers);
    }
    return Spa.select(white, count, workers);
  }

  private static int innermost(float[] radii, double[] weights) {
    int inner = -1;
    for (int j = 0; j < radii.length; j++) {
      if (weights[j] > WEAKEST && (inner < 0 || radii[j] < radii[inner])) {
        inner = j;
      }
    }
    return inner;
  }

  /** Scales all weights by {@code kept}, then adds {@code amount} to one; M follows. */
  private static void shift(
      Tiles y, int column, double kept, double amount, double[] weights, DMatrixRMaj moment) {
    Arrays.setAll(weights, j -> kept * weights[j]);
    weights[column] += amount;
    DMatrixRMaj v = DMatrixRMaj.wrap(y.rows(), 1, y.column(column));
    CommonOps_DDRM.scale(kept, moment);
    CommonOps_DDRM.multAddTransB(amount, v, v, moment);
  }

  /** M<sup>−1/2</sup> Y. */
  private static Tiles whiten(Tiles y, DMatrixRMaj moment, Workers workers) {
    Subspace axes = Subspace.ofGram(moment, moment.numRows);
    double least = WEAKEST * axes.energies()[0];
    return Products.times(axes.map(e -> e > least ? 1 / Math.sqrt(e) : 0), y, workers);
  }
}

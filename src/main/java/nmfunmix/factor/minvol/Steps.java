package nmfunmix.factor.minvol;

import java.util.Arrays;
import nmfunmix.factor.Alternation;
import nmfunmix.factor.LeastSquares;
import nmfunmix.factor.Problem;
import nmfunmix.linalg.Hals;
import nmfunmix.linalg.HullProjection;
import nmfunmix.linalg.Kernels;
import nmfunmix.linalg.Products;
import nmfunmix.linalg.SimplexProjection;
import nmfunmix.linalg.Tiles;
import nmfunmix.linalg.Vectors;
import org.ejml.data.DMatrixRMaj;
import org.ejml.dense.row.CommonOps_DDRM;

/** The updates for ‖X − W H‖² + λ V(W): exact in one spectrum or one map at a time. */
final class Steps extends Alternation {
  private final Constraint constraint;
  private final Penalty penalty;
  private final double lambda;

  Steps(
      Problem problem,
      LeastSquares fit,
      Tiles wt,
      Tiles h,
      Constraint constraint,
      Penalty penalty,
      double lambda) {
    super(problem, fit, wt, h);
    this.constraint = constraint;
    this.penalty = penalty;
    this.lambda = lambda;
  }

  @Override
  protected void updateH() {
    switch (constraint) {
      case PIXEL_SUMS -> fit.solve(wt, HullProjection::new, h);
      case MAP_SUMS -> updateMaps();
      case SPECTRUM_SUMS -> fit.improve(wt, h, sweeps(h));
    }
  }

  @Override
  protected double updateW() {
    LeastSquares.Moments moments = fit.moments(h);
    DMatrixRMaj gram = CommonOps_DDRM.add(moments.gram(), lambda, penalty.gradient(wt), null);
    Hals hals = new Hals(gram);
    Tiles right = Tiles.of(moments.right());
    for (int sweep = 0; sweep < sweeps(wt); sweep++) {
      for (int k = 0; k < wt.rows(); k++) {
        if (hals.moves(k)) {
          wt.setRow(k, feasible(k, hals.target(k, right, wt)));
        }
      }
    }
    return fit.loss(wt, h, moments) + lambda * penalty.value(wt);
  }

  /** Clipping an extrapolated block at zero raises its sums, which would flatter the loss. */
  @Override
  public void project(int block) {
    if (block == 0 && constraint == Constraint.PIXEL_SUMS) {
      capPixelSums();
    } else if (block == 0 && constraint == Constraint.MAP_SUMS) {
      Constraint.scaleRowsTo(h.columns(), h);
    } else if (block == 1 && constraint == Constraint.SPECTRUM_SUMS) {
      Constraint.scaleRowsTo(1, wt);
    }
  }

  /** The nearest spectrum to {@code target} that component k may have. */
  private double[] feasible(int k, double[] target) {
    boolean unitSum = constraint == Constraint.SPECTRUM_SUMS;
    if (k < problem.known().held()) {
      double[] known = problem.known().spectra()[k];
      double factor =
          unitSum
              ? 1 / Arrays.stream(known).sum()
              : Math.max(0, Vectors.dot(known, target)) / Vectors.dot(known, known);
      Arrays.setAll(target, band -> factor * known[band]);
    } else if (unitSum) {
      SimplexProjection.project(target, 1);
    } else {
      Arrays.setAll(target, band -> Math.max(0, target[band]));
    }
    return target;
  }

  private void updateMaps() {
    Hals hals = new Hals(Products.gram(wt, problem.workers()));
    Tiles right = fit.right(wt);
    for (int sweep = 0; sweep < sweeps(h); sweep++) {
      for (int k = 0; k < h.rows(); k++) {
        double[] map = hals.target(k, right, h);
        SimplexProjection.project(map, map.length);
        h.setRow(k, map);
      }
    }
  }

  private void capPixelSums() {
    float[] ones = new float[h.rows()];
    Arrays.fill(ones, 1);
    for (int t = 0; t < h.count(); t++) {
      float[] factors = new float[Tiles.WIDTH];
      Kernels.addCombination(ones, h.tile(t), h.width(t), factors);
      for (int i = 0; i < factors.length; i++) {
        factors[i] = 1 / Math.max(1, factors[i]);
      }
      for (float[] row : h.tile(t)) {
        Kernels.times(row, factors, h.width(t), row);
      }
    }
  }
}

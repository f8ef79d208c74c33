package nmfunmix.factor.minvol;

import java.util.Arrays;
import nmfunmix.factor.divergence.Divergence;
import nmfunmix.factor.divergence.MultiplicativeSteps;
import nmfunmix.linalg.Matrices;
import nmfunmix.linalg.Tiles;
import org.ejml.data.DMatrixRMaj;
import org.ejml.dense.row.CommonOps_DDRM;

/**
 * Multiplicative updates for KL(X | W H) + λ V(W), with spectra that sum to 1.
 *
 * <p>Jensen's inequality bounds the divergence, and the diagonal |D| w / w bounds the curvature of
 * the volume's tangent ⟨D, WᵀW⟩. That leaves one equation for the factor ρ of each entry of W: q ρ²
 * + (b + μ) ρ = pull, where q = 2λ |D| w and b = push + 2λ D w − q. The multiplier μ of each
 * spectrum makes it sum to 1.
 */
final class KlSteps extends MultiplicativeSteps {
  /** An update never lifts an entry from zero, so each stays above this. */
  private static final double LEAST = 1e-12;

  private static final int BISECTIONS = 50;

  private final Penalty penalty;
  private final double lambda;

  KlSteps(Divergence divergence, Tiles wt, Tiles h, int held, Penalty penalty, double lambda) {
    super(divergence, wt, h, held);
    this.penalty = penalty;
    this.lambda = lambda;
  }

  @Override
  protected double updateSpectra(Divergence.Moments moments) {
    double loss = moments.loss() + lambda * penalty.value(wt);
    DMatrixRMaj w = Matrices.transpose(wt.toMatrix());
    DMatrixRMaj d = penalty.gradient(wt);
    CommonOps_DDRM.scale(2 * lambda, d);
    DMatrixRMaj b = Matrices.times(w, d);
    CommonOps_DDRM.abs(d);
    DMatrixRMaj q = Matrices.times(w, d);
    CommonOps_DDRM.subtractEquals(b, q);
    CommonOps_DDRM.addEquals(b, Matrices.transpose(moments.push()));
    DMatrixRMaj pull = Matrices.transpose(moments.pull());
    for (int k = held; k < wt.rows(); k++) {
      Equations equations =
          new Equations(
              Matrices.column(w, k),
              Matrices.column(q, k),
              Matrices.column(b, k),
              Matrices.column(pull, k));
      wt.setRow(k, equations.solve());
    }
    return loss;
  }

  @Override
  public void project(int block) {
    if (block == 1) {
      Constraint.scaleRowsTo(1, wt);
    }
  }

  /** The equations of one spectrum w, band by band. */
  private record Equations(double[] w, double[] q, double[] b, double[] pull) {
    /**
     * Between the μ at which every ρ is at least 1 and that at which none is more lies the sum 1.
     */
    double[] solve() {
      double low = Double.POSITIVE_INFINITY;
      double high = Double.NEGATIVE_INFINITY;
      for (int band = 0; band < w.length; band++) {
        low = Math.min(low, pull[band] - q[band] - b[band]);
        high = Math.max(high, pull[band] - q[band] - b[band]);
      }
      double[] next = new double[w.length];
      for (int step = 0; step < BISECTIONS; step++) {
        double middle = (low + high) / 2;
        if (fill(middle, next) > 1) {
          low = middle;
        } else {
          high = middle;
        }
      }
      double sum = fill(high, next);
      Arrays.setAll(next, band -> next[band] / sum);
      return next;
    }

    private double fill(double mu, double[] next) {
      double sum = 0;
      for (int band = 0; band < w.length; band++) {
        double linear = b[band] + mu;
        double root = Math.sqrt(linear * linear + 4 * q[band] * pull[band]);
        // Two forms of the same root, each free of cancellation on its side.
        double rho =
            linear > 0 ? 2 * pull[band] / (linear + root) : (root - linear) / (2 * q[band]);
        next[band] = Math.max(LEAST, w[band] * rho);
        sum += next[band];
      }
      return sum;
    }
  }
}

package nmfunmix.factor.minvol;

import java.util.Arrays;
import nmfunmix.linalg.Subspace;
import nmfunmix.linalg.Tiles;
import org.ejml.data.DMatrixRMaj;
import org.ejml.dense.row.CommonOps_DDRM;

/**
 * A {@link Volume} as a function V of G = WᵀW. It is scaled so that at the start W it grows by one
 * for each unit of log G, which makes one weight mean the same for every volume and every scale of
 * the data.
 */
final class Penalty {
  /** Smooths the nuclear norm just enough to have a gradient where σ = 0. */
  private static final double NUCLEAR_DELTA = 1e-8;

  private final Volume volume;
  private final double unit;
  private final double delta;
  private final double power;
  private final double startLogDet;
  private final double scale;

  Penalty(MinVol options, Tiles startWt) {
    volume = options.volume();
    DMatrixRMaj gram = gram(startWt);
    unit = CommonOps_DDRM.trace(gram) / gram.numRows;
    delta = volume == Volume.NUCLEAR ? NUCLEAR_DELTA : options.delta();
    power =
        switch (volume) {
          case LOGDET, DET -> 0;
          case FROBENIUS -> 1;
          case NUCLEAR -> 0.5;
          case SCHATTEN -> options.p() / 2;
        };
    Subspace axes = axes(startWt);
    startLogDet = sum(axes);
    scale = 1 / Arrays.stream(axes.energies()).map(e -> e / unit * slope(e)).sum();
  }

  /** V, which is never negative. */
  double value(Tiles wt) {
    double sum = sum(axes(wt));
    return scale * (volume == Volume.DET ? Math.exp(sum - startLogDet) : sum);
  }

  /**
   * D = ∂V/∂G. The sums are concave in G, so V lies below its tangent ⟨D, WᵀW⟩, and lowering that
   * quadratic lowers V (Gillis, <i>Nonnegative Matrix Factorization</i>, example 8.11). The
   * determinant is an increasing function of such a sum.
   */
  DMatrixRMaj gradient(Tiles wt) {
    Subspace axes = axes(wt);
    double outer = volume == Volume.DET ? Math.exp(sum(axes) - startLogDet) : 1;
    return axes.map(e -> scale * outer * slope(e) / unit);
  }

  private double sum(Subspace axes) {
    double sum = 0;
    for (double energy : axes.energies()) {
      double e = energy / unit;
      sum +=
          power == 0
              ? Math.log1p(e / delta)
              : (Math.pow(e + delta, power) - Math.pow(delta, power)) / power;
    }
    return sum;
  }

  private double slope(double energy) {
    return Math.pow(energy / unit + delta, power - 1);
  }

  private static Subspace axes(Tiles wt) {
    return Subspace.ofGram(gram(wt), wt.rows());
  }

  private static DMatrixRMaj gram(Tiles wt) {
    DMatrixRMaj rows = wt.toMatrix();
    return CommonOps_DDRM.multTransB(rows, rows, null);
  }
}

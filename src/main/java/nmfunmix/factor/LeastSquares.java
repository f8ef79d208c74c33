package nmfunmix.factor;

import java.util.Arrays;
import java.util.function.Function;
import nmfunmix.linalg.Hals;
import nmfunmix.linalg.Kernels;
import nmfunmix.linalg.Matrices;
import nmfunmix.linalg.Orthobasis;
import nmfunmix.linalg.Products;
import nmfunmix.linalg.ReducedMatrix;
import nmfunmix.linalg.TileSolver;
import nmfunmix.linalg.Tiles;
import nmfunmix.linalg.Workers;
import org.ejml.data.DMatrixRMaj;
import org.ejml.dense.row.CommonOps_DDRM;
import org.jspecify.annotations.Nullable;

/**
 * The loss ‖X − W H‖² and the products that its updates need, for any model that has this term.
 *
 * <p>X may be replaced by its {@link ReducedMatrix}, which makes an iteration independent of the
 * number of bands and barely moves the optimum (Gillis, <i>Nonnegative Matrix Factorization</i>,
 * section 8.4.1). W still has all its bands, so constraints on it apply as usual.
 */
public final class LeastSquares {
  /**
   * Below this share of ‖X‖², rounding in the expanded form of the loss hides the changes that
   * stopping and restarts depend on. It averages out over tiles.
   */
  private static final double CANCELLATION = 5e-3;

  /** A relative error of 1e-5, a hundred times that of a float. */
  private static final double NEGLIGIBLE = 1e-10;

  private final @Nullable DMatrixRMaj basis;
  private final Tiles data;
  private final double total;
  private final double outside;
  private final Workers workers;

  /**
   * What the update of W needs to know of H.
   *
   * @param gram H Hᵀ, rank × rank
   * @param right H Xᵀ, rank × bands
   */
  public record Moments(DMatrixRMaj gram, DMatrixRMaj right) {
    /** Lowers ½ ⟨gram, WᵀW⟩ − ⟨right, Wᵀ⟩ by HALS, leaving the first {@code held} spectra. */
    public void improve(Tiles wt, int held, int sweeps, Workers workers) {
      Hals hals = new Hals(gram);
      Tiles b = Tiles.of(right);
      workers.forEach(wt.count(), t -> hals.sweep(b.tile(t), b.width(t), wt.tile(t), held, sweeps));
    }
  }

  /** The loss on X itself. */
  public LeastSquares(Tiles x, Workers workers) {
    this(null, x, Products.squaredNorm(x, workers), 0, workers);
  }

  private LeastSquares(
      @Nullable DMatrixRMaj basis, Tiles data, double total, double outside, Workers workers) {
    this.basis = basis;
    this.data = data;
    this.total = total;
    this.outside = outside;
    this.workers = workers;
  }

  /** The signal to iterate in: a few more directions than the rank, for W ≥ 0 to lean into. */
  public static ReducedMatrix signal(Problem problem) {
    return ReducedMatrix.of(
        problem.x(), problem.rank() + 2 + problem.rank() / 4, problem.workers());
  }

  /** The same loss with X replaced by its signal, plus the constant energy that this leaves out. */
  public LeastSquares within(ReducedMatrix signal) {
    double rest = Math.max(0, total - Products.squaredNorm(signal.y(), workers));
    return new LeastSquares(signal.basis(), signal.y(), total, rest, workers);
  }

  /** Whether iterations are clearly cheaper in the signal than on X. */
  public boolean gainsFrom(ReducedMatrix signal) {
    return 3 * signal.y().rows() <= 2 * data.rows();
  }

  /** Runs a descent in the signal, where that is cheaper, and then on X to finish it. */
  public Convergence descend(ReducedMatrix signal, Function<LeastSquares, Convergence> descent) {
    if (!gainsFrom(signal)) {
      return descent.apply(this);
    }
    Convergence rough = descent.apply(within(signal));
    return descent.apply(this).after(rough);
  }

  /** ‖X‖². */
  public double total() {
    return total;
  }

  /** See {@link Descent#negligible}. */
  public double negligible() {
    return NEGLIGIBLE * total;
  }

  /** WᵀX, rank × pixels. */
  public Tiles right(Tiles wt) {
    return Products.times(reduced(wt), data, workers);
  }

  /** Lowers the loss over H ≥ 0 by {@code sweeps} sweeps of HALS. */
  public void improve(Tiles wt, Tiles h, int sweeps) {
    Hals hals = new Hals(Products.gram(wt, workers));
    float[][] weights = Matrices.floats(reduced(wt));
    workers.forEach(
        h.count(),
        () -> new float[h.rows()][Tiles.WIDTH],
        (right, t) -> {
          Kernels.multiply(weights, data.tile(t), h.width(t), right);
          hals.sweep(right, h.width(t), h.tile(t), 0, sweeps);
        });
  }

  /**
   * Replaces H by what a solver gives. Within a signal, the solver sees W and X in a basis that
   * spans both, so their products are unchanged.
   */
  public void solve(Tiles wt, Function<DMatrixRMaj, TileSolver> solvers, Tiles h) {
    DMatrixRMaj w = Matrices.transpose(reduced(wt));
    if (basis != null) {
      DMatrixRMaj stray = stray(wt, basis);
      DMatrixRMaj extra = Matrices.inner(Orthobasis.of(stray, 1e-9).toMatrix(), stray);
      w = CommonOps_DDRM.concatRowsMulti(w, extra);
    }
    DMatrixRMaj spanning = w;
    float[] zeros = new float[Tiles.WIDTH];
    workers.forEach(
        h.count(),
        () -> solvers.apply(spanning),
        (solver, t) -> {
          float[][] x = Arrays.copyOf(data.tile(t), spanning.numRows);
          Arrays.fill(x, data.rows(), x.length, zeros);
          solver.solve(x, h.width(t), h.tile(t));
        });
  }

  /** H Hᵀ and H Xᵀ. */
  public Moments moments(Tiles h) {
    DMatrixRMaj right = Products.cross(h, data, workers);
    return new Moments(
        Products.gram(h, workers),
        basis == null ? right : CommonOps_DDRM.multTransB(right, basis, null));
  }

  /** ‖X − W H‖², as a rule from the moments of H alone. */
  public double loss(Tiles wt, Tiles h, Moments moments) {
    DMatrixRMaj gram = Products.gram(wt, workers);
    double expanded =
        total - 2 * Matrices.dot(wt.toMatrix(), moments.right) + Matrices.dot(gram, moments.gram);
    if (expanded > CANCELLATION * total / Math.sqrt(data.count())) {
      return expanded;
    }
    DMatrixRMaj w = Matrices.transpose(reduced(wt));
    double direct = Products.squaredError(data, w, h, workers);
    if (basis == null) {
      return direct;
    }
    DMatrixRMaj stray = stray(wt, basis);
    return outside + direct + Matrices.dot(Matrices.inner(stray, stray), moments.gram);
  }

  /** The part of W outside the signal. */
  private DMatrixRMaj stray(Tiles wt, DMatrixRMaj signalBasis) {
    DMatrixRMaj stray = Matrices.transpose(wt.toMatrix());
    CommonOps_DDRM.multAddTransB(-1, signalBasis, reduced(wt), stray);
    return stray;
  }

  /** Wᵀ in the coordinates of the data. */
  private DMatrixRMaj reduced(Tiles wt) {
    return basis == null ? wt.toMatrix() : Matrices.times(wt.toMatrix(), basis);
  }
}

package nmfunmix.linalg;

import java.util.List;
import java.util.function.ObjIntConsumer;
import java.util.function.Supplier;
import org.ejml.data.DMatrixRMaj;
import org.ejml.dense.row.CommonOps_DDRM;

/**
 * {@link Kernels} over whole matrices, in parallel. Sums across tiles are in doubles and in a fixed
 * order, so they do not depend on the number of threads.
 */
public final class Products {
  /** Fewer tiles than this are not worth waking a thread for. */
  private static final int TILES_PER_TASK = 4;

  /** Bounds the memory for partial sums. */
  private static final int MOST_TASKS = 16;

  private Products() {}

  /** A X. */
  public static Tiles times(DMatrixRMaj a, Tiles x, Workers workers) {
    Tiles out = new Tiles(a.numRows, x.columns());
    float[][] weights = Matrices.floats(a);
    workers.forEach(x.count(), t -> Kernels.multiply(weights, x.tile(t), x.width(t), out.tile(t)));
    return out;
  }

  /** Wᵀ X. */
  public static Tiles inner(DMatrixRMaj w, Tiles x, Workers workers) {
    return times(Matrices.transpose(w), x, workers);
  }

  /** vᵀX: how far each column reaches along v. */
  public static float[] along(double[] v, Tiles x, Workers workers) {
    return times(DMatrixRMaj.wrap(1, v.length, v), x, workers).row(0);
  }

  /** A Bᵀ, such as X Hᵀ. */
  public static DMatrixRMaj cross(Tiles a, Tiles b, Workers workers) {
    return sum(
        a,
        a.rows(),
        b.rows(),
        workers,
        (sum, t) -> Kernels.addCross(a.tile(t), b.tile(t), a.width(t), sum));
  }

  /** A Aᵀ. */
  public static DMatrixRMaj gram(Tiles a, Workers workers) {
    return sum(
        a, a.rows(), a.rows(), workers, (sum, t) -> Kernels.addGram(a.tile(t), a.width(t), sum));
  }

  /** ‖X‖², the sum of all squares. */
  public static double squaredNorm(Tiles x, Workers workers) {
    return Kernels.sum(columnSquares(x, workers), x.columns());
  }

  /** ‖X − W H‖². */
  public static double squaredError(Tiles x, DMatrixRMaj w, Tiles h, Workers workers) {
    return Kernels.sum(residualSquares(x, w, h, workers), x.columns());
  }

  /** The squared length of each column of X. */
  public static float[] columnSquares(Tiles x, Workers workers) {
    Tiles out = new Tiles(1, x.columns());
    workers.forEach(x.count(), t -> Kernels.columnSquares(x.tile(t), x.width(t), out.tile(t)[0]));
    return out.row(0);
  }

  /** The squared length of each column of X − W H. */
  public static float[] residualSquares(Tiles x, DMatrixRMaj w, Tiles h, Workers workers) {
    Tiles out = new Tiles(1, x.columns());
    float[][] weights = Matrices.floats(w);
    workers.forEach(
        x.count(),
        t -> Kernels.residualSquares(x.tile(t), weights, h.tile(t), x.width(t), out.tile(t)[0]));
    return out.row(0);
  }

  /** H, with {@code rank} rows, from one solver per thread. */
  public static Tiles solve(Tiles x, int rank, Supplier<TileSolver> solvers, Workers workers) {
    Tiles h = new Tiles(rank, x.columns());
    workers.forEach(
        x.count(), solvers, (solver, t) -> solver.solve(x.tile(t), x.width(t), h.tile(t)));
    return h;
  }

  /** A rows × columns sum over the tiles of {@code x}; {@code term} adds the part of one tile. */
  public static DMatrixRMaj sum(
      Tiles x, int rows, int columns, Workers workers, ObjIntConsumer<DMatrixRMaj> term) {
    int step = Math.max(TILES_PER_TASK, (x.count() + MOST_TASKS - 1) / MOST_TASKS);
    List<DMatrixRMaj> parts =
        workers.map(
            (x.count() + step - 1) / step,
            task -> {
              DMatrixRMaj part = new DMatrixRMaj(rows, columns);
              for (int t = task * step; t < Math.min(x.count(), (task + 1) * step); t++) {
                term.accept(part, t);
              }
              return part;
            });
    DMatrixRMaj total = new DMatrixRMaj(rows, columns);
    for (DMatrixRMaj part : parts) {
      CommonOps_DDRM.addEquals(total, part);
    }
    return total;
  }
}

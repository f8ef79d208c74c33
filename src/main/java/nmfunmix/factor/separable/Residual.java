package nmfunmix.factor.separable;

import nmfunmix.linalg.Kernels;
import nmfunmix.linalg.Matrices;
import nmfunmix.linalg.Orthobasis;
import nmfunmix.linalg.Products;
import nmfunmix.linalg.Tiles;
import nmfunmix.linalg.Workers;
import org.ejml.data.DMatrixRMaj;

/**
 * What is left of X outside a growing span. It is kept in full, because updating only the column
 * lengths would lose the small ones to rounding in floats.
 */
final class Residual {
  private final Tiles rest;
  private final Orthobasis span;
  private final Workers workers;

  Residual(Tiles x, Workers workers) {
    this.workers = workers;
    rest = x.copy();
    span = new Orthobasis(x.rows(), 1e-9);
  }

  /** The squared length of each column. */
  float[] squares() {
    return Products.columnSquares(rest, workers);
  }

  /** Adds {@code v} to the span. */
  void remove(double[] v) {
    if (!span.add(v)) {
      return;
    }
    double[] added = span.vector(span.size() - 1);
    float[] unit = Matrices.floats(DMatrixRMaj.wrap(1, added.length, added))[0];
    workers.forEach(
        rest.count(),
        t -> {
          float[][] tile = rest.tile(t);
          float[] along = new float[Tiles.WIDTH];
          Kernels.addCombination(unit, tile, rest.width(t), along);
          for (int row = 0; row < unit.length; row++) {
            Kernels.addScaled(-unit[row], along, rest.width(t), tile[row]);
          }
        });
  }
}

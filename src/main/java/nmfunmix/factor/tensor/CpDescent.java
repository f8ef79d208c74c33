package nmfunmix.factor.tensor;

import java.util.ArrayList;
import java.util.List;
import nmfunmix.factor.Descent;
import nmfunmix.factor.LeastSquares;
import nmfunmix.linalg.Hals;
import nmfunmix.linalg.Products;
import nmfunmix.linalg.Tiles;
import nmfunmix.linalg.Workers;
import org.ejml.data.DMatrixRMaj;
import org.ejml.dense.row.CommonOps_DDRM;

/**
 * HALS on each axis in turn. The axes of one side share one product with the data, so an iteration
 * costs two passes over it whatever the order, as for a matrix.
 */
final class CpDescent implements Descent {
  /** Extrapolation needs nearly exact updates, and the products cost more than a sweep. */
  private static final int SWEEPS = 8;

  private final LeastSquares fit;
  private final AxisGroup rows;
  private final AxisGroup columns;
  private final List<Tiles> blocks = new ArrayList<>();
  private final Workers workers;
  private Tiles right = new Tiles(0, 0);
  private Tiles h = right;
  private DMatrixRMaj otherGram = new DMatrixRMaj(0, 0);
  private LeastSquares.Moments moments = new LeastSquares.Moments(otherGram, otherGram);

  CpDescent(LeastSquares fit, AxisGroup rows, AxisGroup columns, Workers workers) {
    this.fit = fit;
    this.rows = rows;
    this.columns = columns;
    this.workers = workers;
    blocks.addAll(columns.factors());
    blocks.addAll(rows.factors());
  }

  @Override
  public List<Tiles> blocks() {
    return blocks;
  }

  @Override
  public void update(int block) {
    int firstRow = columns.factors().size();
    if (block == 0) {
      Tiles wt = rows.product();
      right = fit.right(wt);
      otherGram = Products.gram(wt, workers);
    } else if (block == firstRow) {
      h = columns.product();
      moments = fit.moments(h);
      right = Tiles.of(moments.right());
      otherGram = moments.gram();
    }
    improve(block < firstRow ? columns : rows, block < firstRow ? block : block - firstRow);
  }

  @Override
  public double loss() {
    return fit.loss(rows.product(), h, moments);
  }

  @Override
  public double negligible() {
    return fit.negligible();
  }

  private void improve(AxisGroup side, int axis) {
    DMatrixRMaj gram = otherGram.copy();
    for (int other = 0; other < side.factors().size(); other++) {
      if (other != axis) {
        CommonOps_DDRM.elementMult(gram, Products.gram(side.factors().get(other), workers));
      }
    }
    Hals hals = new Hals(gram);
    Tiles factor = side.factors().get(axis);
    Tiles own = side.contract(right, axis);
    workers.forEach(
        factor.count(), t -> hals.sweep(own.tile(t), factor.width(t), factor.tile(t), 0, SWEEPS));
  }
}

package nmfunmix.factor.shaped;

import java.util.List;
import nmfunmix.factor.Descent;
import nmfunmix.factor.Driver;
import nmfunmix.factor.Factors;
import nmfunmix.factor.LeastSquares;
import nmfunmix.factor.Outcome;
import nmfunmix.factor.Problem;
import nmfunmix.linalg.Hals;
import nmfunmix.linalg.Matrices;
import nmfunmix.linalg.Nnls;
import nmfunmix.linalg.Products;
import nmfunmix.linalg.Signal;
import nmfunmix.linalg.Tiles;
import nmfunmix.linalg.Workers;
import org.ejml.data.DMatrixRMaj;

/** HALS on ‖X − W H‖² plus a {@link Shape}'s penalties, which one of the factors must obey. */
final class ShapedDescent implements Descent {
  /** The products cost more than a sweep, so each is used for several. */
  private static final int SWEEPS = 3;

  private final LeastSquares fit;
  private final Tiles wt;
  private final Tiles h;
  private final Side side;
  private final Shape shape;
  private final Workers workers;
  private double loss;

  private ShapedDescent(
      LeastSquares fit, Tiles wt, Tiles h, Side side, Shape shape, Workers workers) {
    this.fit = fit;
    this.wt = wt;
    this.h = h;
    this.side = side;
    this.shape = shape;
    this.workers = workers;
  }

  /** Descends from Wᵀ and H, and leaves the answer in them. */
  static Outcome run(Problem problem, LeastSquares fit, Tiles wt, Tiles h, Side side, Shape shape) {
    Descent descent = new ShapedDescent(fit, wt, h, side, shape, problem.workers());
    return Driver.run(descent, true, problem.stopping(), problem.workers());
  }

  /** Shapes the spectra, starting from W, and ends on the exact abundances. */
  static Factors spectra(Problem problem, Signal signal, DMatrixRMaj start, Shape shape) {
    Workers workers = problem.workers();
    Tiles wt = Tiles.of(Matrices.transpose(start));
    Tiles h = Nnls.solve(problem.x(), start, workers);
    Outcome outcome =
        new LeastSquares(problem.x(), workers)
            .descend(signal, fit -> run(problem, fit, wt, h, Side.SPECTRA, shape));
    return Factors.of(
        wt, Nnls.solve(problem.x(), Matrices.transpose(wt.toMatrix()), workers), outcome);
  }

  /** The shaped factor comes last, since the driver leaves the last block as it was updated. */
  @Override
  public List<Tiles> blocks() {
    return side == Side.SPECTRA ? List.of(h, wt) : List.of(wt, h);
  }

  @Override
  public void update(int block) {
    Tiles shaped = blocks().get(1);
    Tiles free = blocks().get(0);
    Tiles given = block == 0 ? shaped : free;
    LeastSquares.Moments moments = given == h ? fit.moments(h) : null;
    DMatrixRMaj gram = moments == null ? Products.gram(wt, workers) : moments.gram();
    Tiles right = moments == null ? fit.right(wt) : Tiles.of(moments.right());
    if (block == 0) {
      for (int k = 0; k < gram.numRows; k++) {
        gram.add(k, k, shape.ridge(Shape.row(shaped, k)));
      }
      Hals hals = new Hals(gram);
      workers.forEach(
          free.count(), t -> hals.sweep(right.tile(t), free.width(t), free.tile(t), 0, 2 * SWEEPS));
    } else {
      improveShaped(gram, right, shaped);
      loss = fit.loss(wt, h, moments == null ? fit.moments(h) : moments) + penalty(gram, shaped);
    }
  }

  @Override
  public double loss() {
    return loss;
  }

  @Override
  public double negligible() {
    return fit.negligible();
  }

  private void improveShaped(DMatrixRMaj gram, Tiles right, Tiles shaped) {
    Hals hals = new Hals(gram);
    for (int step = 0; step < SWEEPS * shaped.rows(); step++) {
      int k = step % shaped.rows();
      if (gram.get(k, k) > Float.MIN_NORMAL) {
        double[] row = Shape.row(shaped, k);
        shape.improve(hals.target(k, right, shaped), gram.get(k, k), row);
        shaped.setRow(k, row);
      }
    }
  }

  private double penalty(DMatrixRMaj gram, Tiles shaped) {
    double sum = 0;
    for (int k = 0; k < shaped.rows(); k++) {
      double[] row = Shape.row(shaped, k);
      sum += gram.get(k, k) * shape.ridge(row) + shape.cost(row);
    }
    return sum;
  }
}

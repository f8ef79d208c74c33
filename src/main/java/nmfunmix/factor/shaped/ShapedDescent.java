package nmfunmix.factor.shaped;

import nmfunmix.factor.Alternation;
import nmfunmix.factor.Convergence;
import nmfunmix.factor.Factors;
import nmfunmix.factor.LeastSquares;
import nmfunmix.factor.Problem;
import nmfunmix.linalg.Hals;
import nmfunmix.linalg.Matrices;
import nmfunmix.linalg.Nnls;
import nmfunmix.linalg.Products;
import nmfunmix.linalg.ReducedMatrix;
import nmfunmix.linalg.Tiles;
import nmfunmix.linalg.Workers;
import org.ejml.data.DMatrixRMaj;

/**
 * HALS on ‖X − W H‖² plus a {@link ShapeConstraint}'s penalties, which one of the factors must
 * obey.
 */
final class ShapedDescent extends Alternation {
  /** The products cost more than a sweep, so each is used for several. */
  private static final int SHAPED_SWEEPS = 3;

  private final Side side;
  private final ShapeConstraint shape;

  /** A descent from Wᵀ and H, which leaves its answer in them. */
  ShapedDescent(
      Problem problem, LeastSquares fit, Tiles wt, Tiles h, Side side, ShapeConstraint shape) {
    super(problem, fit, wt, h);
    this.side = side;
    this.shape = shape;
  }

  /** Shapes the spectra, starting from W, and ends on the exact abundances. */
  static Factors spectra(
      Problem problem, ReducedMatrix signal, DMatrixRMaj start, ShapeConstraint shape) {
    Workers workers = problem.workers();
    Tiles wt = Tiles.of(Matrices.transpose(start));
    Tiles h = Nnls.solve(problem.x(), start, workers);
    Convergence outcome =
        new LeastSquares(problem.x(), workers)
            .descend(
                signal,
                fit -> new ShapedDescent(problem, fit, wt, h, Side.SPECTRA, shape).run(true));
    return Factors.of(
        wt, Nnls.solve(problem.x(), Matrices.transpose(wt.toMatrix()), workers), outcome);
  }

  @Override
  protected void updateH() {
    improve(Side.MAPS, Products.gram(wt, problem.workers()), fit.right(wt), h, wt);
  }

  @Override
  protected double updateW() {
    LeastSquares.Moments moments = fit.moments(h);
    improve(Side.SPECTRA, moments.gram().copy(), Tiles.of(moments.right()), wt, h);
    double penalty =
        side == Side.SPECTRA
            ? penalty(moments.gram(), wt)
            : penalty(Products.gram(wt, problem.workers()), h);
    return fit.loss(wt, h, moments) + penalty;
  }

  /** Improves one factor, given the Gram matrix of the other, which is changed. */
  private void improve(Side which, DMatrixRMaj gram, Tiles right, Tiles factor, Tiles other) {
    if (which == side) {
      improveShaped(gram, right, factor);
      return;
    }
    for (int k = 0; k < gram.numRows; k++) {
      gram.add(k, k, shape.ridge(ShapeConstraint.row(other, k)));
    }
    Hals hals = new Hals(gram);
    int sweeps = sweeps(factor);
    problem
        .workers()
        .forEach(
            factor.count(),
            t -> hals.sweep(right.tile(t), factor.width(t), factor.tile(t), 0, sweeps));
  }

  private void improveShaped(DMatrixRMaj gram, Tiles right, Tiles shaped) {
    Hals hals = new Hals(gram);
    for (int step = 0; step < SHAPED_SWEEPS * shaped.rows(); step++) {
      int k = step % shaped.rows();
      if (gram.get(k, k) > Float.MIN_NORMAL) {
        double[] row = ShapeConstraint.row(shaped, k);
        shape.improve(hals.target(k, right, shaped), gram.get(k, k), row);
        shaped.setRow(k, row);
      }
    }
  }

  private double penalty(DMatrixRMaj gram, Tiles shaped) {
    double sum = 0;
    for (int k = 0; k < shaped.rows(); k++) {
      double[] row = ShapeConstraint.row(shaped, k);
      sum += gram.get(k, k) * shape.ridge(row) + shape.cost(row);
    }
    return sum;
  }
}

package nmfunmix.factor.onmf;

import nmfunmix.factor.Alternation;
import nmfunmix.factor.Convergence;
import nmfunmix.factor.LeastSquares;
import nmfunmix.factor.Problem;
import nmfunmix.linalg.Matrices;
import nmfunmix.linalg.Products;
import nmfunmix.linalg.Ranking;
import nmfunmix.linalg.Tiles;
import org.ejml.data.DMatrixRMaj;

/** The exact alternating updates of orthogonal NMF, and a way out of their poor local minima. */
final class Clustering extends Alternation {
  /** A move must lower the loss by this share; less means the same clusters were found again. */
  private static final double GAIN = 0.01;

  Clustering(Problem problem, LeastSquares fit, Tiles wt, Tiles h) {
    super(problem, fit, wt, h);
  }

  /**
   * Descends; then, for as long as it helps, moves the least needed endmember to the worst-fitted
   * pixel and descends again. That mends a cluster that is empty or shares a material with another.
   */
  Convergence search() {
    Convergence best = run(false);
    for (int move = 0; move < wt.rows() && best.loss() > negligible(); move++) {
      Tiles kept = wt.copy();
      wt.setRow(leastNeeded(), worstPixel());
      Convergence moved = run(false);
      if (!(moved.loss() < (1 - GAIN) * best.loss())) {
        wt.setTo(kept);
        updateH();
        break;
      }
      best = moved.after(best);
    }
    return best;
  }

  @Override
  protected void updateH() {
    fit.solve(wt, NearestEndmember::new, h);
  }

  @Override
  protected double updateW() {
    LeastSquares.Moments moments = fit.moments(h);
    moments.improve(wt, 0, 1, problem.workers()); // H Hᵀ is diagonal, so one sweep is exact.
    return fit.loss(wt, h, moments);
  }

  /** The endmember whose pixels would lose least by going to their second choice. */
  private int leastNeeded() {
    DMatrixRMaj units = Matrices.transpose(wt.toMatrix());
    Matrices.normaliseColumns(units);
    Tiles along = fit.right(Tiles.of(Matrices.transpose(units)));
    float[] spare = new float[wt.rows()];
    for (int pixel = 0; pixel < along.columns(); pixel++) {
      int choice = 0;
      float first = 0;
      float second = 0;
      for (int k = 0; k < spare.length; k++) {
        float value = along.get(k, pixel);
        second = Math.max(second, Math.min(first, value));
        if (value > first) {
          first = value;
          choice = k;
        }
      }
      spare[choice] -= first * first - second * second;
    }
    return Ranking.largest(spare);
  }

  private double[] worstPixel() {
    DMatrixRMaj w = Matrices.transpose(wt.toMatrix());
    int worst = Ranking.largest(Products.residualSquares(problem.x(), w, h, problem.workers()));
    DMatrixRMaj pixel = Matrices.clip(problem.x().select(new int[] {worst}).toMatrix());
    Matrices.normaliseColumns(pixel);
    return pixel.data;
  }
}

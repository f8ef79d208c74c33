package nmfunmix.factor.affine;

import java.util.Arrays;
import java.util.Set;
import java.util.stream.IntStream;
import nmfunmix.factor.Alternation;
import nmfunmix.factor.Convergence;
import nmfunmix.factor.Factors;
import nmfunmix.factor.LeastSquares;
import nmfunmix.factor.Model;
import nmfunmix.factor.ModelType;
import nmfunmix.factor.Problem;
import nmfunmix.factor.Trait;
import nmfunmix.factor.nmf.Nmf;
import nmfunmix.linalg.Hals;
import nmfunmix.linalg.Kernels;
import nmfunmix.linalg.Matrices;
import nmfunmix.linalg.Nnls;
import nmfunmix.linalg.Products;
import nmfunmix.linalg.Quantiles;
import nmfunmix.linalg.Tiles;
import nmfunmix.linalg.Workers;
import org.ejml.data.DMatrixRMaj;
import org.ejml.dense.row.CommonOps_DDRM;

/**
 * Affine NMF: minimises ‖X − W H − o eᵀ‖², where the offset o is one more spectrum that every pixel
 * holds in full, such as stray light or a camera's baseline (Gillis, <i>Nonnegative Matrix
 * Factorization</i>, section 5.4.5). It comes back as {@link Factors#offset}.
 *
 * <p>A lower offset with more of each component fits as well, and noise rewards that drift. So the
 * offset is the mean of the dimmest pixels, unless freeing it gains more than noise could: then no
 * pixel is empty, and it is the highest offset that leaves the maps nonnegative.
 */
public record AffineNmf() implements Model {
  public static final AffineNmf DEFAULT = new AffineNmf();

  public static final ModelType TYPE =
      ModelType.of("affine", "Affine (also learns a baseline)", DEFAULT);

  /** The start takes the offset from this share of the pixels, the dimmest. */
  private static final double DIMMEST = 0.01;

  private static final int SWEEPS = 8;

  @Override
  public Set<Trait> traits() {
    return Set.of(Trait.LEARNS_OFFSET);
  }

  @Override
  public Factors fit(Problem problem) {
    double[] dark = dimmest(problem.x());
    Factors plain = Nmf.DEFAULT.fit(problem.on(less(problem.x(), dark)));
    Factors held =
        new Factors(plain.w(), plain.h(), new int[0], plain.iterations(), plain.converged())
            .withOffset(dark);
    Factors free = freed(problem, held);
    double error = squaredError(problem, free);
    double gain = squaredError(problem, held) - error;
    // Noise has rank dimensions within the spectra's span for every bands − rank outside it.
    boolean real = gain * (problem.x().rows() - problem.rank()) > error * problem.rank();
    return real ? free : held;
  }

  private static double squaredError(Problem problem, Factors factors) {
    Tiles rest = less(problem.x(), factors.offset());
    return Products.squaredError(rest, factors.w(), factors.h(), problem.workers());
  }

  private static Factors freed(Problem problem, Factors start) {
    int rank = problem.rank();
    int bands = problem.x().rows();
    Tiles found = start.h().copy();

    // The offset is component 0, with a map of ones that is held.
    DMatrixRMaj all = new DMatrixRMaj(bands, rank + 1);
    Matrices.setColumn(all, 0, start.offset());
    CommonOps_DDRM.insert(start.w(), all, 0, 1);
    Tiles wt = Tiles.of(Matrices.transpose(all));
    Tiles h = new Tiles(rank + 1, found.columns());
    for (int t = 0; t < h.count(); t++) {
      Arrays.fill(h.tile(t)[0], 0, h.width(t), 1);
      System.arraycopy(found.tile(t), 0, h.tile(t), 1, rank);
    }
    Convergence outcome = new Steps(problem, wt, h).run(true);

    all = Matrices.transpose(wt.toMatrix());
    DMatrixRMaj w = CommonOps_DDRM.extract(all, 0, bands, 1, rank + 1);
    double[] offset = Matrices.times(all, minima(h)).data;
    Tiles maps = Nnls.solve(less(problem.x(), offset), w, problem.workers());
    return new Factors(w, maps, new int[0], outcome.iterations(), outcome.converged())
        .withOffset(offset);
  }

  /** The mean of the dimmest pixels: less biased by noise than the least value of each band. */
  private static double[] dimmest(Tiles x) {
    DMatrixRMaj ones = new DMatrixRMaj(1, x.rows());
    ones.fill(1);
    float[] totals = Products.times(ones, x, Workers.SERIAL).row(0);
    double limit = Quantiles.of(totals, DIMMEST);
    Tiles dim =
        x.select(IntStream.range(0, totals.length).filter(i -> totals[i] <= limit).toArray());
    return IntStream.range(0, x.rows())
        .mapToDouble(b -> Math.max(0, Kernels.sum(dim.row(b), dim.columns()) / dim.columns()))
        .toArray();
  }

  private static DMatrixRMaj minima(Tiles h) {
    DMatrixRMaj minima = new DMatrixRMaj(h.rows(), 1);
    for (int k = 0; k < h.rows(); k++) {
      float[] row = h.row(k);
      minima.set(k, IntStream.range(0, row.length).mapToDouble(i -> row[i]).min().orElse(0));
    }
    return minima;
  }

  private static Tiles less(Tiles x, double[] offset) {
    Tiles rest = x.copy();
    for (int t = 0; t < rest.count(); t++) {
      for (int band = 0; band < offset.length; band++) {
        float[] row = rest.tile(t)[band];
        float level = (float) offset[band];
        for (int i = 0; i < rest.width(t); i++) {
          row[i] -= level;
        }
      }
    }
    return rest;
  }

  private static final class Steps extends Alternation {
    Steps(Problem problem, Tiles wt, Tiles h) {
      super(problem, new LeastSquares(problem.x(), problem.workers()), wt, h);
    }

    @Override
    protected void updateH() {
      Workers workers = problem.workers();
      Hals hals = new Hals(Products.gram(wt, workers));
      Tiles right = fit.right(wt);
      workers.forEach(h.count(), t -> hals.sweep(right.tile(t), h.width(t), h.tile(t), 1, SWEEPS));
    }

    @Override
    protected double updateW() {
      LeastSquares.Moments moments = fit.moments(h);
      moments.improve(wt, 0, SWEEPS, problem.workers());
      return fit.loss(wt, h, moments);
    }
  }
}

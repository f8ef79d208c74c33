package nmfunmix.factor.mixture;

import java.util.stream.IntStream;
import nmfunmix.linalg.MarchenkoPastur;
import nmfunmix.linalg.Matrices;
import nmfunmix.linalg.Products;
import nmfunmix.linalg.Quantiles;
import nmfunmix.linalg.Subspace;
import nmfunmix.linalg.Tiles;
import nmfunmix.linalg.Vectors;
import nmfunmix.linalg.Workers;
import org.ejml.data.DMatrixRMaj;
import org.ejml.dense.row.CommonOps_DDRM;

/**
 * Each point is a mixture of a random subset of the endmembers, with fractions that are uniform on
 * that face of the simplex, blurred by its noise and by the variability of the materials. Fitted by
 * expectation-maximisation, it is k-means where all points are pure and minimum volume where none
 * is. Unlike a fit in the signal subspace it tells apart endmembers that are nearly mixtures of
 * each other, as long as they are often alone.
 *
 * @param w [endmember][coordinate], each of length 1
 * @param sizes the probability that a point holds 0, 1, 2 … endmembers
 * @param variability the variance, beyond the noise, along the worst direction of the misfit
 */
public record SparseMixture(double[][] w, double[] sizes, double variability) {
  /** Points are summed in this many parts, whatever the number of threads. */
  private static final int PARTS = 4;

  /**
   * No direction is known better than this, in squared radians: the rounding of floats. Derived.
   */
  private static final double MIN_VARIANCE = 1e-8;

  /** In the misfit's covariance no point outweighs the one at this quantile. Empirical. */
  private static final double MAX_MISFIT_QUANTILE = 0.9;

  /** The mixture of these endmembers, on any scale, with all sizes equally likely. */
  public static SparseMixture of(double[][] endmembers, Directions points) {
    double[][] w = Vectors.map(endmembers, Vectors::toUnitLength);
    return new SparseMixture(
        w, Vectors.filled(w.length + 1, 1.0 / w.length), variability(w, points));
  }

  public int rank() {
    return w.length;
  }

  /** The mixture with other endmembers and this variability. */
  SparseMixture with(double[][] endmembers) {
    return new SparseMixture(
        endmembers, Vectors.filled(endmembers.length + 1, 1.0 / endmembers.length), variability);
  }

  /**
   * After this many rounds of expectation-maximisation, in which the first {@code held} endmembers
   * stay.
   */
  public SparseMixture improved(Directions points, int held, int rounds, Workers workers) {
    SparseMixture mixture = this;
    for (int round = 0; round < rounds; round++) {
      mixture = mixture.improved(points, held, workers);
    }
    return mixture;
  }

  /**
   * The mean log-likelihood of the points under this variability, up to a constant. A misfit counts
   * by its square while noise could explain it, and by its size beyond, so that a few odd points
   * cannot claim an endmember.
   */
  public double logLikelihood(Directions points, double assumedVariability) {
    SupportPosterior posterior = new SupportPosterior(w, sizes);
    double usual = points.dimensions();
    double sum = 0;
    for (int i = 0; i < points.size(); i++) {
      double variance = points.noise()[i] + assumedVariability;
      double inside = posterior.infer(points.y()[i], variance);
      sum +=
          points.mass()[i]
              * (inside - usual * (Math.sqrt(1 + posterior.misfit / variance / usual) - 1));
    }
    return sum / Vectors.sum(points.mass());
  }

  /** How much likelier this is than the other, in nats a point, under the lesser variability. */
  public double gainOver(SparseMixture other, Directions points) {
    double least = Math.min(variability, other.variability);
    return logLikelihood(points, least) - other.logLikelihood(points, least);
  }

  /** The sine of the angle from endmember k to the nearest mixture of the others. */
  public double isolation(int k) {
    SupportPosterior others = new SupportPosterior(without(k), sizes);
    others.project(w[k]);
    return Math.sqrt(others.misfit);
  }

  double[][] without(int k) {
    return IntStream.range(0, rank())
        .filter(j -> j != k)
        .mapToObj(j -> w[j])
        .toArray(double[][]::new);
  }

  /** Each point less its nearest mixture. */
  static double[][] residuals(double[][] w, Directions points) {
    SupportPosterior posterior = new SupportPosterior(w, Vectors.filled(w.length + 1, 1));
    return Vectors.map(
        points.y(),
        y -> {
          posterior.project(y);
          double[] residual = y.clone();
          for (int k = 0; k < w.length; k++) {
            Vectors.add(residual, -posterior.fitted[k], w[k]);
          }
          return residual;
        });
  }

  private SparseMixture improved(Directions points, int held, Workers workers) {
    int rank = rank();
    // Row k holds Σ weight · hₖ y, then Σ weight · hₖ h, and then the count of supports of size k +
    // 1.
    int dimensions = points.dimensions();
    DMatrixRMaj sums = new DMatrixRMaj(rank, dimensions + rank + 1);
    workers
        .map(PARTS, part -> expectations(points, part))
        .forEach(part -> CommonOps_DDRM.addEquals(sums, part));
    DMatrixRMaj right = CommonOps_DDRM.extract(sums, 0, rank, 0, dimensions);
    DMatrixRMaj moments = CommonOps_DDRM.extract(sums, 0, rank, dimensions, dimensions + rank);
    // An endmember that no point holds stays where it is.
    double ridge = 1e-7 * CommonOps_DDRM.trace(moments) + Double.MIN_NORMAL;
    CommonOps_DDRM.addEquals(right, ridge, new DMatrixRMaj(w));
    double[][] next =
        Vectors.map(
            Matrices.times(Matrices.inverse(moments, ridge), right).get2DData(),
            Vectors::toUnitLength);
    System.arraycopy(w, 0, next, 0, held);
    double[] counts =
        Vectors.of(rank + 1, s -> s == 0 ? 0 : 1 + sums.get(s - 1, dimensions + rank));
    return new SparseMixture(next, Vectors.toUnitSum(counts), variability(next, points));
  }

  private DMatrixRMaj expectations(Directions points, int part) {
    int rank = rank();
    int dimensions = points.dimensions();
    double[][] sums = new double[rank][dimensions + rank + 1];
    SupportPosterior posterior = new SupportPosterior(w, sizes);
    for (int i = points.size() * part / PARTS; i < points.size() * (part + 1) / PARTS; i++) {
      double variance = points.noise()[i] + variability;
      double[] y = points.y()[i];
      posterior.infer(y, variance);
      double weight = points.mass()[i] / Math.max(variance, posterior.misfit / (2 * dimensions));
      for (int k = 0; k < rank; k++) {
        sums[k][dimensions + rank] += points.mass()[i] * posterior.sizes[k + 1];
        for (int c = 0; c < dimensions && posterior.mean[k] != 0; c++) {
          sums[k][c] += weight * posterior.mean[k] * y[c];
        }
        for (int l = 0; l < rank && posterior.mean[k] != 0; l++) {
          sums[k][dimensions + l] += weight * posterior.moments[k * rank + l];
        }
      }
    }
    return new DMatrixRMaj(sums);
  }

  /** The greatest eigenvalue of the misfit's covariance, less what noise alone would give. */
  private static double variability(double[][] w, Directions points) {
    double[][] residuals = residuals(w, points);
    double[] squares = Vectors.of(residuals.length, i -> Vectors.dot(residuals[i], residuals[i]));
    double typical = Quantiles.median(squares) / 2 + MIN_VARIANCE;
    double most = Quantiles.of(squares, MAX_MISFIT_QUANTILE) + MIN_VARIANCE;
    double[] weights =
        Vectors.toUnitSum(
            Vectors.of(
                squares.length,
                i ->
                    points.mass()[i]
                        * Math.min(1, most / squares[i])
                        / Math.pow(points.noise()[i] + typical, 2)));
    Tiles weighted = Tiles.of(Matrices.ofColumns(residuals));
    weighted.scaleColumns(Vectors.floats(Vectors.of(weights.length, i -> Math.sqrt(weights[i]))));
    double greatest = Subspace.ofGram(Products.gram(weighted, Workers.SERIAL), 1).energies()[0];
    double noise =
        Vectors.dot(weights, points.noise())
            * MarchenkoPastur.edge(points.dimensions(), Vectors.sum(points.mass()));
    return Math.max(
        MIN_VARIANCE, greatest - (Vectors.sum(points.mass()) > points.size() ? 0 : noise));
  }
}

package nmfunmix.unmix.endmember;

import java.util.ArrayList;
import java.util.List;
import java.util.function.Supplier;
import java.util.stream.IntStream;
import nmfunmix.Lazy;
import nmfunmix.linalg.Matrices;
import nmfunmix.linalg.Nnls;
import nmfunmix.linalg.Products;
import nmfunmix.linalg.Ranking;
import nmfunmix.linalg.Subspace;
import nmfunmix.linalg.Tiles;
import nmfunmix.linalg.Vectors;
import nmfunmix.linalg.Workers;
import nmfunmix.unmix.sample.Bins;
import nmfunmix.unmix.sample.Whitening;
import org.ejml.data.DMatrixRMaj;
import org.ejml.dense.row.CommonOps_DDRM;

/**
 * How the bins that are rich in each endmember lie against the faces of the cone: whether they lack
 * the other endmembers, and how well they fit. A bin counts for endmember j by hⱼ fⱼᵖ, its
 * abundance times a power of its fraction.
 */
final class MixingStatistics {
  /** The power p for the shares of other endmembers, and that for the purest bins. Empirical. */
  private static final int RICH_POWER = 2;

  private static final int PURE_POWER = 6;

  /** Shares from 0 to 1 are counted in this many steps. */
  private static final int STEPS = 256;

  /** A bin is on a facet within one noise deviation, and near it within this many. Empirical. */
  private static final double NEAR_DEVIATIONS = 4;

  /** No fraction is known better than this, however bright the bin. Empirical. */
  private static final double MIN_FRACTION_NOISE = 0.002;

  private final Bins bins;
  private final Whitening whitening;
  private final DMatrixRMaj w;
  private final Tiles x;
  private final Tiles h;
  private final double[][] abundances;
  private final double[] totals;
  private final Supplier<Facets> facets = Lazy.of(this::fromFacets);

  /** For spectra, [endmember][band], that each sum to 1. */
  MixingStatistics(double[][] spectra, Bins bins, Whitening whitening, Workers workers) {
    this.bins = bins;
    this.whitening = whitening;
    w =
        Matrices.ofColumns(
            Vectors.map(spectra, spectrum -> Vectors.quotient(spectrum, whitening.scales())));
    x = bins.means().copy();
    x.scaleRows(Vectors.quotient(Vectors.filled(x.rows(), 1), whitening.scales()));
    h = Nnls.solve(x, w, workers);
    abundances = h.toMatrix().get2DData();
    float[] sums = h.columnSums();
    totals = Vectors.of(sums.length, i -> sums[i] + Double.MIN_NORMAL);
  }

  /**
   * How much of another endmember the bins rich in one hold, as a share of their abundance of that
   * one.
   *
   * @param cumulative the weight of the bins up to each step of the share; the first holds none at
   *     all
   * @param sharpness the part of the bins near the facet that is on it: near 1 where many truly
   *     lack the other endmember, and under a half where they only thin out towards the facet
   * @param noise the deviation that noise gives the fraction of the other in one such bin
   */
  record Shares(double[] cumulative, double sharpness, double noise) {
    double lacking() {
      return cumulative[0];
    }

    double quantile(double level) {
      int step = 0;
      while (step < STEPS && cumulative[step] < level) {
        step++;
      }
      return (double) step / STEPS;
    }
  }

  /** For each endmember k, its shares in the bins that are rich in j. */
  List<Shares> sharesIn(int j) {
    double[] weights = weights(j, RICH_POWER);
    List<Shares> all = new ArrayList<>();
    for (int k = 0; k < abundances.length; k++) {
      double[] cumulative = new double[STEPS + 1];
      double[] distances = facets.get().distances()[k];
      double[] deviations = facets.get().deviations()[k];
      double precision = Double.MIN_NORMAL;
      double on = 0;
      double near = Double.MIN_NORMAL;
      for (int i = 0; i < weights.length; i++) {
        if (weights[i] > 0) {
          cumulative[
                  (int) Math.min(STEPS, Math.ceil(STEPS * abundances[k][i] / abundances[j][i]))] +=
              weights[i];
          on += distances[i] < deviations[i] ? weights[i] : 0;
          near += distances[i] < NEAR_DEVIATIONS * deviations[i] ? weights[i] : 0;
          precision += weights[i] * totals[i] / deviations[i];
        }
      }
      for (int step = 1; step <= STEPS; step++) {
        cumulative[step] += cumulative[step - 1];
      }
      all.add(new Shares(cumulative, on / near, 1 / precision));
    }
    return all;
  }

  /**
   * The purest bins of one endmember.
   *
   * @param fraction their mean fraction of it
   * @param count how many equal bins they amount to
   * @param noise the angle, in radians, by which noise moves one of them in any one direction
   * @param misfit the same for what the endmembers leave unexplained beyond the noise, in its worst
   *     direction
   */
  record PurestBins(double fraction, double count, double noise, double misfit) {}

  PurestBins purestOf(int j) {
    double[] weights = weights(j, PURE_POWER);
    float[] squares = Products.columnSquares(x, Workers.SERIAL);
    double[] variances = whitening.variances(bins);
    int[] heavy =
        IntStream.range(0, weights.length)
            .filter(i -> weights[i] * weights.length > 0.01)
            .toArray();
    if (heavy.length == 0) {
      return new PurestBins(0, 1, 1, 1);
    }
    Tiles residuals = x.select(heavy);
    residuals.subtract(Products.times(w, h.select(heavy), Workers.SERIAL));
    residuals.scaleColumns(
        Vectors.floats(
            Vectors.of(heavy.length, i -> Math.sqrt(weights[heavy[i]] / squares[heavy[i]]))));
    Subspace worst = Subspace.leading(residuals, 1, Workers.SERIAL);
    // Photon noise is not even among the bands of one endmember, so it is worked out for that
    // direction.
    double[] filter = Vectors.quotient(worst.basis().data, whitening.scales());
    double[] gains = Vectors.product(filter, filter);
    float[] photons =
        Products.along(Vectors.scaled(gains, whitening.gain()), bins.means(), Workers.SERIAL);
    double read = Vectors.dot(gains, whitening.readVariance());
    double along =
        Vectors.dot(
            weights,
            Vectors.of(
                weights.length,
                i ->
                    (read + Math.max(0, photons[i]))
                        / bins.counts()[i]
                        / (squares[i] + variances[i])));
    return new PurestBins(
        purity(j),
        1 / Vectors.dot(weights, weights),
        Math.sqrt(
            Vectors.dot(
                weights,
                Vectors.of(weights.length, i -> variances[i] / (squares[i] + variances[i])))),
        Math.sqrt(Math.max(0, worst.energies()[0] - along)));
  }

  /** The mean fraction of endmember j in its purest bins. */
  double purity(int j) {
    return Vectors.dot(weights(j, PURE_POWER), Vectors.quotient(abundances[j], totals));
  }

  /** The centre of the bin that is both brightest and purest in endmember j. */
  long purestPixel(int j) {
    return bins.pixels()[Ranking.largest(weights(j, 2 * PURE_POWER))];
  }

  /** They sum to 1, unless no bin holds the endmember. */
  private double[] weights(int j, int power) {
    double[] weights = abundances[j].clone();
    for (int i = 0; i < weights.length; i++) {
      double fraction = abundances[j][i] / totals[i];
      for (int p = 0; p < power; p++) {
        weights[i] *= fraction;
      }
    }
    return Vectors.sum(weights) > 0 ? Vectors.toUnitSum(weights) : weights;
  }

  /** [facet][bin]: the unconstrained abundance, and the deviation of its noise. */
  private record Facets(double[][] distances, double[][] deviations) {}

  private Facets fromFacets() {
    DMatrixRMaj gram = Matrices.inner(w, w);
    DMatrixRMaj filters =
        Matrices.times(
            Matrices.inverse(gram, 1e-12 * CommonOps_DDRM.trace(gram)), Matrices.transpose(w));
    double[][] distances = Products.times(filters, x, Workers.SERIAL).toMatrix().get2DData();
    CommonOps_DDRM.divideCols(filters, whitening.scales());
    CommonOps_DDRM.elementMult(filters, filters);
    double[] read = Vectors.times(filters.get2DData(), whitening.readVariance());
    CommonOps_DDRM.scale(whitening.gain(), filters);
    Tiles photons = Products.times(filters, bins.means(), Workers.SERIAL);
    double[][] deviations = new double[distances.length][totals.length];
    for (int k = 0; k < distances.length; k++) {
      for (int i = 0; i < totals.length; i++) {
        deviations[k][i] =
            Math.sqrt(
                (read[k] + Math.max(0, photons.get(k, i))) / bins.counts()[i]
                    + Math.pow(MIN_FRACTION_NOISE * totals[i], 2));
      }
    }
    return new Facets(distances, deviations);
  }
}

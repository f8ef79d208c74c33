package nmfunmix.unmix.trust;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Random;
import java.util.stream.IntStream;
import nmfunmix.factor.likelihood.Cloud;
import nmfunmix.factor.likelihood.Dense;
import nmfunmix.factor.likelihood.Fit;
import nmfunmix.factor.likelihood.Point;
import nmfunmix.factor.likelihood.Simplex;
import nmfunmix.factor.likelihood.Space;
import nmfunmix.linalg.Matrices;
import nmfunmix.linalg.Workers;
import nmfunmix.unmix.pool.Box;
import nmfunmix.unmix.pool.Summary;
import org.ejml.data.DMatrixRMaj;

/**
 * Fits again on random halves of the image. A half's result differs from the whole's about as much
 * as the whole's does from the truth. Halves are made of strips, because nearby boxes share pixels.
 *
 * <p>Resampling cannot see a bias, and a facet has one, since a trace of an endmember looks like
 * none. So each refit also displaces the facets at random by a share of the noise.
 */
final class Resampling {
  private static final int REPLICATES = 12;
  private static final int STRIPS = 24;
  private static final int ROUNDS = 2;

  /** The displacement, in noise deviations, that allows for the bias on simulated dyes. */
  private static final double BIAS = 0.7;

  /** The same for reflectance and for single pixels, where traces outnumber true zeros. */
  private static final double DENSE_BIAS = 1.3;

  private final Fit fit;
  private final double[] biases;

  /** [strip][endmember][band]: what each strip would add to the spectra outside their subspace. */
  private final double[][][] tilts;

  private Resampling(Summary summary, Fit fit) {
    this.fit = fit;
    boolean photons = fit.cloud().space().gain() > 0;
    biases =
        Arrays.stream(fit.levels())
            .mapToDouble(l -> summary.sides()[l] > 1 && photons ? BIAS : DENSE_BIAS)
            .toArray();
    tilts = tilts(summary);
  }

  /** The spectra of each refit, [endmember][band]. */
  static List<double[][]> replicates(Summary summary, Fit fit, long seed, Workers workers) {
    Resampling resampling = new Resampling(summary, fit);
    long[] seeds = new Random(seed).longs(REPLICATES).toArray();
    return workers.map(
        REPLICATES, i -> resampling.replicate(new Random(seeds[i]), workers.serial()));
  }

  private double[][] replicate(Random random, Workers workers) {
    boolean[] kept = new boolean[STRIPS];
    for (int strip = 0; strip < STRIPS; strip += 2) {
      kept[strip + random.nextInt(2)] = true;
    }
    List<List<Point>> half = fit.cloud().levels().stream().map(level -> half(level, kept)).toList();
    int rank = fit.simplex().rank();
    double[] shifts =
        IntStream.range(0, rank).mapToDouble(k -> biases[k] * random.nextGaussian()).toArray();
    Simplex simplex = fit.continued(new Cloud(fit.cloud().space(), half), shifts, ROUNDS, workers);
    double[][] spectra =
        Arrays.stream(simplex.spectra()).map(double[]::clone).toArray(double[][]::new);
    for (int strip = 0; strip < STRIPS; strip++) {
      for (int k = 0; k < rank; k++) {
        Dense.add(spectra[k], kept[strip] ? 1 : -1, tilts[strip][k]);
      }
    }
    return spectra;
  }

  private static List<Point> half(List<Point> points, boolean[] kept) {
    List<Point> half = new ArrayList<>();
    for (int i = 0; i < points.size(); i++) {
      if (kept[strip(i, points.size())]) {
        half.add(points.get(i));
      }
    }
    return half;
  }

  private static int strip(int index, int count) {
    return (int) ((long) index * STRIPS / count);
  }

  /** Each strip's term of the regression of the residuals on the abundances, R Hᵀ (H Hᵀ)⁻¹. */
  private double[][][] tilts(Summary summary) {
    List<Box> boxes = summary.levels().get(summary.levels().size() - 1);
    double[] weights = summary.signal().whitening().weights(boxes);
    Space space = fit.cloud().space();
    int rank = space.rank();
    double[][][] cross = new double[STRIPS][rank][space.readVariance().length];
    double[][] gram = new double[rank][rank];
    for (int i = 0; i < weights.length; i++) {
      double[] x = boxes.get(i).spectrum();
      double[] h = fit.simplex().abundances(x);
      for (int k = 0; k < rank; k++) {
        Dense.add(cross[strip(i, weights.length)][k], weights[i] * weights[i] * h[k], x);
        Dense.add(gram[k], weights[i] * weights[i] * h[k], h);
      }
    }
    double ridge = 1e-12 * IntStream.range(0, rank).mapToDouble(k -> gram[k][k]).sum();
    double[][] inverse = Matrices.inverse(new DMatrixRMaj(gram), ridge).get2DData();
    for (int strip = 0; strip < STRIPS; strip++) {
      double[][] outside = cross[strip];
      for (double[] row : outside) {
        Dense.add(row, -1, space.spectrum(Dense.times(space.projector(), row)));
      }
      cross[strip] =
          Arrays.stream(inverse).map(row -> Dense.combine(row, outside)).toArray(double[][]::new);
    }
    return cross;
  }
}

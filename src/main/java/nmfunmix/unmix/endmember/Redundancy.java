package nmfunmix.unmix.endmember;

import java.util.ArrayList;
import java.util.List;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import nmfunmix.factor.Factors;
import nmfunmix.factor.KnownSpectra;
import nmfunmix.factor.Problem;
import nmfunmix.factor.Stopping;
import nmfunmix.factor.nmf.Nmf;
import nmfunmix.linalg.Matrices;
import nmfunmix.linalg.Nnls;
import nmfunmix.linalg.Products;
import nmfunmix.linalg.Ranking;
import nmfunmix.linalg.Tiles;
import nmfunmix.linalg.Vectors;
import nmfunmix.linalg.Workers;
import nmfunmix.unmix.sample.Bins;
import nmfunmix.unmix.sample.Eigenspectrum;
import org.ejml.data.DMatrixRMaj;

/** Finds the endmembers that an image does not need. */
public final class Redundancy {
  private static final int PIXELS = 1024;

  /**
   * Nonnegative parts can be needed though they add no dimension. They are if plain NMF with fewer
   * leaves this share of the image unfitted, beyond the noise. Empirical.
   */
  private static final double MIN_UNFITTED_SHARE = 0.05;

  private Redundancy() {}

  /**
   * The indices of as many spectra as there are more than {@code enough}, least useful first. Held
   * ones stay.
   */
  public static List<Integer> among(double[][] spectra, int enough, UnmixingProblem problem) {
    int held = problem.known().held();
    int kept = Math.max(held, enough);
    if (kept >= spectra.length) {
      return List.of();
    }
    Workers workers = problem.workers();
    Eigenspectrum eigenspectrum = problem.sample().eigenspectrum();
    Bins bins = eigenspectrum.bins();
    Tiles x =
        eigenspectrum.whitening().columns(bins.where(i -> i % (1 + bins.size() / PIXELS) == 0)).x();
    double[][] whitened =
        Vectors.map(
            spectra, spectrum -> Vectors.quotient(spectrum, eigenspectrum.whitening().scales()));
    Factors fewer =
        Nmf.DEFAULT.fit(new Problem(x, kept, KnownSpectra.NONE, 0, Stopping.DEFAULT, workers));
    double allowed =
        2 * error(x, whitened, List.of(), workers)
            + MIN_UNFITTED_SHARE * MIN_UNFITTED_SHARE * Products.squaredNorm(x, workers);
    List<Integer> redundant = new ArrayList<>();
    boolean fewerFit = Products.squaredError(x, fewer.w(), fewer.h(), workers) <= allowed;
    while (fewerFit && redundant.size() < spectra.length - kept) {
      redundant.add(
          Ranking.largest(
              Vectors.of(
                  spectra.length,
                  k ->
                      k < held || redundant.contains(k)
                          ? Double.NEGATIVE_INFINITY
                          : -error(
                              x,
                              whitened,
                              Stream.concat(redundant.stream(), Stream.of(k)).toList(),
                              workers))));
    }
    return redundant;
  }

  private static double error(Tiles x, double[][] spectra, List<Integer> without, Workers workers) {
    DMatrixRMaj w =
        Matrices.ofColumns(
            IntStream.range(0, spectra.length)
                .filter(k -> !without.contains(k))
                .mapToObj(k -> spectra[k])
                .toArray(double[][]::new));
    return Products.squaredError(x, w, Nnls.solve(x, w, workers), workers);
  }
}

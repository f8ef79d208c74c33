package nmfunmix.unmix.endmember;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.stream.IntStream;
import nmfunmix.factor.KnownSpectra;
import nmfunmix.factor.Problem;
import nmfunmix.factor.Stopping;
import nmfunmix.factor.archetypal.PurestMeans;
import nmfunmix.linalg.Quantiles;
import nmfunmix.linalg.Vectors;
import nmfunmix.unmix.noise.NoiseModel;
import nmfunmix.unmix.sample.Bins;

/**
 * Learns the {@link PurestMeans} of a sample, trusting most the pixels that lie in even patches.
 */
final class VariableEndmembers {

  /** A band is scaled down once its noise is this many times that of the median band. */
  private static final double NOISY = 10;

  /**
   * A rare material is kept if an endmember is redundant without it, or if the rest is then fitted
   * at no more than this times the misfit.
   */
  private static final double RARE_ALLOWANCE = 1.5;

  private final UnmixingProblem problem;
  private final long seed;
  private final double[] scales;
  private final List<Site> sites;
  private final List<Site> unusual;

  VariableEndmembers(UnmixingProblem problem, long seed) {
    this.problem = problem;
    this.seed = seed;
    List<Bins> levels = problem.sample().bins();
    Bins centres =
        levels.stream()
            .filter(level -> 2 * level.size() > levels.get(levels.size() - 1).size())
            .findFirst()
            .orElseThrow();
    scales = scales(centres, problem.noise());
    sites = Site.of(levels, centres.where(i -> !centres.outliers().get(i)), scales);
    unusual = Site.of(levels, centres.where(centres.outliers()::get), scales);
  }

  double[][] spectra() {
    return unscaled(withRareMaterials(fit(List.of())).spectra());
  }

  /** Adds rare materials to the sample and to the endmembers, for as long as they earn a place. */
  private PurestMeans withRareMaterials(PurestMeans common) {
    PurestMeans fit = common;
    List<double[]> wanted = new ArrayList<>();
    while (problem.known().count() + wanted.size() < problem.rank()) {
      List<Site> rare = RareMaterial.find(unusual, sites, fit.spectra());
      if (rare.isEmpty()) {
        break;
      }
      sites.addAll(rare);
      wanted.add(Site.sum(rare));
      PurestMeans trial = fit(wanted);
      if (trial.misfit() > RARE_ALLOWANCE * fit.misfit()) {
        sites.subList(sites.size() - rare.size(), sites.size()).clear();
        break;
      }
      fit = trial;
    }
    return fit;
  }

  private PurestMeans fit(List<double[]> wanted) {
    double[][] known =
        Arrays.stream(problem.known().spectra())
            .map(s -> IntStream.range(0, s.length).mapToDouble(b -> s[b] * scales[b]).toArray())
            .toArray(double[][]::new);
    Problem purest =
        new Problem(
            Site.columns(sites),
            problem.rank(),
            new KnownSpectra(known, problem.known().fixed()),
            seed,
            Stopping.DEFAULT,
            problem.workers());
    return PurestMeans.fit(purest, Site.weights(sites), wanted.toArray(double[][]::new));
  }

  private double[][] unscaled(double[][] spectra) {
    for (double[] spectrum : spectra) {
      Arrays.setAll(spectrum, b -> spectrum[b] / scales[b]);
    }
    return spectra;
  }

  /**
   * Variation, not noise, limits the fit, so bands are not whitened: only those that are mostly
   * noise, such as the water-vapour bands, are scaled down. The mean pixel then sums to about 1.
   */
  private static double[] scales(Bins pixels, NoiseModel noise) {
    int bands = pixels.means().rows();
    double total = Vectors.mean(Vectors.of(pixels.means().columnSums()));
    double[] variances = Vectors.of(bands, b -> noise.variance(b, total / bands));
    double median = Quantiles.median(variances);
    double limit = NOISY * NOISY * median + Double.MIN_NORMAL;
    return Arrays.stream(variances)
        .map(v -> 1 / total / Math.sqrt(Math.max(1, v / limit)))
        .toArray();
  }
}

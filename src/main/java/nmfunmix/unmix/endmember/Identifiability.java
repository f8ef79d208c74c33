package nmfunmix.unmix.endmember;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Optional;
import java.util.OptionalDouble;
import java.util.OptionalLong;
import java.util.stream.IntStream;
import nmfunmix.linalg.Ranking;
import nmfunmix.linalg.Vectors;
import nmfunmix.linalg.Workers;
import nmfunmix.unmix.library.SpectralAngle;
import nmfunmix.unmix.sample.Bins;
import nmfunmix.unmix.sample.Eigenspectrum;
import nmfunmix.unmix.sample.PixelSample;

/**
 * How far each endmember may be from the truth, whatever method found it. The bound adds, in
 * quadrature, the noise of its purest bins, their misfit, and the part of the {@link FeasibleSet}
 * that the sample does not rule out.
 */
public final class Identifiability {
  /** The weights of noise and misfit in the bound. Empirical: calibrated on real scenes for 90%. */
  private static final double NOISE_WEIGHT = 1;

  private static final double MISFIT_WEIGHT = 2.5;

  /**
   * Where pixels only thin out towards a facet, it may be this many times their median distance
   * off. Empirical.
   */
  private static final double SPREAD_WEIGHT = 2;

  /** Where they pile up on it, it may be as far off as this quantile of them. Empirical. */
  private static final double PINNED_QUANTILE = 0.2;

  /**
   * With three endmembers and purest bins under this fraction, a second simplex can be as tight:
   * the book's H(1/3). With r, the pixels must reach past the centre of a facet, 1 / (r − 1), by
   * the same factor. Empirical.
   */
  private static final double MIN_SCATTERED_FRACTION = 0.75;

  /** From this fraction on, they count as pure. Empirical. */
  private static final double MIN_PURE_FRACTION = 0.9;

  /** A verdict is confident up to this bound, in degrees. Empirical. */
  private static final double MAX_CONFIDENT_BOUND = 6;

  private final double[][] spectra;
  private final MixingStatistics statistics;
  private final MixingStatistics pixels;

  private Identifiability(double[][] spectra, PixelSample sample, Workers workers) {
    this.spectra = spectra;
    Eigenspectrum eigenspectrum = sample.eigenspectrum();
    statistics =
        new MixingStatistics(spectra, eigenspectrum.bins(), eigenspectrum.whitening(), workers);
    Bins finest = sample.bins().get(0);
    pixels =
        finest.side() == eigenspectrum.bins().side()
            ? statistics
            : new MixingStatistics(spectra, finest, eigenspectrum.whitening(), workers);
  }

  /**
   * An assessment of each of the spectra, [endmember][band], of which the listed ones are
   * redundant.
   */
  public static List<Assessment> assess(
      double[][] spectra, List<Integer> redundant, UnmixingProblem problem) {
    int[] needed =
        IntStream.range(0, spectra.length)
            .filter(k -> !redundant.contains(k) && Vectors.max(spectra[k]) > 0)
            .toArray();
    List<Assessment> assessments = new ArrayList<>();
    Arrays.stream(spectra)
        .forEach(spectrum -> assessments.add(Assessment.redundant(spectrum.length)));
    if (needed.length > 0) {
      Identifiability judge =
          new Identifiability(
              Arrays.stream(needed)
                  .mapToObj(k -> Vectors.toUnitSum(Vectors.clipped(spectra[k])))
                  .toArray(double[][]::new),
              problem.sample(),
              problem.workers());
      List<Assessment> judged = problem.workers().map(needed.length, j -> judge.assess(j, needed));
      IntStream.range(0, needed.length).forEach(j -> assessments.set(needed[j], judged.get(j)));
    }
    return assessments;
  }

  /** {@code indices} are what the caller calls the endmembers. */
  private Assessment assess(int j, int[] indices) {
    double[] spectrum = spectra[j];
    MixingStatistics.PurestBins purest = statistics.purestOf(j);
    List<MixingStatistics.Shares> shares = statistics.sharesIn(j);
    double fraction = Math.max(purest.fraction(), pixels.purity(j));
    boolean scattered =
        fraction
            >= Math.min(MIN_SCATTERED_FRACTION, 2 * MIN_SCATTERED_FRACTION / (spectra.length - 1));
    double[] held =
        Vectors.of(
            spectra.length,
            k ->
                k == j
                    ? 0
                    : mayHold(
                        FeasibleSet.range(spectrum, spectra[k]),
                        shares.get(k),
                        scattered ? 0 : 1 - fraction,
                        purest.count()));
    double[] angles =
        Vectors.of(
            spectra.length,
            k -> {
              double[] without = spectrum.clone();
              Vectors.add(without, -held[k], spectra[k]);
              return held[k] == 0 ? 0 : Math.min(90, SpectralAngle.degrees(spectrum, without));
            });
    double scatter = Math.hypot(NOISE_WEIGHT * purest.noise(), MISFIT_WEIGHT * purest.misfit());
    double bound = Math.min(90, Math.hypot(Math.toDegrees(scatter), Vectors.norm(angles)));
    double peak = Vectors.max(spectrum);
    double[] shape =
        Vectors.toUnitLength(
            Vectors.of(spectrum.length, b -> Math.sqrt(spectrum[b] / peak + 0.01)));
    double length = Vectors.norm(spectrum);
    double[] band =
        Vectors.of(
            spectrum.length,
            b ->
                Math.hypot(
                    scatter * length * shape[b],
                    Vectors.norm(
                        Vectors.of(held.length, k -> held[k] * (spectra[k][b] - spectrum[b])))));
    int other = Ranking.largest(angles);
    boolean confident = bound <= MAX_CONFIDENT_BOUND && scattered;
    boolean ambiguous = angles[other] > Math.toDegrees(scatter) / 2;
    Verdict verdict =
        !confident
            ? (ambiguous ? Verdict.MAY_BE_MIXED : Verdict.UNCERTAIN)
            : fraction >= MIN_PURE_FRACTION ? Verdict.PURE_PIXELS : Verdict.SCATTERED;
    return new Assessment(
        verdict,
        OptionalDouble.of(bound),
        band,
        verdict == Verdict.MAY_BE_MIXED
            ? Optional.of(new Assessment.Admixture(indices[other], held[other]))
            : Optional.empty(),
        verdict == Verdict.PURE_PIXELS
            ? OptionalLong.of(pixels.purestPixel(j))
            : OptionalLong.empty());
  }

  /**
   * The share of another endmember that a spectrum may hold, within its feasible range. The further
   * its pixels spread inside the facet, and the fewer they are, the less they say of where it is.
   */
  private static double mayHold(
      double range, MixingStatistics.Shares shares, double unseen, double count) {
    double spread =
        shares.sharpness() < FeasibleSet.MIN_SHARPNESS
            ? SPREAD_WEIGHT * shares.quantile(0.5)
            : shares.quantile(PINNED_QUANTILE);
    return Math.min(
        Math.min(range, 1),
        Math.max(spread, unseen)
            + Math.min(range, 1) / (1 + count)
            + shares.noise() / Math.sqrt(count));
  }
}

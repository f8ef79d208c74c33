package nmfunmix.unmix.rank;

import java.util.Arrays;
import java.util.stream.IntStream;
import nmfunmix.Limits;
import nmfunmix.factor.mixture.Directions;
import nmfunmix.factor.mixture.MixtureSearch;
import nmfunmix.factor.mixture.SparseMixture;
import nmfunmix.linalg.Quantiles;
import nmfunmix.linalg.Vectors;
import nmfunmix.linalg.Workers;
import nmfunmix.unmix.endmember.SignalSpace;
import nmfunmix.unmix.sample.Eigenspectrum;
import nmfunmix.unmix.sample.PixelSample;

/**
 * Counts the components of an image. It starts from the eigenvalues of its sample that stand above
 * the noise, less those that only describe how materials vary. A dim, rare or similar component can
 * hide among those, so unless they end in a cliff, endmembers are then added to a {@link
 * SparseMixture} for as long as each is distinct and makes the sample clearly likelier.
 */
public final class RankEstimator {
  /**
   * Where eigenvalues fade into the noise, those below this share of the second are variation. The
   * second is the main contrast between materials; the first is mostly their brightness. Empirical.
   */
  private static final double MAX_VARIATION_SHARE = 0.015;

  /** An added endmember must gain this many nats a bin. Empirical. */
  private static final double MIN_GAIN = 0.2;

  /** Every endmember must then be this many degrees from any mixture of the others. Empirical. */
  private static final double MIN_ISOLATION = 3.5;

  /** And this many times as far as the bins scatter around the fit. Empirical. */
  private static final double MIN_ISOLATION_SPREADS = 2.5;

  /**
   * Where variation outweighs noise, two shades of one material lie up to this many degrees apart.
   * Empirical.
   */
  private static final double MIN_VARYING_ISOLATION = 5.5;

  /**
   * Among varying materials, this many endmembers may have to be added before the fit gains.
   * Empirical.
   */
  private static final int LOOK_AHEAD = 3;

  /** The least evidence that is reported, so that it can be plotted on a logarithmic axis. */
  private static final double MIN_EVIDENCE = 0.01;

  private RankEstimator() {}

  public static RankEstimate estimate(PixelSample sample, Workers workers) {
    Eigenspectrum spectrum = sample.eigenspectrum();
    double variation =
        Math.max(
            Eigenspectrum.CLIFF_RATIO * spectrum.floor(),
            1 + MAX_VARIATION_SHARE * spectrum.excess(1));
    int strong =
        (int)
            IntStream.range(0, spectrum.count())
                .filter(k -> k == 0 || spectrum.strengths()[k] > variation)
                .count();
    // One weak eigenvalue is a faint component; a run of them that fades out is variation.
    boolean fades = spectrum.count() - strong > 1 && !spectrum.endsInCliff();
    int counted = Math.min(Limits.RANK, fades ? strong : spectrum.count());
    int rank = spectrum.endsInCliff() ? counted : grown(sample, counted, workers);
    double[] evidence =
        Arrays.stream(spectrum.strengths()).map(s -> Math.max(s, MIN_EVIDENCE)).toArray();
    double[] floor = Vectors.filled(evidence.length, fades ? variation : spectrum.floor());
    String some = counted == 1 ? "One component stands" : counted + " components stand";
    String reason =
        rank > counted
            ? some + " out at once, and the fit shows " + (rank - counted) + " more."
            : rank < counted
                ? some
                    + " out, but the fit shows that "
                    + rank
                    + " suffice, and that the rest is how they vary."
                : fades
                    ? some + " out; weaker ones fade into the noise."
                    : evidence[0] <= floor[0]
                        ? "No component stands above the noise, so one is assumed."
                        : some + " above the noise.";
    return new RankEstimate(rank, evidence, floor, reason);
  }

  private static int grown(PixelSample sample, int counted, Workers workers) {
    Eigenspectrum spectrum = sample.eigenspectrum();
    int most = Math.min(Limits.RANK, spectrum.strengths().length);
    // Strong eigenvalues can be variation too, unless a clear gap follows them.
    boolean varies = spectrum.variesBeyond(counted);
    int rank = counted;
    while (varies && rank > 1 && spectrum.gapAfter(rank) <= Eigenspectrum.MIN_CLEAR_GAP) {
      rank--;
    }
    if (rank >= most) {
      return rank;
    }
    MixtureSearch search =
        new MixtureSearch(
            SignalSpace.around(sample, counted, new double[0][]).directions(),
            counted + 2,
            0,
            workers);
    SparseMixture fit = search.mended(search.fit(search.start(rank), 0), 0);
    while (fit.rank() < Math.min(most, rank + (varies ? LOOK_AHEAD : 1))) {
      SparseMixture larger = search.grown(fit);
      rank = isBetter(larger, fit, search.points(), varies) ? larger.rank() : rank;
      fit = larger;
    }
    // Spectra that are all within a few degrees are beyond the fit's judgement.
    return rank > 1 ? rank : counted;
  }

  private static boolean isBetter(
      SparseMixture larger, SparseMixture fit, Directions points, boolean varies) {
    double isolation = Quantiles.of(Vectors.of(larger.rank(), larger::isolation), 0);
    double noise = Quantiles.median(points.noise());
    // X if (Boolean.getBoolean("r")) System.out.printf("[%d g%.2f c%.1f t%.1f] ", larger.rank(),
    // larger.gainOver(fit, points), Math.toDegrees(isolation),
    // Math.toDegrees(Math.sqrt(larger.variability())));
    return larger.gainOver(fit, points) >= MIN_GAIN
        && Math.toDegrees(isolation)
            >= (varies && larger.variability() > noise ? MIN_VARYING_ISOLATION : MIN_ISOLATION)
        && isolation >= MIN_ISOLATION_SPREADS * Math.sqrt(larger.variability() + noise);
  }
}

package nmfunmix.unmix.endmember;

import java.util.List;
import java.util.Optional;
import nmfunmix.cube.Bands;
import nmfunmix.factor.likelihood.Simplex;
import nmfunmix.linalg.Quantiles;
import nmfunmix.linalg.Ranking;
import nmfunmix.linalg.Vectors;
import nmfunmix.linalg.Workers;
import nmfunmix.unmix.sample.Bins;
import nmfunmix.unmix.sample.Eigenspectrum;
import nmfunmix.unmix.sample.PixelSample;

/**
 * The set of feasible solutions (Gillis, <i>Nonnegative Matrix Factorization</i>, sections 1.4.1
 * and 8.7.3). Taking a share of one endmember out of another widens the cone, so every pixel fits
 * as well as before; only the spectrum's staying nonnegative limits it. The tightest cone is one
 * end of that range, and is the truth only if some pixels truly lack each endmember.
 */
final class FeasibleSet {
  /** A spectrum may dip this share of its peak below zero, by noise. Empirical. */
  private static final double MAX_DIP = 0.005;

  /**
   * Under this {@link MixingStatistics.Shares#sharpness}, no pixels are seen to lack an endmember.
   * Empirical.
   */
  static final double MIN_SHARPNESS = 0.5;

  /**
   * A facet that less than this part of the pixels reaches is only the edge of their spread.
   * Empirical.
   */
  private static final double MIN_LACKING = 0.1;

  /** The true facet is then taken to lie as far outside as this quantile lies inside. Empirical. */
  private static final double REFLECTED_QUANTILE = 0.2;

  /** It stays within this part of the feasible range. Empirical. */
  private static final double MAX_RANGE_USED = 0.6;

  /** A dye is dark at another's peak if it has under this share of its own there. Empirical. */
  private static final double MAX_DARK_SHARE = 0.3;

  /**
   * The dim bins of a reflectance image have at least this share of the bright ones' signal.
   * Empirical.
   */
  private static final double MIN_EVENNESS = 0.35;

  private FeasibleSet() {}

  /**
   * Spectra after {@link #extrapolated}.
   *
   * @param neverAlone whether one was moved because it is never without another
   * @param darkBlueSide whether a bluer dye was taken out of one
   */
  record Extrapolation(double[][] spectra, boolean neverAlone, boolean darkBlueSide) {}

  /** The greatest multiple of {@code other} that can be taken out of the spectrum. */
  static double range(double[] spectrum, double[] other) {
    return Math.max(0, Simplex.removable(spectrum, other, MAX_DIP));
  }

  /**
   * The likeliest place within the feasible set for all but the first {@code held} spectra, which
   * each sum to 1. Stains that overlap everywhere, on a ground of each other, thin out towards the
   * facets of the tightest cone and do not pile up on them, so the true spectra lie further out.
   * Where wavelengths are known, an emission spectrum is also dark on its blue side, so what it
   * shows there of a dye that its pixels are never seen to lack is that dye's. A tandem dye's
   * pixels do lack free donor, so it keeps its donor's peak.
   */
  static Extrapolation extrapolated(
      double[][] spectra, int held, PixelSample sample, Workers workers) {
    Eigenspectrum eigenspectrum = sample.eigenspectrum();
    // Pixels that lack a stain form regions, which the smallest bins show. Unrelated pixels tell
    // nothing.
    Optional<Bins> smallest =
        sample.bins().stream()
            .filter(bins -> bins.side() > 1 && bins.side() <= eigenspectrum.bins().side())
            .findFirst();
    if (smallest.isEmpty() || isEvenlyBright(smallest.get())) {
      return new Extrapolation(spectra, false, false);
    }
    MixingStatistics fine =
        new MixingStatistics(spectra, smallest.get(), eigenspectrum.whitening(), workers);
    MixingStatistics coarse =
        new MixingStatistics(spectra, eigenspectrum.bins(), eigenspectrum.whitening(), workers);
    Bands bands = sample.cube().bands();
    double[] centres = Vectors.of(spectra.length, k -> bands.centreOf(spectra[k]));
    double[][] moved = Vectors.map(spectra, double[]::clone);
    boolean neverAlone = false;
    boolean darkBlueSide = false;
    for (int j = held; j < spectra.length; j++) {

      List<MixingStatistics.Shares> shares = coarse.sharesIn(j);
      List<MixingStatistics.Shares> fineShares = fine.sharesIn(j);
      for (int k : Ranking.ascending(centres)) {
        double share =
            k == j || fineShares.get(k).lacking() >= MIN_LACKING
                ? 0
                : Math.min(
                    MAX_RANGE_USED * range(spectra[j], spectra[k]),
                    fineShares.get(k).quantile(REFLECTED_QUANTILE));
        boolean blue =
            bands.areWavelengths()
                && centres[k] < centres[j]
                && isEmission(spectra[j])
                && spectra[j][Ranking.largest(spectra[k])]
                    < MAX_DARK_SHARE * Vectors.max(spectra[j])
                && shares.get(k).sharpness() < MIN_SHARPNESS;
        double taken = Math.min(blue ? 1 : share, range(moved[j], spectra[k]));
        Vectors.add(moved[j], -taken, spectra[k]);
        neverAlone |= !blue && taken > MAX_DIP;
        darkBlueSide |= blue && taken > MAX_DIP;
      }
    }
    return new Extrapolation(Vectors.map(moved, Vectors::clipped), neverAlone, darkBlueSide);
  }

  /** Whether the spectrum is a peak on a dark ground, as a dye's is and a reflectance is not. */
  private static boolean isEmission(double[] spectrum) {
    return Vectors.mean(spectrum) < Vectors.max(spectrum) / 2;
  }

  /**
   * Whether the bins look like the parts of a lit surface, whose fractions fill it, and not like
   * stains.
   */
  private static boolean isEvenlyBright(Bins bins) {
    float[] totals = bins.means().columnSums();
    return Quantiles.of(totals, 0.1) > MIN_EVENNESS * Quantiles.of(totals, 0.9);
  }
}

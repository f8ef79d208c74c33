package nmfunmix.unmix.trust;

import java.util.Arrays;
import java.util.List;
import nmfunmix.factor.likelihood.Cloud;
import nmfunmix.factor.likelihood.Fit;
import nmfunmix.factor.likelihood.Simplex;
import nmfunmix.unmix.learn.Endmember;
import nmfunmix.unmix.learn.Lesson;
import nmfunmix.unmix.learn.Verdict;
import nmfunmix.unmix.pool.Summary;

/** Says how far to trust spectra that were learnt from an image. */
public final class Trust {
  /** The band of a spectrum that may be mixed allows for this share of the other one. */
  private static final double MIXED = 0.1;

  /** What was taken out of a fitted spectrum afterwards may be off by this share. */
  private static final double CLEANED = 0.5;

  private Trust() {}

  /**
   * The spectra with their uncertainty bands and verdicts.
   *
   * @param spectra those of the fit, in its order and on its scale, perhaps cleaned further
   */
  public static List<Endmember> assess(
      Summary summary, Fit fit, double[][] spectra, Lesson lesson) {
    List<double[][]> replicates =
        Resampling.replicates(summary, fit, lesson.seed(), lesson.workers());
    double[][] widths = Uncertainty.of(fit.simplex().spectra(), replicates);
    for (int k = 0; k < spectra.length; k++) {
      widen(widths[k], spectra[k], CLEANED, fit.simplex().spectra()[k]);
    }
    Cloud cloud = fit.cloud();
    Simplex simplex = Simplex.ofSpectra(cloud.space(), spectra).orElse(fit.simplex());
    Verdicts verdicts = new Verdicts(simplex, cloud.levels());
    int[] needless = fit.simplex().noisiest(spectra.length - summary.signal().supported());
    return lesson
        .workers()
        .map(
            spectra.length,
            k ->
                Arrays.stream(needless).anyMatch(j -> j == k)
                    ? redundant(spectra[k])
                    : widened(verdicts.judge(k, spectra[k], widths[k]), spectra));
  }

  /** A spectrum that the image does not need, and so says nothing about. */
  public static Endmember redundant(double[] spectrum) {
    double[] uncertainty = new double[spectrum.length];
    Arrays.fill(uncertainty, Arrays.stream(spectrum).max().orElseThrow());
    return new Endmember(spectrum, uncertainty, Verdict.REDUNDANT, -1, -1);
  }

  private static Endmember widened(Endmember endmember, double[][] spectra) {
    if (endmember.verdict() == Verdict.MAY_BE_MIXED) {
      widen(endmember.uncertainty(), endmember.spectrum(), MIXED, spectra[endmember.other()]);
    }
    return endmember;
  }

  /** Allows for the spectrum to lie a share of the way to another. */
  private static void widen(double[] widths, double[] spectrum, double share, double[] other) {
    double scale = Arrays.stream(spectrum).sum() / Arrays.stream(other).sum();
    Arrays.setAll(widths, b -> Math.hypot(widths[b], share * (scale * other[b] - spectrum[b])));
  }
}

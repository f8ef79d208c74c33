package nmfunmix.unmix.trust;

import java.util.Arrays;
import java.util.List;
import nmfunmix.factor.likelihood.Cloud;
import nmfunmix.factor.likelihood.Dense;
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
    Cloud cloud = fit.cloud();
    Simplex simplex = Simplex.ofSpectra(cloud.space(), spectra).orElse(fit.simplex());
    Verdicts verdicts = new Verdicts(simplex, cloud.levels());
    return lesson
        .workers()
        .map(spectra.length, k -> widened(verdicts.judge(k, spectra[k], widths[k]), spectra));
  }

  /** A spectrum that the image does not need, and so says nothing about. */
  public static Endmember redundant(double[] spectrum) {
    double[] uncertainty = new double[spectrum.length];
    Arrays.fill(uncertainty, Arrays.stream(spectrum).max().orElseThrow());
    return new Endmember(spectrum, uncertainty, Verdict.REDUNDANT, -1, -1);
  }

  private static Endmember widened(Endmember endmember, double[][] spectra) {
    if (endmember.verdict() == Verdict.MAY_BE_MIXED) {
      double[] own = endmember.spectrum();
      double[] other = spectra[endmember.other()];
      double[] difference =
          Dense.scaled(other, Arrays.stream(own).sum() / Arrays.stream(other).sum());
      Dense.add(difference, -1, own);
      double[] widths = endmember.uncertainty();
      Arrays.setAll(widths, b -> Math.hypot(widths[b], MIXED * difference[b]));
    }
    return endmember;
  }
}

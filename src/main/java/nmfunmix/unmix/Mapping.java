package nmfunmix.unmix;

import nmfunmix.UsageException;
import nmfunmix.unmix.abundance.Constraints;
import nmfunmix.unmix.smooth.TotalVariation;

/**
 * How the abundances are solved and stated.
 *
 * @param maxComponents the most components in one pixel; 0 for no limit
 * @param standardErrors whether to compute each abundance's standard error too
 * @param smoothing the strength of {@link TotalVariation} on the maps; 0 for none
 */
public record Mapping(Scale scale, int maxComponents, boolean standardErrors, double smoothing) {
  public static final Mapping DEFAULT = new Mapping(Scale.INTENSITY, 0, false);

  /** Refuses what smoothing would make untrue. */
  public Mapping {
    if (smoothing > 0 && (maxComponents > 0 || standardErrors)) {
      throw new UsageException(
          "Smoothed maps have neither standard errors nor a limit on components per pixel: leave out"
              + " 'smooth-maps', or 'standard-errors' and 'max-components'.");
    }
  }

  /** Without smoothing. */
  public Mapping(Scale scale, int maxComponents, boolean standardErrors) {
    this(scale, maxComponents, standardErrors, 0);
  }

  /** What an abundance measures. */
  public enum Scale {
    /** Each endmember sums to 1, so an abundance is its intensity summed over the bands. */
    INTENSITY,
    /** Endmembers are in the image's units; a pixel's abundances are divided by their sum. */
    FRACTIONS,
    /** Endmembers are in the image's units, and the fit itself holds the sum at 1. */
    SUM_TO_ONE
  }

  public Mapping withScale(Scale value) {
    return new Mapping(value, maxComponents, standardErrors, smoothing);
  }

  /** What the fit itself must hold to. */
  public Constraints constraints() {
    return new Constraints(scale == Scale.SUM_TO_ONE, maxComponents);
  }
}

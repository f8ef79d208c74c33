package nmfunmix.unmix;

/**
 * How the abundances are solved and stated.
 *
 * @param maxComponents the most components in one pixel; 0 for no limit
 * @param standardErrors whether to compute each abundance's standard error too
 */
public record Mapping(Scale scale, int maxComponents, boolean standardErrors) {
  public static final Mapping DEFAULT = new Mapping(Scale.INTENSITY, 0, false);

  /** What an abundance measures. */
  public enum Scale {
    /** Each endmember sums to 1, so an abundance is its intensity summed over the bands. */
    INTENSITY,
    /** Endmembers are in the image's units; a pixel's abundances are divided by their sum. */
    FRACTIONS,
    /** Endmembers are in the image's units, and the fit itself holds the sum at 1. */
    SUM_TO_ONE
  }
}

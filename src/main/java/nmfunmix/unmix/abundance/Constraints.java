package nmfunmix.unmix.abundance;

import nmfunmix.UsageException;

/**
 * What is asked of a pixel's abundances, besides being nonnegative.
 *
 * @param sumToOne whether they sum to 1; the spectra must then be in the image's units
 * @param maxComponents the most that may be above 0; 0 for no limit
 */
public record Constraints(boolean sumToOne, int maxComponents) {
  /** Nonnegative only. */
  public static final Constraints NONE = new Constraints(false, 0);

  /** Refuses a negative limit. */
  public Constraints {
    if (maxComponents < 0) {
      throw new UsageException(
          "The limit on components per pixel must be 1 or more, or 0 for no limit.");
    }
  }
}

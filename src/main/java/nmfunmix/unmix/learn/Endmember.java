package nmfunmix.unmix.learn;

/**
 * One learnt spectrum, and how far to trust it.
 *
 * @param spectrum nonnegative, without the offset, on any scale
 * @param uncertainty per band, the half-width of the 90% interval, on the spectrum's scale; empty
 *     if it was not assessed
 * @param other the index of the endmember that the verdict speaks of, or -1
 * @param purePixel the number of a pixel in which it is pure, or -1
 */
public record Endmember(
    double[] spectrum, double[] uncertainty, Verdict verdict, int other, long purePixel) {
  /** A spectrum of which nothing more is known. */
  public static Endmember of(double[] spectrum) {
    return new Endmember(spectrum, new double[0], Verdict.NOT_ASSESSED, -1, -1);
  }
}

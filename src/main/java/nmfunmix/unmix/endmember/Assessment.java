package nmfunmix.unmix.endmember;

import java.util.Optional;
import java.util.OptionalDouble;
import java.util.OptionalLong;
import nmfunmix.linalg.Vectors;

/**
 * What the image says of one endmember.
 *
 * @param errorBound the degrees within which the true spectrum lies 9 times in 10
 * @param uncertainty per band, the half-width of the 90% interval of the spectrum that sums to 1;
 *     empty if it was not assessed
 * @param admixture the other endmember that it may hold the most of, if that is in doubt
 * @param purePixel the number, in the sample's cube, of a pixel in which it is pure
 */
public record Assessment(
    Verdict verdict,
    OptionalDouble errorBound,
    double[] uncertainty,
    Optional<Admixture> admixture,
    OptionalLong purePixel) {
  /** That a spectrum may hold up to this share of endmember {@code index}. */
  public record Admixture(int index, double share) {}

  /** A verdict alone. */
  public static Assessment of(Verdict verdict) {
    return new Assessment(
        verdict, OptionalDouble.empty(), new double[0], Optional.empty(), OptionalLong.empty());
  }

  /** Of a spectrum that the image does not need, and so says nothing about. */
  public static Assessment redundant(int bands) {
    return new Assessment(
        Verdict.REDUNDANT,
        OptionalDouble.of(90),
        Vectors.filled(bands, 1.0 / bands),
        Optional.empty(),
        OptionalLong.empty());
  }

  public Assessment withPurePixel(long value) {
    return new Assessment(verdict, errorBound, uncertainty, admixture, OptionalLong.of(value));
  }
}

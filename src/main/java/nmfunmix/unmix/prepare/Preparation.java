package nmfunmix.unmix.prepare;

import java.util.Optional;
import java.util.Set;
import nmfunmix.cube.Cube;
import nmfunmix.cube.Region;
import nmfunmix.unmix.noise.NoiseOptions;

/**
 * What is left out of an image, and what is known of its detector.
 *
 * @param excluded indices of bands, from 0
 * @param mask where to learn; the result still covers the whole image
 * @param background a region without specimen, whose mean spectrum is the offset
 * @param dark a recording with the shutter closed
 * @param white a recording of a white standard
 * @param estimateOffset whether a named method subtracts the estimated offset, as auto always does
 */
public record Preparation(
    Set<Integer> excluded,
    Optional<Region> mask,
    Optional<Region> background,
    Optional<Cube> dark,
    Optional<Cube> white,
    NoiseOptions noise,
    boolean estimateOffset) {
  /** Only what cannot be fitted is left out, and the detector is estimated. */
  public static final Preparation DEFAULT =
      new Preparation(
          Set.of(),
          Optional.empty(),
          Optional.empty(),
          Optional.empty(),
          Optional.empty(),
          NoiseOptions.DEFAULT,
          false);

  public Preparation withExcluded(Set<Integer> bands) {
    return new Preparation(Set.copyOf(bands), mask, background, dark, white, noise, estimateOffset);
  }

  public Preparation withMask(Region region) {
    return new Preparation(
        excluded, Optional.of(region), background, dark, white, noise, estimateOffset);
  }

  public Preparation withBackground(Region region) {
    return new Preparation(excluded, mask, Optional.of(region), dark, white, noise, estimateOffset);
  }

  public Preparation withDark(Cube reference) {
    return new Preparation(
        excluded, mask, background, Optional.of(reference), white, noise, estimateOffset);
  }

  public Preparation withWhite(Cube reference) {
    return new Preparation(
        excluded, mask, background, dark, Optional.of(reference), noise, estimateOffset);
  }

  public Preparation withNoise(NoiseOptions value) {
    return new Preparation(excluded, mask, background, dark, white, value, estimateOffset);
  }

  /** The same, with the offset estimated from the image unless it is given. */
  public Preparation estimatingOffset() {
    return new Preparation(
        excluded, mask, background, dark, white, noise, !asksForOffset() || estimateOffset);
  }

  /** Whether the user has said anything of the detector, which then overrides a saved model. */
  public boolean describesDetector() {
    return asksForOffset()
        || noise.kind() != NoiseOptions.DEFAULT.kind()
        || noise.gain().isPresent()
        || noise.readNoise().isPresent();
  }

  /** Whether an offset is to be subtracted whatever the method. */
  public boolean asksForOffset() {
    return estimateOffset || background.isPresent() || noise.offset().length > 0;
  }
}

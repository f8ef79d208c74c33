package nmfunmix.unmix.noise;

import java.util.Arrays;
import java.util.OptionalDouble;
import nmfunmix.UsageException;

/**
 * What the user knows of the detector, in the image's units. Whatever is empty is estimated.
 *
 * @param gain image units per photon; a positive gain implies photon noise, and 0 rules it out
 * @param offset no value, one for all bands, or one per band
 * @param readNoise the standard deviation of a sample that holds no signal
 * @param saturation the clipping level; infinite to say that nothing is clipped
 */
public record NoiseOptions(
    NoiseKind kind,
    OptionalDouble gain,
    double[] offset,
    OptionalDouble readNoise,
    OptionalDouble saturation) {
  /** Everything is estimated. */
  public static final NoiseOptions DEFAULT =
      new NoiseOptions(
          NoiseKind.AUTO,
          OptionalDouble.empty(),
          new double[0],
          OptionalDouble.empty(),
          OptionalDouble.empty());

  /** Refuses values that no detector has, and values that contradict the kind. */
  public NoiseOptions {
    requireSize("gain", gain);
    requireSize("read noise", readNoise);
    if (!Arrays.stream(offset).allMatch(Double::isFinite)) {
      throw new UsageException("The offset must be a finite number, or one for each band.");
    }
    if (Double.isNaN(saturation.orElse(0))) {
      throw new UsageException("The saturation level must be a number.");
    }
    if (gain.isPresent()
        && kind != NoiseKind.AUTO
        && (gain.getAsDouble() > 0) != (kind == NoiseKind.PHOTON)) {
      throw new UsageException(
          "Photon noise has a positive gain and other noise has none: change the kind of noise or leave the gain out.");
    }
  }

  private static void requireSize(String name, OptionalDouble value) {
    double size = value.orElse(0);
    if (!Double.isFinite(size) || size < 0) {
      throw new UsageException("The " + name + " must be 0 or more, not " + size + ".");
    }
  }

  public NoiseOptions withKind(NoiseKind value) {
    return new NoiseOptions(value, gain, offset, readNoise, saturation);
  }

  public NoiseOptions withGain(double value) {
    return new NoiseOptions(kind, OptionalDouble.of(value), offset, readNoise, saturation);
  }

  public NoiseOptions withOffset(double... values) {
    return new NoiseOptions(kind, gain, values.clone(), readNoise, saturation);
  }

  public NoiseOptions withReadNoise(double value) {
    return new NoiseOptions(kind, gain, offset, OptionalDouble.of(value), saturation);
  }

  public NoiseOptions withSaturation(double value) {
    return new NoiseOptions(kind, gain, offset, readNoise, OptionalDouble.of(value));
  }
}

package nmfunmix.unmix.noise;

import java.util.Arrays;
import nmfunmix.linalg.Vectors;

/**
 * A detector: a sample of band b reads offset[b] + signal + noise, and the noise has the variance
 * gain · signal + readVariance[b]. All in the image's units.
 *
 * @param gain image units per photon; 0 where the noise does not grow with the signal
 * @param readVariance as estimated, positive where the gain is 0 and otherwise at least 0
 * @param saturation the value at which samples are clipped; infinite if none are
 */
public record NoiseModel(double[] offset, double gain, double[] readVariance, double saturation) {
  /** The same offset and read variance in every band, and no clipping. */
  public static NoiseModel uniform(int bands, double offset, double gain, double readVariance) {
    return unclipped(Vectors.filled(bands, offset), gain, Vectors.filled(bands, readVariance));
  }

  static NoiseModel unclipped(double[] offset, double gain, double[] readVariance) {
    return new NoiseModel(offset, gain, readVariance, Double.POSITIVE_INFINITY);
  }

  /** The simplest kind that describes this model; never {@link NoiseKind#AUTO}. */
  public NoiseKind kind() {
    if (gain > 0) {
      return NoiseKind.PHOTON;
    }
    boolean even = Arrays.stream(readVariance).allMatch(v -> v == readVariance[0]);
    return even ? NoiseKind.READ : NoiseKind.PER_BAND;
  }

  /** The variance of a sample whose expected value is {@code signal} above the offset. */
  public double variance(int band, double signal) {
    return Math.max(0, gain * Math.max(0, signal) + readVariance[band]);
  }

  /**
   * The model for a fit that counts the offset as signal: offset 0, and the same variance at each
   * raw value. Its read variance, readVariance − gain · offset, may be negative.
   */
  public NoiseModel withoutOffset() {
    return withFurtherOffset(Vectors.scaled(offset, -1));
  }

  /** The same variance at each raw value, with this much more of the reading counted as offset. */
  public NoiseModel withFurtherOffset(double[] more) {
    return new NoiseModel(
        Vectors.of(offset.length, b -> offset[b] + more[b]),
        gain,
        Vectors.of(offset.length, b -> readVariance[b] + gain * more[b]),
        saturation);
  }
}

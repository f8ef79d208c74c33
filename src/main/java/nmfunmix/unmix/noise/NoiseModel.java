package nmfunmix.unmix.noise;

/**
 * A detector: a sample of band b reads offset[b] + signal + noise, and the noise has the variance
 * gain · signal + readVariance[b]. All in the image's units.
 *
 * @param gain image units per photon; 0 where the noise does not grow with the signal
 * @param saturation the value at which samples are clipped; infinite if none are
 */
public record NoiseModel(double[] offset, double gain, double[] readVariance, double saturation) {}

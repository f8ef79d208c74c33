package nmfunmix.sim;

import java.util.Arrays;
import java.util.Locale;
import java.util.random.RandomGenerator;
import nmfunmix.unmix.noise.NoiseModel;

/**
 * What turns light into samples, such as {@code Detector.photons(500).gain(16).offset(100)
 * .readNoise(6).clipAt(4095)} or {@code Detector.decibels(30).bandSpread(3)}.
 *
 * @param photons summed over the bands of a bright pixel (the 99th percentile); 0 for no photon
 *     noise
 * @param decibels signal power over Gaussian noise power
 * @param bandSpread each band's Gaussian noise is up to this factor above or below the typical one
 */
public record Detector(
    double photons,
    double gain,
    double offset,
    double readNoise,
    double decibels,
    double bandSpread,
    double clip,
    boolean whole) {
  private static final double NEVER = Double.POSITIVE_INFINITY;

  /** Exact samples. */
  public static final Detector NONE = decibels(NEVER);

  /** The mean sample of a bright pixel where no photons are counted: reflectance × 10000. */
  private static final double BRIGHT_SAMPLE = 5000;

  /** From this mean on, a normal variate corrected for skew stands in for a Poisson one. */
  private static final double MANY_PHOTONS = 20;

  /** A photon counter. Samples are rounded, but not cut off at zero. */
  public static Detector photons(double perBrightPixel) {
    return new Detector(perBrightPixel, 1, 0, 0, NEVER, 1, NEVER, true);
  }

  /** Gaussian noise at this signal-to-noise ratio. */
  public static Detector decibels(double ratio) {
    return new Detector(0, 0, 0, 0, ratio, 1, NEVER, false);
  }

  public Detector gain(double perPhoton) {
    return new Detector(photons, perPhoton, offset, readNoise, decibels, bandSpread, clip, whole);
  }

  public Detector offset(double level) {
    return new Detector(photons, gain, level, readNoise, decibels, bandSpread, clip, whole);
  }

  /** Adds Gaussian noise of this standard deviation, in the image's units. */
  public Detector readNoise(double deviation) {
    return new Detector(photons, gain, offset, deviation, decibels, bandSpread, clip, whole);
  }

  public Detector bandSpread(double factor) {
    return new Detector(photons, gain, offset, readNoise, decibels, factor, clip, whole);
  }

  public Detector clipAt(double level) {
    return new Detector(photons, gain, offset, readNoise, decibels, bandSpread, level, whole);
  }

  public Detector rounded(boolean toWholeNumbers) {
    return new Detector(
        photons, gain, offset, readNoise, decibels, bandSpread, clip, toWholeNumbers);
  }

  /** The signal of a bright pixel, summed over the bands, in the image's units. */
  double brightTotal(int bands) {
    return photons > 0 ? photons * gain : BRIGHT_SAMPLE * bands;
  }

  /** The noise, but for rounding, on a signal whose mean square is {@code power}. */
  NoiseModel model(int bands, double power, RandomGenerator random) {
    double variance = readNoise * readNoise + power / Math.pow(10, decibels / 10);
    double[] shape = random.doubles(bands, -2, 2).map(u -> Math.pow(bandSpread, u)).toArray();
    double mean = Arrays.stream(shape).average().orElseThrow();
    double[] offsets = new double[bands];
    Arrays.fill(offsets, offset);
    return new NoiseModel(
        offsets, gain, Arrays.stream(shape).map(s -> variance * s / mean).toArray(), clip);
  }

  float sample(double signal, double deviation, RandomGenerator random) {
    double value = offset + (photons > 0 ? gain * poisson(signal / gain, random) : signal);
    if (deviation > 0) {
      value += deviation * random.nextGaussian();
    }
    return (float) Math.min(clip, whole ? Math.rint(value) : value);
  }

  private static double poisson(double mean, RandomGenerator random) {
    if (mean >= MANY_PHOTONS) {
      double z = random.nextGaussian();
      return Math.max(0, Math.rint(mean + Math.sqrt(mean) * z + (z * z - 1) / 6));
    }
    double left = random.nextDouble();
    if (left < 1 - mean) {
      return 0;
    }
    int count = 0;
    for (double chance = Math.exp(-mean); left > chance && chance > 0; chance *= mean / ++count) {
      left -= chance;
    }
    return count;
  }

  @Override
  public String toString() {
    return photons > 0
        ? String.format(
            Locale.ROOT,
            "%.0f photons, gain %.1f, offset %.0f, read noise %.1f, clip %.0f",
            photons,
            gain,
            offset,
            readNoise,
            clip)
        : String.format(Locale.ROOT, "%.0f dB, band spread %.1f", decibels, bandSpread);
  }
}

package nmfunmix.unmix.pool;

import nmfunmix.factor.likelihood.Point;
import nmfunmix.factor.likelihood.Space;

/**
 * The mean spectrum of a square of pixels. A sum of pixels is a mixture of the same endmembers as
 * the pixels are, with less noise.
 *
 * @param pixel the number of the pixel at its centre
 * @param side its side, in pixels
 * @param count the usable pixels in it
 * @param mean per band, without the detector's offset
 */
public record Box(long pixel, int side, int count, float[] mean) {
  /** The mean, in doubles. */
  public double[] spectrum() {
    double[] spectrum = new double[mean.length];
    for (int b = 0; b < mean.length; b++) {
      spectrum[b] = mean[b];
    }
    return spectrum;
  }

  Point point(Space space) {
    return space.point(spectrum(), count, pixel);
  }

  /** The signal summed over the bands. */
  public double total() {
    double total = 0;
    for (float value : mean) {
      total += value;
    }
    return total;
  }
}

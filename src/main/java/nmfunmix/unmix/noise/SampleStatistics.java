package nmfunmix.unmix.noise;

import java.util.Arrays;
import nmfunmix.linalg.Vectors;

/**
 * What the spread of an image's readings says of its detector.
 *
 * @param whole whether all are whole numbers
 * @param nonnegative whether none is below 0
 * @param restOnZero whether 0 is the least, and common
 * @param mostlyDark whether brightness is skewed as when sparse objects lie on a dark ground
 * @param variance of each band, over all pixels
 */
record SampleStatistics(
    boolean whole, boolean nonnegative, boolean restOnZero, boolean mostlyDark, double[] variance) {
  private static final double COMMON = 0.005;

  /** For samples as [band][pixel]. */
  static SampleStatistics of(double[][] pixels) {
    boolean whole = true;
    boolean nonnegative = true;
    long zeros = 0;
    for (double[] band : pixels) {
      for (double value : band) {
        whole &= !(value > Math.floor(value));
        nonnegative &= !(value < 0);
        zeros += value == 0 ? 1 : 0;
      }
    }
    boolean restOnZero = nonnegative && zeros > COMMON * pixels.length * pixels[0].length;
    return new SampleStatistics(
        whole,
        nonnegative,
        restOnZero,
        skewness(pixels) > 1,
        Arrays.stream(pixels).mapToDouble(SampleStatistics::variance).toArray());
  }

  private static double variance(double[] band) {
    return Rows.meanSquare(band) - Math.pow(Vectors.mean(band), 2);
  }

  private static double skewness(double[][] pixels) {
    double[] total = new double[pixels[0].length];
    Rows.combine(Vectors.filled(pixels.length, 1), pixels, total);
    double mean = Vectors.mean(total);
    Arrays.setAll(total, i -> total[i] - mean);
    double[] cubes = Arrays.stream(total).map(d -> d * d * d).toArray();
    return Vectors.mean(cubes) / Math.pow(Rows.meanSquare(total), 1.5);
  }
}

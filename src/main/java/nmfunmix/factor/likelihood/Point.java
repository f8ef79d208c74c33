package nmfunmix.factor.likelihood;

import nmfunmix.linalg.Vectors;

/**
 * A measured spectrum in the signal subspace.
 *
 * @param direction its coordinates divided by the first, which is its brightness
 * @param brightness positive
 * @param count how many pixels it is the mean of
 */
public record Point(double[] direction, double brightness, double count) {
  private static final double DIMMEST = 1e-3;

  public static Point of(double[] coordinates, double count) {
    // Noise can take a dim spectrum past zero. It then stays finite, and too noisy to count.
    double brightness =
        Math.max(coordinates[0], DIMMEST * Vectors.norm(coordinates) + Float.MIN_NORMAL);
    double[] direction = Vectors.scaled(coordinates, 1 / brightness);
    direction[0] = 1;
    return new Point(direction, brightness, count);
  }

  /** The factor on the read variance of one pixel that gives the variance of the direction. */
  double readFactor() {
    return 1 / (count * brightness * brightness);
  }

  /** The same for photon noise, whose variance grows with the brightness. */
  double photonFactor() {
    return 1 / (count * brightness);
  }
}

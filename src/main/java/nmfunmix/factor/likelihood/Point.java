package nmfunmix.factor.likelihood;

import nmfunmix.linalg.Matrices;

/**
 * A measured spectrum in the signal subspace.
 *
 * @param direction its coordinates divided by the first, which is its brightness
 * @param brightness positive
 * @param count how many pixels it is the mean of
 * @param label the caller's name for it
 */
public record Point(double[] direction, double brightness, int count, long label) {
  private static final double DIMMEST = 1e-3;

  static Point of(double[] coordinates, int count, long label) {
    // Noise can take a dim spectrum past zero. It then stays finite, and too noisy to count.
    double brightness =
        Math.max(coordinates[0], DIMMEST * Matrices.norm(coordinates) + Float.MIN_NORMAL);
    double[] direction = Dense.scaled(coordinates, 1 / brightness);
    direction[0] = 1;
    return new Point(direction, brightness, count, label);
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

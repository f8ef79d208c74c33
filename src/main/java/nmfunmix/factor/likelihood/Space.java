package nmfunmix.factor.likelihood;

import java.util.Arrays;
import java.util.List;
import nmfunmix.linalg.Matrices;

/**
 * The signal subspace and the noise of the bands behind it. A sample of band b has the variance
 * gain · signal + readVariance[b]. The first coordinate is positive for every real spectrum.
 *
 * @param basis [coordinate][band]: the spectrum of each coordinate
 * @param projector [coordinate][band]: the inverse of the basis on the subspace
 * @param sensitivity [coordinate][band]: how noise reaches the points; the projector, unless they
 *     were denoised
 */
public record Space(
    double[][] basis,
    double[][] projector,
    double[][] sensitivity,
    double gain,
    double[] readVariance) {
  Space withSensitivity(double[][] reduced) {
    return new Space(basis, projector, reduced, gain, readVariance);
  }

  public int rank() {
    return basis.length;
  }

  /** The point for the mean spectrum of {@code count} pixels; its brightness may be negative. */
  public Point point(double[] mean, int count, long label) {
    return Point.of(Dense.times(projector, mean), count, label);
  }

  /** The spectrum with the given coordinates. */
  public double[] spectrum(double[] coordinates) {
    return Dense.combine(coordinates, basis);
  }

  /** The noise of each point's direction, along an average axis. */
  double[] deviations(List<Point> points) {
    double[] squares = new double[readVariance.length];
    for (double[] row : sensitivity) {
      Arrays.setAll(squares, b -> squares[b] + row[b] * row[b] / rank());
    }
    double read = Matrices.dot(squares, readVariance);
    double[] photon = Dense.scaled(Dense.times(basis, squares), gain);
    return points.stream()
        .mapToDouble(
            p ->
                p.readFactor() * read
                    + p.photonFactor() * Math.abs(Matrices.dot(photon, p.direction())))
        .map(Math::sqrt)
        .toArray();
  }
}

package nmfunmix.factor.likelihood;

import java.util.Arrays;
import java.util.List;
import nmfunmix.linalg.Vectors;

/**
 * The signal subspace and the noise of the bands behind it. A sample of band b has the variance
 * gain · signal + readVariance[b]. The first coordinate is positive for every real spectrum.
 *
 * @param basis [coordinate][band]: the spectrum of each coordinate
 * @param projector [coordinate][band]: the inverse of the basis on the subspace
 * @param sensitivity [coordinate][band]: how noise reaches the points; the projector, unless they
 *     were denoised
 */
public record SignalSubspace(
    double[][] basis,
    double[][] projector,
    double[][] sensitivity,
    double gain,
    double[] readVariance) {
  SignalSubspace withSensitivity(double[][] reduced) {
    return new SignalSubspace(basis, projector, reduced, gain, readVariance);
  }

  public int rank() {
    return basis.length;
  }

  /** The spectrum with the given coordinates. */
  public double[] spectrum(double[] coordinates) {
    return Vectors.combine(coordinates, basis);
  }

  /** The noise of each point's direction, along an average axis. */
  double[] deviations(List<Point> points) {
    double[] squares = new double[readVariance.length];
    for (double[] row : sensitivity) {
      Arrays.setAll(squares, b -> squares[b] + row[b] * row[b] / rank());
    }
    double read = Vectors.dot(squares, readVariance);
    double[] photon = Vectors.scaled(Vectors.times(basis, squares), gain);
    return points.stream()
        .mapToDouble(
            p ->
                p.readFactor() * read
                    + p.photonFactor() * Math.abs(Vectors.dot(photon, p.direction())))
        .map(Math::sqrt)
        .toArray();
  }
}

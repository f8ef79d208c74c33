package nmfunmix.unmix.library;

/** The angle between spectra, which compares their shapes whatever their scales. */
public final class SpectralAngle {
  private SpectralAngle() {}

  /**
   * The angle acos(a·b / ‖a‖‖b‖), in degrees. It is computed as 2 atan(‖â − b̂‖ / ‖â + b̂‖) from
   * the unit vectors, which stays exact near 0. A spectrum of zeros is 90° from any other.
   */
  public static double degrees(double[] a, double[] b) {
    double lengthA = length(a);
    double lengthB = length(b);
    if (lengthA == 0 || lengthB == 0) {
      return 90;
    }
    double apart = 0;
    double together = 0;
    for (int band = 0; band < a.length; band++) {
      double x = a[band] / lengthA;
      double y = b[band] / lengthB;
      apart += (x - y) * (x - y);
      together += (x + y) * (x + y);
    }
    return Math.toDegrees(2 * Math.atan2(Math.sqrt(apart), Math.sqrt(together)));
  }

  /** The angle of every pair, in degrees, as [row][column]. */
  public static double[][] table(double[][] rows, double[][] columns) {
    double[][] angles = new double[rows.length][columns.length];
    for (int row = 0; row < rows.length; row++) {
      for (int column = 0; column < columns.length; column++) {
        angles[row][column] = degrees(rows[row], columns[column]);
      }
    }
    return angles;
  }

  private static double length(double[] spectrum) {
    double squares = 0;
    for (double value : spectrum) {
      squares += value * value;
    }
    return Math.sqrt(squares);
  }
}

package nmfunmix.unmix.trust;

import java.util.Arrays;
import java.util.List;

/** Uncertainty bands from the spread of resampled fits. */
public final class Uncertainty {
  /**
   * Student's t for 95% at the dozen or two replicates that there is time for. Bias brings the
   * coverage down to 90%, which is what is stated.
   */
  private static final double DEVIATIONS = 2.1;

  private Uncertainty() {}

  /**
   * The half-width of the 90% interval, [spectrum][band], on the scale of each spectrum.
   *
   * @param replicates each [spectrum][band] in the order of {@code spectra}, on any scale
   */
  public static double[][] of(double[][] spectra, List<double[][]> replicates) {
    double[][] widths = new double[spectra.length][spectra[0].length];
    for (int k = 0; k < spectra.length; k++) {
      double total = Arrays.stream(spectra[k]).sum();
      double[] squares = new double[widths[k].length];
      for (double[][] replicate : replicates) {
        double sum = Arrays.stream(replicate[k]).sum();
        for (int b = 0; b < squares.length; b++) {
          double error = (sum > 0 ? replicate[k][b] * total / sum : 0) - spectra[k][b];
          squares[b] += error * error / replicates.size();
        }
      }
      Arrays.setAll(widths[k], b -> DEVIATIONS * Math.sqrt(squares[b]));
    }
    return widths;
  }
}

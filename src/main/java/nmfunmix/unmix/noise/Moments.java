package nmfunmix.unmix.noise;

import java.util.Arrays;
import nmfunmix.linalg.Matrices;
import nmfunmix.linalg.Vectors;
import org.ejml.data.DMatrixRMaj;

/**
 * The mean and covariance of some bands, without hot pixels and cosmic rays. A few of those would
 * outweigh the noise of all other pixels, and with it hide the signal's weaker axes.
 */
final class Moments {
  /** A pixel is left out if a band departs from what the others predict by 12 deviations. */
  private static final double SPIKE = 150;

  /** Large spikes mask small ones. */
  private static final int ROUNDS = 3;

  final double[] mean;

  private final double[][] centred;
  private final DMatrixRMaj scatter;
  private int count;

  /** Subtracts the mean from the values, [band][pixel], in place, and sets spikes to NaN. */
  Moments(double[][] values, boolean despike) {
    centred = values;
    count = values[0].length;
    mean = new double[values.length];
    shift(Arrays.stream(values).mapToDouble(Vectors::mean).toArray());
    scatter = new DMatrixRMaj(values.length, values.length);
    for (int a = 0; a < values.length; a++) {
      for (int b = 0; b <= a; b++) {
        scatter.set(a, b, Vectors.dot(values[a], values[b]));
        scatter.set(b, a, scatter.get(a, b));
      }
    }
    boolean more = despike;
    for (int round = 0; more && round < ROUNDS; round++) {
      more = dropSpikes();
    }
  }

  DMatrixRMaj covariance() {
    DMatrixRMaj covariance = scatter.copy();
    Arrays.setAll(covariance.data, i -> scatter.data[i] / (count - 1));
    return covariance;
  }

  /** With P the inverse covariance, (P x)[b] has the variance P[b][b]. Returns whether any went. */
  private boolean dropSpikes() {
    int size = mean.length;
    DMatrixRMaj covariance = covariance();
    double largest = Arrays.stream(covariance.data).max().orElseThrow();
    if (largest <= 0) {
      return false;
    }
    DMatrixRMaj precision = Matrices.inverse(covariance, 1e-11 * largest);
    double[] departure = new double[centred[0].length];
    double[] sum = new double[size];
    int before = count;
    for (int b = 0; b < size; b++) {
      Rows.combine(Matrices.column(precision, b), centred, departure);
      double limit = Math.sqrt(SPIKE * precision.get(b, b));
      for (int i = 0; i < departure.length; i++) {
        if (Math.abs(departure[i]) > limit) {
          drop(i, sum);
        }
      }
    }
    if (count == before) {
      return false;
    }
    double[] change = Arrays.stream(sum).map(total -> -total / count).toArray();
    subtractOuter(change, count);
    shift(change);
    return true;
  }

  private void drop(int pixel, double[] sum) {
    double[] column = Arrays.stream(centred).mapToDouble(band -> band[pixel]).toArray();
    for (double[] band : centred) {
      band[pixel] = Double.NaN;
    }
    count--;
    subtractOuter(column, 1);
    Rows.add(1, column, sum);
  }

  private void subtractOuter(double[] v, double times) {
    for (int a = 0; a < v.length; a++) {
      for (int b = 0; b < v.length; b++) {
        scatter.add(a, b, -times * (v[a] * v[b]));
      }
    }
  }

  private void shift(double[] change) {
    double[] ones = Vectors.filled(centred[0].length, 1);
    for (int b = 0; b < mean.length; b++) {
      mean[b] += change[b];
      Rows.add(-change[b], ones, centred[b]);
    }
  }
}

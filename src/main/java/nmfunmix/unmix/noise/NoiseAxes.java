package nmfunmix.unmix.noise;

import java.util.Arrays;
import nmfunmix.linalg.MarchenkoPastur;
import nmfunmix.linalg.Matrices;
import nmfunmix.linalg.Subspace;
import nmfunmix.linalg.Vectors;
import org.ejml.data.DMatrixRMaj;

/**
 * The principal axes of a group of bands, each band divided by its noise, split into those that
 * hold signal and the rest, whose variances are as level as those of noise.
 *
 * @param deviation per band of the group, the noise that it was divided by
 * @param variances along the axes, in falling order
 * @param signal how many leading axes hold signal; at least one axis is left
 */
record NoiseAxes(
    BandGroup group, double[] deviation, double[] variances, double[][] axes, int signal) {
  /**
   * Splits at the Marchenko–Pastur edge, (1 + √(bands / pixels))² times the noise.
   *
   * @param noise the variance of every band of the field, up to one factor
   * @param slack how far the edge is raised to allow for errors in {@code noise}
   */
  static NoiseAxes of(BandGroup group, double[] noise, double slack) {
    int size = group.bands().length;
    double[] deviation =
        Arrays.stream(group.bands()).mapToDouble(b -> Math.sqrt(noise[b])).toArray();
    DMatrixRMaj whitened = new DMatrixRMaj(size, size);
    for (int a = 0; a < size; a++) {
      for (int b = 0; b < size; b++) {
        whitened.set(a, b, group.covariance().get(a, b) / (deviation[a] * deviation[b]));
      }
    }
    Subspace eigen = Subspace.ofGram(whitened, size);
    double rounding = 1e-14 * eigen.energies()[0] + Double.MIN_NORMAL;
    double[] variances = Arrays.stream(eigen.energies()).map(v -> Math.max(rounding, v)).toArray();
    double[][] axes = new double[size][];
    Arrays.setAll(axes, k -> Matrices.column(eigen.basis(), k));
    double edge = slack * MarchenkoPastur.edge(size, group.pixels());
    int signal = 0;
    while (variances[signal] > edge * variances[(signal + size) / 2]) {
      signal++;
    }
    return new NoiseAxes(group, deviation, variances, axes, signal);
  }

  /** How many axes hold noise alone. */
  int spare() {
    return axes.length - signal;
  }

  /** The variance of each band that the others cannot predict: an upper bound on its noise. */
  double unexplained(int band) {
    double precision = 0;
    for (int k = 0; k < axes.length; k++) {
      precision += axes[k][band] * axes[k][band] / variances[k];
    }
    return deviation[band] * deviation[band] / precision;
  }

  /** The weights on the bands that give one band's residual from the signal axes. */
  double[] residualWeights(int band) {
    double[] weights = new double[axes.length];
    for (int k = signal; k < axes.length; k++) {
      Rows.add(axes[k][band], axes[k], weights);
    }
    for (int b = 0; b < weights.length; b++) {
      weights[b] *= deviation[band] / deviation[b];
    }
    return weights;
  }

  /** A spectrum's coordinate along each axis. */
  double[] coordinates(double[] spectrum) {
    double[] whitened = new double[spectrum.length];
    Arrays.setAll(whitened, b -> spectrum[b] / deviation[b]);
    return Arrays.stream(axes).mapToDouble(axis -> Vectors.dot(axis, whitened)).toArray();
  }
}

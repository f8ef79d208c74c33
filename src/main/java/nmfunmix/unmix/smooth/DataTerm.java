package nmfunmix.unmix.smooth;

import java.util.Arrays;
import nmfunmix.linalg.Kernels;
import nmfunmix.linalg.Matrices;
import nmfunmix.unmix.noise.NoiseModel;
import org.ejml.data.DMatrixRMaj;
import org.ejml.dense.row.CommonOps_DDRM;

/**
 * The misfit of a pixel, (½ hᵀG h − bᵀh) / s. A sample's variance is taken as the mean variance of
 * its band times s, which grows with the pixel's brightness. Each abundance is in units of its own
 * noise, so G has a unit diagonal.
 */
final class DataTerm {
  /** A dark pixel is trusted at most this much more than the mean one; its zeros may be chance. */
  private static final float LEAST_VARIANCE = 0.2f;

  /** G without its diagonal, negated. */
  final float[][] coupling;

  /** Per component, the abundance that is one unit of noise. */
  final float[] units;

  private final float[][] gram;
  private final float[][] spectra;
  private final float[][] toRight;
  private final float[] varianceSlopes;
  private final float darkVariance;
  private final double[] offset;

  /** For spectra as [component][band], and the mean abundance of each. */
  DataTerm(double[][] endmembers, NoiseModel noise, double[] means) {
    offset = noise.offset();
    int bands = offset.length;
    DMatrixRMaj w = Matrices.transpose(new DMatrixRMaj(endmembers));
    double[] signal = Matrices.times(w, new DMatrixRMaj(means)).data;
    // Noiseless data still has the rounding of floats.
    double rounding = 1e-12 * Matrices.dot(signal, signal) / bands + Double.MIN_NORMAL;
    double[] variances = new double[bands];
    Arrays.setAll(variances, band -> Math.max(rounding, noise.variance(band, signal[band])));
    DMatrixRMaj white = w.copy();
    CommonOps_DDRM.divideRows(Arrays.stream(variances).map(Math::sqrt).toArray(), white);
    double[] lengths = Matrices.normaliseColumns(white);
    CommonOps_DDRM.divideCols(w, lengths);
    spectra = Matrices.floats(w);
    CommonOps_DDRM.divideRows(variances, w);
    toRight = Matrices.floats(Matrices.transpose(w));
    gram = Matrices.floats(Matrices.inner(white, white));
    units = new float[lengths.length];
    varianceSlopes = new float[lengths.length];
    coupling = new float[lengths.length][lengths.length];
    double lit = 0;
    for (int k = 0; k < lengths.length; k++) {
      units[k] = (float) (1 / lengths[k]);
      varianceSlopes[k] = (float) (noise.gain() * Kernels.sum(toRight[k], bands) / bands);
      lit += varianceSlopes[k] * means[k] * lengths[k];
      Kernels.scale(-1, gram[k], lengths.length, coupling[k]);
      coupling[k][k] = 0;
    }
    darkVariance = (float) (1 - lit);
  }

  /** b = G h, whose minimiser is h itself. */
  void centre(float[][] h, int count, float[][] right) {
    Kernels.multiply(gram, h, count, right);
  }

  /** Adds what h leaves unexplained in x, which is changed, to b. Missing samples add nothing. */
  void addResidual(float[][] x, float[][] h, int count, float[][] right) {
    for (int band = 0; band < spectra.length; band++) {
      float[] rest = x[band];
      Kernels.scale(-1, rest, count, rest);
      Kernels.addCombination(spectra[band], h, count, rest);
      for (int i = 0; i < count; i++) {
        rest[i] = Float.isNaN(rest[i]) ? 0 : -rest[i] - (float) offset[band];
      }
    }
    for (int k = 0; k < right.length; k++) {
      Kernels.addCombination(toRight[k], x, count, right[k]);
    }
  }

  /** s for a row of pixels, without its lower bound. */
  float[] variances(float[][] h, int count) {
    float[] variances = new float[count];
    Arrays.fill(variances, darkVariance);
    Kernels.addCombination(varianceSlopes, h, count, variances);
    return variances;
  }

  /** 1 / s. */
  static float trust(float variance) {
    return 1 / Math.max(LEAST_VARIANCE, variance);
  }
}

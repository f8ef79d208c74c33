package nmfunmix.unmix.smooth;

import java.util.Arrays;
import nmfunmix.linalg.Kernels;
import nmfunmix.linalg.Matrices;
import nmfunmix.linalg.Vectors;
import nmfunmix.unmix.noise.NoiseModel;
import org.ejml.data.DMatrixRMaj;
import org.ejml.dense.row.CommonOps_DDRM;

/**
 * What it costs to move a pixel from its abundances ĥ to h: ½ (h − ĥ)ᵀG (h − ĥ) / s, with G the
 * Gram matrix of the spectra weighted by the noise. A sample's variance is taken as the mean
 * variance of its band times s, which grows with the pixel's brightness. Each abundance is in units
 * of its own noise, so G has a unit diagonal.
 */
final class DataTerm {
  /** A dark pixel is trusted at most this much more than the mean one; its zeros may be chance. */
  private static final float LEAST_VARIANCE = 0.2f;

  /** G without its diagonal, negated. */
  final float[][] coupling;

  /** Per component, the abundance that is one unit of noise. */
  final float[] units;

  private final float[][] gram;

  private final float[] varianceSlopes;
  private final float darkVariance;

  /** For spectra as [component][band], and the mean abundance of each. */
  DataTerm(double[][] endmembers, NoiseModel noise, double[] means) {
    int bands = endmembers[0].length;
    DMatrixRMaj w = Matrices.transpose(new DMatrixRMaj(endmembers));
    double[] signal = Matrices.times(w, new DMatrixRMaj(means)).data;
    // Noiseless data still has the rounding of floats.
    double rounding = 1e-12 * Vectors.dot(signal, signal) / bands + Double.MIN_NORMAL;
    double[] variances = new double[bands];
    Arrays.setAll(variances, band -> Math.max(rounding, noise.variance(band, signal[band])));
    DMatrixRMaj white = w.copy();
    CommonOps_DDRM.divideRows(Arrays.stream(variances).map(Math::sqrt).toArray(), white);
    double[] lengths = Matrices.normaliseColumns(white);
    CommonOps_DDRM.divideCols(w, lengths);

    CommonOps_DDRM.divideRows(variances, w);
    DMatrixRMaj shares = CommonOps_DDRM.sumCols(w, null);
    gram = Matrices.floats(Matrices.inner(white, white));
    units = new float[lengths.length];
    varianceSlopes = new float[lengths.length];
    coupling = new float[lengths.length][lengths.length];
    double lit = 0;
    for (int k = 0; k < lengths.length; k++) {
      units[k] = (float) (1 / lengths[k]);
      varianceSlopes[k] = (float) (noise.gain() * shares.get(k) / bands);
      lit += varianceSlopes[k] * means[k] * lengths[k];
      Kernels.scale(-1, gram[k], lengths.length, coupling[k]);
      coupling[k][k] = 0;
    }
    darkVariance = (float) (1 - lit);
  }

  /** right = G ĥ. */
  void centre(float[][] h, int count, float[][] right) {
    Kernels.multiply(gram, h, count, right);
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

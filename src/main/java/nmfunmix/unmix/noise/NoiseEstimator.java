package nmfunmix.unmix.noise;

import java.util.Arrays;
import nmfunmix.cube.Cube;
import nmfunmix.linalg.Workers;

/** Estimates a detector's noise from an image. */
public final class NoiseEstimator {
  private NoiseEstimator() {}

  /** The noise model. Its saturation is that of the options; {@link Clipping} detects one. */
  public static NoiseModel estimate(Cube cube, NoiseOptions options, Workers workers) {
    int bands = cube.bands().count();
    int count = (int) Math.min(cube.grid().pixels(), Math.max(512, 1_000_000 / bands));
    float[][] x = new float[bands][count];
    cube.read((cube.grid().pixels() - count) / 2, count, x);
    double[] variance = new double[bands];
    double[] offset = new double[bands];
    double sumSquares = 0;
    double sum = 0;
    boolean counts = true;
    for (int b = 0; b < bands; b++) {
      double[] given = options.offset();
      offset[b] = given.length == 0 ? 0 : given[b % given.length];
      for (int i = 1; i < count; i++) {
        double d = x[b][i] - x[b][i - 1];
        if (Double.isFinite(d)) {
          variance[b] += d * d / (2 * count);
          sum += (x[b][i] - offset[b]) / count;
          counts &= x[b][i] >= 0 && x[b][i] == Math.rint(x[b][i]);
        }
      }
      sumSquares += variance[b];
      variance[b] = Math.max(variance[b], 1e-30);
    }
    double gain =
        options.gain().orElse(counts && sum < 100 * bands && sumSquares < 4 * sum ? 1 : 0);
    if (gain > 0) {
      Arrays.fill(variance, Math.pow(options.readNoise().orElse(0), 2));
    }
    return new NoiseModel(
        offset, gain, variance, options.saturation().orElse(Double.POSITIVE_INFINITY));
  }
}

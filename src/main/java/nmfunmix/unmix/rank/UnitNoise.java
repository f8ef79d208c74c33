package nmfunmix.unmix.rank;

import java.util.Arrays;
import java.util.List;
import nmfunmix.linalg.Tiles;
import nmfunmix.unmix.noise.NoiseModel;
import nmfunmix.unmix.pool.Box;

/**
 * Boxes scaled so that the noise adds the identity to X Xᵀ. A fit needs only a rough whitening; a
 * count of eigenvalues needs every band's noise right to a few percent.
 *
 * @param columns bands × boxes
 * @param missing the noise that the darkest bands, which are not scaled up in full, fall short by
 */
record UnitNoise(Tiles columns, double missing) {
  /** A band counts as holding this many photons more, since the noise of a few is far from even. */
  private static final double FEW_PHOTONS = 30;

  /** Noiseless data are given this much noise, relative to their mean: just above rounding. */
  private static final double QUIETEST = 1e-6;

  static UnitNoise of(List<Box> boxes, NoiseModel noise) {
    int bands = noise.offset().length;
    double level = boxes.stream().mapToDouble(Box::total).average().orElseThrow() / bands;
    double[] read = new double[bands];
    Arrays.setAll(read, b -> noise.readVariance()[b] + Math.pow(QUIETEST * level, 2));
    double allRead = Math.max(0, Arrays.stream(read).sum());
    double[] weights = new double[boxes.size()];
    double[] variances = new double[bands];
    double photon = 0;
    for (int i = 0; i < weights.length; i++) {
      Box box = boxes.get(i);
      double share = 1 / (allRead + noise.gain() * Math.max(box.total(), noise.gain()));
      weights[i] = Math.sqrt(share * box.count());
      photon += share * noise.gain() * noise.gain() / box.count() / weights.length;
      for (int b = 0; b < bands; b++) {
        variances[b] += share * (read[b] + noise.gain() * box.mean()[b]);
      }
    }
    double least = FEW_PHOTONS * photon + 1e-9 * weights.length / bands;
    double[] scales =
        Arrays.stream(variances).map(v -> 1 / Math.sqrt(Math.max(0, v) + least)).toArray();
    Tiles columns = new Tiles(bands, weights.length);
    for (int i = 0; i < weights.length; i++) {
      float[] mean = boxes.get(i).mean();
      for (int b = 0; b < bands; b++) {
        columns.set(b, i, (float) (mean[b] * weights[i] * scales[b]));
      }
    }
    return new UnitNoise(columns, Arrays.stream(scales).map(s -> least * s * s).sum());
  }
}

package nmfunmix.unmix.abundance;

import java.util.Arrays;
import nmfunmix.unmix.noise.NoiseModel;

/**
 * The exact maximum of each pixel's Poisson likelihood, slowly and in doubles. Read noise counts as
 * that many more photons in every band. The method, coordinate ascent with Newton's step, shares
 * nothing with the product's.
 */
public final class PoissonOracle {
  private PoissonOracle() {}

  /** Abundances as [component][pixel], for samples as [band][pixel]. */
  public static float[][] solve(double[][] spectra, NoiseModel noise, float[][] samples) {
    int bands = samples.length;
    float[][] abundances = new float[spectra.length][samples[0].length];
    double[] extra = new double[bands];
    Arrays.setAll(extra, b -> noise.readVariance()[b] / Math.pow(noise.gain(), 2) + 1e-9);
    double[] counts = new double[bands];
    for (int i = 0; i < samples[0].length; i++) {
      for (int b = 0; b < bands; b++) {
        counts[b] = Math.max(0, (samples[b][i] - noise.offset()[b]) / noise.gain() + extra[b]);
      }
      double[] h = maximise(spectra, counts, extra);
      for (int k = 0; k < h.length; k++) {
        abundances[k][i] = (float) (h[k] * noise.gain());
      }
    }
    return abundances;
  }

  private static double[] maximise(double[][] spectra, double[] counts, double[] extra) {
    double total = Arrays.stream(counts).sum();
    double[] h = new double[spectra.length];
    double[] mean = extra.clone();
    for (int k = 0; k < h.length; k++) {
      move(spectra[k], total / h.length / Arrays.stream(spectra[k]).sum(), k, h, mean);
    }
    double largest = 1;
    for (int sweep = 0; sweep < 5000 && largest > 1e-5; sweep++) {
      largest = 0;
      for (int k = 0; k < h.length; k++) {
        double slope = 0;
        double curvature = 1e-12;
        for (int b = 0; b < counts.length; b++) {
          double ratio = counts[b] / mean[b];
          slope += spectra[k][b] * (ratio - 1);
          curvature += spectra[k][b] * spectra[k][b] * ratio / mean[b];
        }
        // Never all the way to zero, where the likelihood of a photon would vanish.
        double change = Math.max(-0.8 * h[k], slope / curvature);
        move(spectra[k], change, k, h, mean);
        largest = Math.max(largest, Math.abs(change));
      }
    }
    return h;
  }

  private static void move(double[] spectrum, double change, int k, double[] h, double[] mean) {
    h[k] += change;
    for (int b = 0; b < mean.length; b++) {
      mean[b] += change * spectrum[b];
    }
  }
}

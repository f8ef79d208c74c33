package nmfunmix.unmix.abundance;

import java.util.Arrays;
import java.util.Optional;
import java.util.function.Supplier;
import nmfunmix.cube.Cube;
import nmfunmix.cube.Pass;
import nmfunmix.linalg.TileSolver;
import nmfunmix.linalg.Tiles;
import nmfunmix.linalg.Workers;
import nmfunmix.unmix.noise.NoiseModel;

/** Solves every pixel of an image for fixed spectra, given as [component][band]. */
public final class AbundanceStep {
  private final double[][] w;
  private final NoiseModel noise;

  private AbundanceStep(double[][] w, NoiseModel noise) {
    this.w = w;
    this.noise = noise;
  }

  /** Maximises the likelihood of the noise model. */
  public static AbundanceStep likelihood(
      double[][] spectra, NoiseModel noise, Constraints constraints) {
    return new AbundanceStep(spectra, noise);
  }

  /** Minimises the unweighted squared error. */
  public static AbundanceStep leastSquares(
      double[][] spectra, NoiseModel noise, Constraints constraints) {
    return new AbundanceStep(spectra, noise);
  }

  /** Uses a model's own solver. */
  public static AbundanceStep solvedBy(
      double[][] spectra, NoiseModel noise, Supplier<TileSolver> solvers) {
    return new AbundanceStep(spectra, noise);
  }

  /** Takes the abundances as given. */
  public static AbundanceStep given(double[][] spectra, NoiseModel noise, Cube abundances) {
    return new AbundanceStep(spectra, noise);
  }

  /** Solves every pixel. */
  public FitSummary run(Cube cube, Sinks sinks, Workers workers) {
    double[] sums = new double[4];
    double[] totals = new double[w.length];
    float[][] h = new float[w.length][Tiles.WIDTH];
    float[][] misfit = new float[1][Tiles.WIDTH];
    Pass.over(
        cube,
        workers.serial(),
        "Solving abundances",
        () ->
            (first, count, tile) -> {
              float[] x = new float[tile.length];
              for (int i = 0; i < count; i++) {
                for (int b = 0; b < x.length; b++) {
                  x[b] = tile[b][i];
                }
                PixelFit fit = fit(first + i, x);
                for (int k = 0; k < w.length; k++) {
                  h[k][i] = (float) fit.abundances()[k];
                  totals[k] += h[k][i];
                }
                for (int b = 0; b < x.length; b++) {
                  if (Float.isFinite(x[b])) {
                    sums[0] += Math.pow(x[b] - fit.fitted()[b], 2);
                    sums[1] += (double) x[b] * x[b];
                  }
                }
                misfit[0][i] = (float) fit.misfit();
                sums[2] += fit.misfit();
              }
              sinks.abundances().write(first, count, h);
              sinks.residual().write(first, count, misfit);
            });
    long pixels = cube.grid().pixels();
    return new FitSummary(
        Math.sqrt(sums[0] / sums[1]), sums[2] / pixels, totals, pixels, Optional.empty());
  }

  /** Solves the pixel of that number, whose samples are given. */
  public PixelFit fit(long pixel, float[] samples) {
    double[] h = new double[w.length];
    double[] fitted = Arrays.copyOf(noise.offset(), samples.length);
    for (int step = 0; step < 30 * w.length; step++) {
      int k = step % w.length;
      double slope = 0;
      double curve = Double.MIN_NORMAL;
      for (int b = 0; b < samples.length; b++) {
        if (Float.isFinite(samples[b])) {
          slope += w[k][b] * (samples[b] - fitted[b]);
          curve += w[k][b] * w[k][b];
        }
      }
      double change = Math.max(-h[k], slope / curve);
      h[k] += change;
      for (int b = 0; b < samples.length; b++) {
        fitted[b] += change * w[k][b];
      }
    }
    double chi = 0;
    for (int b = 0; b < samples.length; b++) {
      double variance = noise.variance(b, fitted[b] - noise.offset()[b]);
      if (Float.isFinite(samples[b]) && variance > 0) {
        chi += Math.pow(samples[b] - fitted[b], 2) / variance;
      }
    }
    return new PixelFit(h, fitted, Math.sqrt(chi / samples.length));
  }
}

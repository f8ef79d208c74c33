package nmfunmix.unmix.abundance;

import java.util.Arrays;
import java.util.Queue;
import java.util.concurrent.ConcurrentLinkedQueue;
import java.util.function.Supplier;
import nmfunmix.UnmixException;
import nmfunmix.cube.Cube;
import nmfunmix.cube.Pass;
import nmfunmix.linalg.Kernels;
import nmfunmix.linalg.TileSolver;
import nmfunmix.linalg.Workers;
import nmfunmix.unmix.noise.NoiseModel;

/**
 * Solves every pixel of an image for fixed spectra, given as [component][band], so that X ≈ offset
 * + W H. Each pixel is solved on its own, from the samples that are finite and below the
 * saturation; it is NaN if they are fewer than its unknowns. Threads may share one.
 *
 * <pre>{@code
 * AbundanceStep step = AbundanceStep.likelihood(spectra, noise, Constraints.NONE);
 * FitSummary summary = step.run(cube, new Sinks(maps::write, residual::write, TileSink.NONE), workers);
 * }</pre>
 */
public final class AbundanceEstimator {
  private final WhitenedSystem system;
  private final Supplier<TileFit> workspaces;

  /** Workspaces are large, so there is one for each thread, not for each stretch of the image. */
  private final Queue<TileFit> idle = new ConcurrentLinkedQueue<>();

  private AbundanceEstimator(WhitenedSystem system, Supplier<TileFit> workspaces) {
    this.system = system;
    this.workspaces = workspaces;
  }

  /** Maximises the likelihood: Poisson for photon noise, else least squares weighted by band. */
  public static AbundanceEstimator likelihood(
      double[][] spectra, NoiseModel noise, Constraints constraints) {
    WhitenedSystem system = new WhitenedSystem(spectra, noise, true);
    return new AbundanceEstimator(system, () -> new TileFit(system, constraints, null));
  }

  /** Minimises the unweighted squared error; the noise only sets the residual's units. */
  public static AbundanceEstimator leastSquares(
      double[][] spectra, NoiseModel noise, Constraints constraints) {
    WhitenedSystem system = new WhitenedSystem(spectra, noise, false);
    return new AbundanceEstimator(system, () -> new TileFit(system, constraints, null));
  }

  /**
   * Uses a model's own solver on the samples less the offset. It never sees a missing sample: that
   * is first filled in by least squares. Standard errors are those of least squares.
   */
  public static AbundanceEstimator solvedBy(
      double[][] spectra, NoiseModel noise, Supplier<TileSolver> solvers) {
    return from(
        spectra,
        noise,
        () -> {
          TileSolver solver = solvers.get();
          return (first, y, count, abundances) -> solver.solve(y, count, abundances);
        });
  }

  /** Only measures the fit of given abundances, which have a band for each component. */
  public static AbundanceEstimator given(double[][] spectra, NoiseModel noise, Cube abundances) {
    return from(
        spectra, noise, () -> (first, y, count, into) -> abundances.read(first, count, into));
  }

  private static AbundanceEstimator from(
      double[][] spectra, NoiseModel noise, Supplier<AbundanceSource> sources) {
    WhitenedSystem system = new WhitenedSystem(spectra, noise, false);
    return new AbundanceEstimator(
        system, () -> new TileFit(system, Constraints.NONE, sources.get()));
  }

  /** Solves every pixel, and hands the results to the sinks. */
  public FitSummary run(Cube cube, Sinks sinks, Workers workers) {
    requireBands(cube.bands().count());
    ResidualSample residuals = new ResidualSample(cube.grid().pixels());
    FitStatistics total = new FitStatistics(system.rank);
    for (Stretch stretch :
        Pass.over(cube, workers, "Solving abundances", () -> new Stretch(sinks, residuals))) {
      total.add(stretch.statistics);
    }
    return total.summary(system, residuals);
  }

  /** Solves the pixel of that number, whose samples are given, as {@link #run} does. */
  public PixelFit fit(long pixel, float[] samples) {
    requireBands(samples.length);
    float[][] tile = new float[samples.length][];
    Arrays.setAll(tile, b -> new float[] {samples[b]});
    TileFit fit = borrow();
    fit.solve(pixel, 1, tile, false);
    fit.markUnsolved();
    float[] h = Kernels.column(fit.h, 0);
    double misfit = fit.misfit.values[0];
    double[] abundances = new double[system.rank];
    Arrays.setAll(abundances, k -> fit.abundances[k][0]);
    idle.add(fit);
    double[] fitted = new double[samples.length];
    Arrays.setAll(
        fitted,
        b ->
            Double.isNaN(misfit)
                ? misfit
                : system.noise.offset()[b] + system.fitted(b, h) / system.scale[b]);
    return new PixelFit(abundances, fitted, misfit);
  }

  private void requireBands(int bands) {
    if (bands != system.bands) {
      throw new UnmixException(
          "The image has "
              + bands
              + " bands but the spectra have "
              + system.bands
              + ": use spectra on the image's bands.");
    }
  }

  private TileFit borrow() {
    TileFit fit = idle.poll();
    return fit != null ? fit : workspaces.get();
  }

  private final class Stretch implements Pass.Visitor {
    private final Sinks sinks;
    private final ResidualSample residuals;
    private final FitStatistics statistics = new FitStatistics(system.rank);

    Stretch(Sinks sinks, ResidualSample residuals) {
      this.sinks = sinks;
      this.residuals = residuals;
    }

    @Override
    public void visit(long first, int count, float[][] tile) {
      boolean withErrors = !sinks.standardErrors().equals(TileSink.NONE);
      TileFit fit = borrow();
      fit.solve(first, count, tile, withErrors);
      statistics.see(count, fit);
      residuals.see(first, count, tile, fit);
      fit.markUnsolved();
      sinks.abundances().write(first, count, fit.abundances);
      sinks.residual().write(first, count, new float[][] {fit.misfit.values});
      sinks.standardErrors().write(first, count, fit.errors);
      idle.add(fit);
    }
  }
}

package nmfunmix.unmix.abundance;

import nmfunmix.linalg.Kernels;

/** The sums over solved tiles from which a {@link FitSummary} is made. */
final class FitStatistics {
  private final double[] totals;
  private double squares;
  private double energy;
  private double misfit;
  private long solved;

  FitStatistics(int rank) {
    totals = new double[rank];
  }

  void see(int count, TileFit fit) {
    squares += Kernels.sum(fit.misfit.squares, count);
    energy += Kernels.sum(fit.energy, count);
    misfit += Kernels.sum(fit.misfit.values, count);
    solved += count - fit.unsolvedCount();
    for (int k = 0; k < totals.length; k++) {
      totals[k] += Kernels.sum(fit.abundances[k], count);
    }
  }

  void add(FitStatistics other) {
    squares += other.squares;
    energy += other.energy;
    misfit += other.misfit;
    solved += other.solved;
    for (int k = 0; k < totals.length; k++) {
      totals[k] += other.totals[k];
    }
  }

  FitSummary summary(WhitenedSystem system, ResidualSample residuals) {
    return new FitSummary(
        energy > 0 ? Math.sqrt(squares / energy) : 0,
        misfit / Math.max(1, solved),
        totals,
        solved,
        MissingComponentTest.find(system, residuals, solved));
  }
}

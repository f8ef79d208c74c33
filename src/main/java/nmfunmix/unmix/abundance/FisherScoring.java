package nmfunmix.unmix.abundance;

import nmfunmix.linalg.WeightedNnls;

/**
 * Repeated {@link WeightedNnls} with the inverse variance at the fitted values as the weights,
 * whose fixed point is the maximum of the Poisson likelihood. A missing sample has the weight 0. It
 * holds a workspace: one per thread.
 */
final class FisherScoring {
  /** Photons added to each variance, which keeps the weight of an unlit band finite. Empirical. */
  private static final double FLOOR_PHOTONS = 0.02;

  /** Steps under the constraints where the weights follow the fit. Empirical. */
  private static final int CONSTRAINED_PHOTON_STEPS = 3;

  private final WhitenedSystem system;
  private final WeightedNnls nnls;
  private final ConstrainedSolver constrained;

  FisherScoring(WhitenedSystem system, Constraints constraints) {
    this.system = system;
    nnls = new WeightedNnls(system.rows);
    constrained = new ConstrainedSolver(system.lengths, constraints);
  }

  /**
   * Improves h, which must be nonnegative, and then imposes the constraints.
   *
   * @param present per sample, 1 if it counts and 0 if not
   */
  void refine(float[][] y, float[][] present, int count, float[][] h, int steps) {
    WeightedNnls.BandTerms terms =
        (band, fitted, weights, n) -> {
          system.weights(band, fitted, system.photons(FLOOR_PHOTONS), present, n, weights);
          WeightedNnls.pull(y[band], weights, n, fitted);
        };
    for (int step = 0; step < steps; step++) {
      // G only sets the pace, so the last step can keep that of the one before.
      nnls.linearise(terms, count, h, step == 0 || step + 1 < steps);
      nnls.step(count, h);
    }
    if (constrained.isConstrained()) {
      // The components are chosen once: the weights of a fit that lacks one would call it back.
      for (int step = 0; step < (system.reweighted ? CONSTRAINED_PHOTON_STEPS : 1); step++) {
        nnls.linearise(terms, count, h, true);
        for (int i = 0; i < count; i++) {
          constrained.step(nnls.gram(), nnls.gradient(), i, h, step > 0);
        }
      }
    }
  }
}

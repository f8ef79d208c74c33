package nmfunmix.unmix.method;

import java.util.Arrays;
import java.util.Collections;
import java.util.Optional;
import java.util.OptionalInt;
import nmfunmix.UnmixException;
import nmfunmix.cube.Layout;
import nmfunmix.factor.Factors;
import nmfunmix.factor.KnownSpectra;
import nmfunmix.factor.Model;
import nmfunmix.factor.Problem;
import nmfunmix.factor.Trait;
import nmfunmix.linalg.Matrices;
import nmfunmix.linalg.Tiles;
import nmfunmix.linalg.Vectors;
import nmfunmix.unmix.abundance.AbundanceEstimator;
import nmfunmix.unmix.abundance.Constraints;
import nmfunmix.unmix.endmember.Assessment;
import nmfunmix.unmix.endmember.Byproducts;
import nmfunmix.unmix.endmember.EndmemberEstimate;
import nmfunmix.unmix.endmember.UnmixingProblem;
import nmfunmix.unmix.endmember.Verdict;
import nmfunmix.unmix.noise.NoiseModel;
import nmfunmix.unmix.sample.SamplingPlan;

/**
 * A textbook model with each slice as a sample, so that it fits Xᵀ. What it asks of spectra it then
 * asks of the maps, such as parts of faces or the footprints of cells, and what it asks of
 * abundances it asks of the curves along the slices.
 */
record TransposedMethod(Model model, MethodSettings settings) implements Method {
  /** Each pixel is a row of the transpose, which takes at least 2 kB. */
  private static final int MAX_PIXELS = 16_000;

  @Override
  public Method with(MethodSettings asked, Layout layout) {
    return new NamedMethod(model, asked).with(asked, layout);
  }

  @Override
  public boolean has(Trait trait) {
    return trait == Trait.ORDERED && model.has(trait);
  }

  @Override
  public boolean subtractsOffset() {
    return false;
  }

  @Override
  public boolean followsNoise() {
    return settings.whiten();
  }

  @Override
  public SamplingPlan plan(OptionalInt rank, int bands) {
    return TrainingMatrix.plan(MAX_PIXELS, bands, false, settings);
  }

  /** The bands are no spectrum here, so the noise model says nothing of the curves. */
  @Override
  public EndmemberEstimate extract(UnmixingProblem problem) {
    // An offset is a map here, and takes one component, whose curve is flat.
    int rank = problem.rank() - (model.has(Trait.LEARNS_OFFSET) ? 1 : 0);
    if (rank == 0) {
      throw new UnmixException(
          "With the layout slices the baseline is a component of its own: raise 'rank' to 2.");
    }
    TrainingMatrix training = TrainingMatrix.of(problem, settings, false, false);
    Tiles transposed = Tiles.of(Matrices.transpose(training.x().toMatrix()));
    Factors factors =
        model.fit(
            new Problem(
                transposed,
                rank,
                KnownSpectra.NONE,
                settings.seed(),
                settings.stopping(),
                problem.workers()));
    double[][] curves = new double[problem.rank()][];
    Arrays.setAll(
        curves,
        k ->
            training.toImage(
                k < rank
                    ? Vectors.of(factors.h().row(k))
                    : Vectors.filled(transposed.columns(), 1)));
    float[][] maps = new float[problem.rank()][];
    Arrays.setAll(
        maps, k -> Vectors.floats(k < rank ? Matrices.column(factors.w(), k) : factors.offset()));
    boolean complete =
        !settings.usesBins() && transposed.rows() == problem.sample().cube().grid().pixels();
    return new EndmemberEstimate(
        curves,
        Collections.nCopies(curves.length, Assessment.of(Verdict.NOT_ASSESSED)),
        problem.noise(),
        training.explanation(),
        NamedMethod.warnings(factors),
        new Byproducts(factors.tree(), complete ? Optional.of(maps) : Optional.empty()));
  }

  @Override
  public void check(Constraints constraints) {
    if (!constraints.equals(Constraints.NONE)) {
      throw NamedMethod.refusal(constraints);
    }
  }

  /** For an image whose own maps the model did not learn. */
  @Override
  public AbundanceEstimator abundances(
      double[][] endmembers, NoiseModel noise, Constraints constraints) {
    return followsNoise()
        ? AbundanceEstimator.likelihood(endmembers, noise, constraints)
        : AbundanceEstimator.leastSquares(endmembers, noise, constraints);
  }
}

package nmfunmix.unmix.method;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.List;
import java.util.Optional;
import java.util.OptionalInt;
import nmfunmix.UsageException;
import nmfunmix.cube.Layout;
import nmfunmix.factor.Factors;
import nmfunmix.factor.Model;
import nmfunmix.factor.Trait;
import nmfunmix.linalg.Matrices;
import nmfunmix.linalg.Vectors;
import nmfunmix.unmix.abundance.AbundanceEstimator;
import nmfunmix.unmix.abundance.Constraints;
import nmfunmix.unmix.endmember.Assessment;
import nmfunmix.unmix.endmember.Byproducts;
import nmfunmix.unmix.endmember.EndmemberEstimate;
import nmfunmix.unmix.endmember.Identifiability;
import nmfunmix.unmix.endmember.Redundancy;
import nmfunmix.unmix.endmember.UnmixingProblem;
import nmfunmix.unmix.endmember.Verdict;
import nmfunmix.unmix.noise.NoiseModel;
import nmfunmix.unmix.sample.SamplingPlan;
import org.ejml.data.DMatrixRMaj;

/** A textbook model, which minimises its own loss with the pixels as its samples. */
public record NamedMethod(Model model, MethodSettings settings) implements Method {
  /**
   * Fitting n pixels of many raises the error by about rank / 2n: under 0.02% at this many.
   * Derived.
   */
  private static final int PIXELS_PER_COMPONENT = 3000;

  private static final int MIN_PIXELS = 12_000;

  /**
   * Plain least squares needs no more, since a {@link FullImageUpdate} can finish it. Empirical.
   */
  private static final int MAX_PIXELS_BEFORE_UPDATE = 16_000;

  /** The rank that a sample is sized for while the rank is not known. */
  private static final int USUAL_RANK = 6;

  @Override
  public Method with(MethodSettings asked, Layout layout) {
    boolean transposed = layout == Layout.SLICES && !model.has(Trait.SELF_TRANSPOSE);
    return transposed ? new TransposedMethod(model, asked) : new NamedMethod(model, asked);
  }

  @Override
  public boolean has(Trait trait) {
    return model.has(trait);
  }

  @Override
  public boolean subtractsOffset() {
    return false;
  }

  @Override
  public boolean followsNoise() {
    return settings.whiten() && !model.has(Trait.OWN_SOLVER);
  }

  @Override
  public SamplingPlan plan(OptionalInt rank, int bands) {
    int wanted = Math.max(MIN_PIXELS, PIXELS_PER_COMPONENT * rank.orElse(USUAL_RANK));
    int size =
        model.has(Trait.PLAIN_LEAST_SQUARES) ? Math.min(wanted, MAX_PIXELS_BEFORE_UPDATE) : wanted;
    return TrainingMatrix.plan(size, bands, isWeighted(), settings);
  }

  @Override
  public EndmemberEstimate extract(UnmixingProblem problem) {
    TrainingMatrix training =
        TrainingMatrix.of(problem, settings, isWeighted(), model.has(Trait.MISSING_SAMPLES));
    Factors factors = model.fit(training.problem(problem, settings));
    boolean small = training.x().columns() < PIXELS_PER_COMPONENT / 2 * problem.rank();
    DMatrixRMaj w =
        model.has(Trait.PLAIN_LEAST_SQUARES) && small && training.standsForImage()
            ? FullImageUpdate.of(
                factors.w(),
                problem.known().held(),
                problem.sample().cube(),
                problem.noise().offset(),
                problem.workers())
            : factors.w();
    double[][] spectra = Vectors.map(Matrices.columns(w), training::toImage);
    List<Assessment> assessments = new ArrayList<>(assess(spectra, problem));
    for (int k = 0; k < factors.pure().length; k++) {
      assessments.set(k, assessments.get(k).withPurePixel(training.pixels()[factors.pure()[k]]));
    }
    NoiseModel noise =
        model.has(Trait.LEARNS_OFFSET)
            ? problem.noise().withFurtherOffset(training.toImage(factors.offset()))
            : problem.noise();
    return new EndmemberEstimate(
        spectra,
        assessments,
        noise,
        training.explanation(),
        warnings(factors),
        new Byproducts(factors.tree(), Optional.empty()));
  }

  @Override
  public void check(Constraints constraints) {
    boolean met =
        !constraints.sumToOne()
            && (constraints.maxComponents() == 0 || model.has(Trait.ONE_PER_PIXEL));
    if (model.has(Trait.OWN_SOLVER) && !met) {
      throw refusal(constraints);
    }
  }

  @Override
  public AbundanceEstimator abundances(
      double[][] endmembers, NoiseModel noise, Constraints constraints) {
    if (model.has(Trait.OWN_SOLVER)) {
      DMatrixRMaj w = Matrices.ofColumns(endmembers);
      return AbundanceEstimator.solvedBy(endmembers, noise, () -> model.solver(w));
    }
    return followsNoise()
        ? AbundanceEstimator.likelihood(endmembers, noise, constraints)
        : AbundanceEstimator.leastSquares(endmembers, noise, constraints);
  }

  /**
   * A model that takes gaps may have learnt from an image in which too few pixels are whole to
   * judge it by.
   */
  private static List<Assessment> assess(double[][] spectra, UnmixingProblem problem) {
    if (!problem.sample().hasLitPixels()) {
      return Collections.nCopies(spectra.length, Assessment.of(Verdict.NOT_ASSESSED));
    }
    // An offset that is not subtracted takes a component of its own.
    int offsets =
        Arrays.equals(problem.noise().offset(), problem.sample().noise().offset()) ? 0 : 1;
    return Identifiability.assess(
        spectra, Redundancy.among(spectra, problem.supportedRank() + offsets, problem), problem);
  }

  static UsageException refusal(Constraints constraints) {
    return new UsageException(
        "This method solves the maps in its own way, and cannot honour '%s': leave that out, or apply the method's endmembers.csv with it."
            .formatted(constraints.sumToOne() ? "sum-to-one" : "max-components"));
  }

  static List<String> warnings(Factors factors) {
    return factors.converged()
        ? List.of()
        : List.of(
            "The fit was still improving after "
                + factors.iterations()
                + " iterations: raise 'iterations' to finish it.");
  }

  /** Whether a pixel can stand for several by being scaled up. */
  private boolean isWeighted() {
    return model.has(Trait.CONIC) && !model.has(Trait.MISSING_SAMPLES);
  }
}

package nmfunmix.unmix.method;

import java.util.OptionalInt;
import nmfunmix.cube.Layout;
import nmfunmix.factor.Trait;
import nmfunmix.unmix.abundance.AbundanceEstimator;
import nmfunmix.unmix.abundance.Constraints;
import nmfunmix.unmix.endmember.EndmemberEstimate;
import nmfunmix.unmix.endmember.UnmixingProblem;
import nmfunmix.unmix.noise.NoiseModel;
import nmfunmix.unmix.sample.SamplingPlan;

/** A way to unmix: it extracts the endmembers, and owns the step that solves the abundances. */
public interface Method {
  /** This method under the settings. It refuses one that it cannot honour. */
  Method with(MethodSettings settings, Layout layout);

  boolean has(Trait trait);

  /** Whether it subtracts the detector's offset without being asked. */
  boolean subtractsOffset();

  /** Whether its abundances are weighted by the noise model. */
  boolean followsNoise();

  /** The sample that it needs, for a rank that may not be known yet. */
  SamplingPlan plan(OptionalInt rank, int bands);

  EndmemberEstimate extract(UnmixingProblem problem);

  /** Refuses constraints that its abundance step cannot honour. */
  void check(Constraints constraints);

  /** Its abundance step, for endmembers as [component][band] on the scale that it gave them. */
  AbundanceEstimator abundances(double[][] endmembers, NoiseModel noise, Constraints constraints);
}

package nmfunmix.unmix.method;

import java.util.OptionalInt;
import nmfunmix.UsageException;
import nmfunmix.cube.Layout;
import nmfunmix.factor.Stopping;
import nmfunmix.factor.Trait;
import nmfunmix.unmix.abundance.AbundanceEstimator;
import nmfunmix.unmix.abundance.Constraints;
import nmfunmix.unmix.endmember.AutoEndmembers;
import nmfunmix.unmix.endmember.EndmemberEstimate;
import nmfunmix.unmix.endmember.UnmixingProblem;
import nmfunmix.unmix.noise.NoiseModel;
import nmfunmix.unmix.sample.SamplingPlan;

/**
 * The default method. It chooses its model and its binning from the image, says how sure it is, and
 * solves the abundances by the noise model's likelihood.
 */
public record Auto(MethodSettings settings) implements Method {
  public static final Auto DEFAULT = new Auto(MethodSettings.DEFAULT);

  @Override
  public Method with(MethodSettings asked, Layout layout) {
    if (layout == Layout.SLICES) {
      throw new UsageException(
          "The method auto is for spectra: with the layout slices, choose another, such as nmf.");
    }
    if (!asked.stopping().equals(Stopping.DEFAULT)) {
      String key =
          asked.stopping().iterations() == Stopping.DEFAULT.iterations()
              ? "tolerance"
              : "iterations";
      throw new UsageException(
          "The option '"
              + key
              + "' does nothing with the method auto: leave it out, or name a method.");
    }
    return new Auto(asked);
  }

  @Override
  public boolean has(Trait trait) {
    return trait == Trait.KNOWN_SPECTRA;
  }

  @Override
  public boolean subtractsOffset() {
    return true;
  }

  @Override
  public boolean followsNoise() {
    return true;
  }

  @Override
  public SamplingPlan plan(OptionalInt rank, int bands) {
    return new SamplingPlan(0, 0, settings.pool(), settings.seed());
  }

  @Override
  public EndmemberEstimate extract(UnmixingProblem problem) {
    return new AutoEndmembers(problem, settings.seed()).estimate();
  }

  @Override
  public void check(Constraints constraints) {
    // The likelihood can be maximised under any of them.
  }

  @Override
  public AbundanceEstimator abundances(
      double[][] endmembers, NoiseModel noise, Constraints constraints) {
    return AbundanceEstimator.likelihood(endmembers, noise, constraints);
  }
}

package nmfunmix.unmix.sample;

import java.util.OptionalInt;

/**
 * How large a {@link PixelSample} is to be.
 *
 * @param even pixels spread evenly, if more are wanted than the noise estimate needs
 * @param important pixels drawn by their leverage, if more are wanted than there are sites to bin
 * @param binSide the one side of the bins; empty for several
 */
public record SamplingPlan(int even, int important, OptionalInt binSide, long seed) {
  /** No more than the sample's own readings need. */
  public static final SamplingPlan DEFAULT = new SamplingPlan(0, 0, OptionalInt.empty(), 0);
}

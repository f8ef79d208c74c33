package nmfunmix.factor.likelihood;

import java.util.Arrays;
import java.util.List;

/**
 * A simplex fitted to a cloud.
 *
 * @param levels for each facet, the level of the cloud that it was fitted to
 * @param priors for each facet, the distribution of its fraction
 * @param held how many leading vertices were not moved
 */
public record Fit(
    Cloud cloud, Simplex simplex, int[] levels, List<FractionPrior> priors, int held) {
  /** The same fit, in which endmember k is endmember {@code order[k]} of this one. */
  public Fit reordered(int[] order) {
    return new Fit(
        cloud,
        simplex.reordered(order),
        Arrays.stream(order).map(k -> levels[k]).toArray(),
        Arrays.stream(order).mapToObj(priors::get).toList(),
        held);
  }
}

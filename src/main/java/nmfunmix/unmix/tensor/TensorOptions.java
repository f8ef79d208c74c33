package nmfunmix.unmix.tensor;

import java.util.List;
import nmfunmix.Limits;
import nmfunmix.factor.Stopping;
import nmfunmix.factor.tensor.NonnegativeCp;

/**
 * How an image is factorized as a tensor.
 *
 * @param fold the lengths of the axes that the bands stand for, the slowest first: 3 and 4 for
 *     three excitations of four emission bands each; empty if the bands are one axis
 */
public record TensorOptions(
    int rank, List<Integer> fold, Space space, NonnegativeCp model, long seed, Stopping stopping) {
  /** What the picture is to the tensor. */
  public enum Space {
    /** Pixels, unless that leaves the tensor only two axes. */
    AUTO,
    /** One axis, so that a map may have any shape. */
    PIXELS,
    /** Two axes, as where each picture is an excitation–emission matrix. */
    ROWS_COLUMNS
  }

  /** Refuses a rank out of range. */
  public TensorOptions {
    Limits.requireRank(rank);
  }

  /** This many components, with the bands folded into these lengths, if any. */
  public static TensorOptions of(int rank, Integer... fold) {
    return new TensorOptions(
        rank, List.of(fold), Space.AUTO, NonnegativeCp.DEFAULT, 0, Stopping.DEFAULT);
  }
}

package nmfunmix.factor;

import java.util.List;
import nmfunmix.linalg.Tiles;

/**
 * One run of block coordinate descent, as the {@link Driver} sees it. The driver moves the blocks
 * between updates, so an update must read them afresh.
 */
public interface Descent {
  /**
   * The nonnegative factors themselves, in the order of their updates: H and Wᵀ for a matrix, one
   * per axis for a tensor.
   */
  List<Tiles> blocks();

  /** Improves one block in place, given the others as they stand. */
  void update(int block);

  /**
   * The loss, zero at best. It is asked for right after the update of the last block, so it can
   * reuse that update's products.
   */
  double loss();

  /** A loss at or below this is as good as zero. */
  default double negligible() {
    return 0;
  }

  /**
   * The share of its value that extrapolation must leave to an entry. Multiplicative updates need
   * it above zero, because they never move an entry away from zero.
   */
  default float keptShare() {
    return 0;
  }

  /** Puts a block back within any constraints beyond nonnegativity, after extrapolation. */
  default void project(int block) {}
}

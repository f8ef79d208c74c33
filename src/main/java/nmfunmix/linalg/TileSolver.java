package nmfunmix.linalg;

/** Solves X ≈ W H for H, a tile at a time, with W fixed. It holds a workspace: one per thread. */
@FunctionalInterface
public interface TileSolver {
  /**
   * Fills the first {@code count} columns of {@code h}.
   *
   * @param x bands × at most {@link Tiles#WIDTH}; not changed
   * @param h rank × at most {@link Tiles#WIDTH}; overwritten
   */
  void solve(float[][] x, int count, float[][] h);
}

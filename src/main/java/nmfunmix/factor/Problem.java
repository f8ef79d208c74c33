package nmfunmix.factor;

import nmfunmix.linalg.Tiles;
import nmfunmix.linalg.Workers;

/**
 * What to factorize.
 *
 * @param x bands × pixels, finite, perhaps with negative entries
 * @param rank the columns of W, known ones included
 * @param known the first columns of W
 * @param seed for every random choice
 * @param stopping when to stop iterating
 */
public record Problem(
    Tiles x, int rank, KnownSpectra known, long seed, Stopping stopping, Workers workers) {
  /** A blind problem with default settings, on one thread. */
  public static Problem of(Tiles x, int rank) {
    return new Problem(x, rank, KnownSpectra.NONE, 0, Stopping.DEFAULT, Workers.SERIAL);
  }

  /** The same problem on another matrix. */
  public Problem on(Tiles other) {
    return new Problem(other, rank, known, seed, stopping, workers);
  }

  /** The same problem with another rule for stopping. */
  public Problem until(Stopping other) {
    return new Problem(x, rank, known, seed, other, workers);
  }
}

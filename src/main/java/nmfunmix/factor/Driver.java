package nmfunmix.factor;

import java.util.List;
import nmfunmix.linalg.Tiles;
import nmfunmix.linalg.Workers;

/**
 * Runs any {@link Descent}: it owns stopping, acceleration, progress and cancellation.
 *
 * <p>The acceleration is heuristic extrapolation with restarts, HER (Ang, <i>Nonnegative Matrix and
 * Tensor Factorizations</i>, thesis defence, Algorithm 8). After its update, a block A moves on to
 * max(0, A + β (A − previous A)). While the loss falls β grows; when it rises, the blocks go back
 * to their plain updates and β shrinks.
 */
public final class Driver {
  private static final double FIRST_BETA = 0.7;
  private static final double BETA_GROWTH = 1.02;
  private static final double CEILING_GROWTH = 1.01;
  private static final double BETA_CUT = 1.5;

  private final Descent descent;
  private final Workers workers;
  private final List<Tiles> blocks;
  private final List<Tiles> plain;
  private double beta = FIRST_BETA;
  private double ceiling = 1;

  private Driver(Descent descent, boolean extrapolate, Workers workers) {
    this.descent = descent;
    this.workers = workers;
    blocks = descent.blocks();
    plain = extrapolate ? blocks.stream().map(Tiles::copy).toList() : List.of();
  }

  /** Iterates until the loss has stopped falling, and leaves the answer in the blocks. */
  public static Convergence run(
      Descent descent, boolean extrapolate, Stopping stopping, Workers workers) {
    return new Driver(descent, extrapolate, workers).run(stopping);
  }

  private Convergence run(Stopping stopping) {
    History history = new History();
    double previous = Double.POSITIVE_INFINITY;
    double done = 0;
    for (int iteration = 1; ; iteration++) {
      double loss = sweep(iteration > 1);
      double fall = history.add(loss);
      boolean rose = loss > previous;
      boolean converged = loss <= descent.negligible() || (fall <= stopping.tolerance() && !rose);
      if (converged || iteration >= stopping.iterations()) {
        return new Convergence(loss, iteration, converged);
      }
      extrapolate(blocks.size() - 1, iteration > 1 && !rose);
      adapt(rose);
      previous = loss;
      done = Math.max(done, fractionDone(iteration, fall, stopping));
      workers.report("Factorizing", done);
    }
  }

  /** Updates every block, and extrapolates all but the last. */
  private double sweep(boolean moving) {
    int last = blocks.size() - 1;
    for (int block = 0; block < last; block++) {
      descent.update(block);
      extrapolate(block, moving);
    }
    descent.update(last);
    return descent.loss();
  }

  private void adapt(boolean rose) {
    if (rose) {
      for (int block = 0; block < plain.size(); block++) {
        blocks.get(block).setTo(plain.get(block));
      }
      ceiling = beta;
      beta /= BETA_CUT;
    } else {
      beta = Math.min(ceiling, beta * BETA_GROWTH);
      ceiling = Math.min(1, ceiling * CEILING_GROWTH);
    }
  }

  /** Remembers the block's plain update and, if {@code moving}, carries it further. */
  private void extrapolate(int block, boolean moving) {
    if (plain.isEmpty()) {
      return;
    }
    Tiles now = blocks.get(block);
    Tiles before = plain.get(block);
    if (!moving) {
      before.setTo(now);
      return;
    }
    float step = (float) beta;
    float kept = descent.keptShare();
    workers.forEach(
        now.count(),
        t -> {
          for (int row = 0; row < now.rows(); row++) {
            advance(now.tile(t)[row], before.tile(t)[row], now.width(t), step, kept);
          }
        });
    descent.project(block);
  }

  private static void advance(float[] now, float[] before, int count, float step, float kept) {
    for (int i = 0; i < count; i++) {
      float value = now[i];
      now[i] = Math.max(kept * value, value + step * (value - before[i]));
      before[i] = value;
    }
  }

  /** The fall in the loss shrinks about geometrically, so its logarithm makes an even bar. */
  private static double fractionDone(int iteration, double fall, Stopping stopping) {
    double byFall = Math.log(fall) / Math.log(stopping.tolerance());
    double byCount = (double) iteration / stopping.iterations();
    return byFall > byCount ? Math.min(1, byFall) : byCount;
  }
}

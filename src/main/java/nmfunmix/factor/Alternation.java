package nmfunmix.factor;

import java.util.List;
import nmfunmix.linalg.Tiles;

/** A {@link Descent} that updates H and then W, on a loss with a {@link LeastSquares} term. */
public abstract class Alternation implements Descent {
  private static final int FEWEST_SWEEPS = 6;
  private static final int MOST_SWEEPS = 20;

  protected final Problem problem;
  protected final LeastSquares fit;
  protected final Tiles wt;
  protected final Tiles h;
  private double loss;

  /** A descent on the blocks {@code wt} (Wᵀ) and {@code h}, which it changes in place. */
  protected Alternation(Problem problem, LeastSquares fit, Tiles wt, Tiles h) {
    this.problem = problem;
    this.fit = fit;
    this.wt = wt;
    this.h = h;
  }

  /** Improves H. */
  protected abstract void updateH();

  /** Improves W and returns the loss. */
  protected abstract double updateW();

  /**
   * How many sweeps of HALS to spend on a block. Extrapolation needs nearly exact updates, and the
   * sweeps of the smaller block cost next to nothing beside the products.
   */
  protected final int sweeps(Tiles block) {
    long other = block == h ? wt.columns() : h.columns();
    return (int) Math.max(FEWEST_SWEEPS, Math.min(MOST_SWEEPS, 2 * other / block.columns()));
  }

  /** Hands this descent to the {@link Driver}. */
  public final Convergence run(boolean extrapolate) {
    return Driver.run(this, extrapolate, problem.stopping(), problem.workers());
  }

  @Override
  public final List<Tiles> blocks() {
    return List.of(h, wt);
  }

  @Override
  public final void update(int block) {
    if (block == 0) {
      updateH();
    } else {
      loss = updateW();
    }
  }

  @Override
  public final double loss() {
    return loss;
  }

  @Override
  public final double negligible() {
    return fit.negligible();
  }
}

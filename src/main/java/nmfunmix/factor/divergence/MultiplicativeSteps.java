package nmfunmix.factor.divergence;

import java.util.List;
import nmfunmix.factor.Descent;
import nmfunmix.linalg.Tiles;

/**
 * A descent by multiplicative updates of H and then W, on a loss with a {@link Divergence} term.
 */
public abstract class MultiplicativeSteps implements Descent {
  protected final Divergence divergence;
  protected final Tiles wt;
  protected final int held;
  private final Tiles h;
  private double loss;

  /** The first {@code held} spectra do not move. */
  protected MultiplicativeSteps(Divergence divergence, Tiles wt, Tiles h, int held) {
    this.divergence = divergence;
    this.wt = wt;
    this.h = h;
    this.held = held;
  }

  /** Updates W, and returns the whole loss as it was before the update. */
  protected abstract double updateSpectra(Divergence.Moments moments);

  @Override
  public final List<Tiles> blocks() {
    return List.of(h, wt);
  }

  @Override
  public final void update(int block) {
    if (block == 0) {
      divergence.improve(wt, h);
    } else {
      loss = updateSpectra(divergence.moments(wt, h));
    }
  }

  /** The loss just before the update of W, which can only have lowered it. It saves a pass. */
  @Override
  public final double loss() {
    return loss;
  }

  @Override
  public final double negligible() {
    return divergence.negligible();
  }

  @Override
  public final float keptShare() {
    return 0.25f;
  }
}

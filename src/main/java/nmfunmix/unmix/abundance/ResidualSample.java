package nmfunmix.unmix.abundance;

import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.PriorityQueue;
import nmfunmix.linalg.Kernels;

/**
 * Copies of a few solved pixels: some evenly spread, and those that fit worst. Threads share one,
 * and which pixels it ends up with does not depend on the order in which it sees them.
 */
final class ResidualSample {
  /** A pixel's samples and abundances, in the units of {@link WhitenedSystem}. */
  record Pixel(long number, float misfit, float[] y, float[] h) {}

  private static final int SPREAD = 1024;

  /** The worst are 0.02% of the pixels, so that a rare material fills their ranks, within these. */
  private static final int FEWEST_WORST = 8;

  private static final int MOST_WORST = 48;

  /** Of two pixels that fit alike, the later counts as the better. */
  private static final Comparator<Pixel> BEST_FIRST =
      Comparator.comparingDouble(Pixel::misfit).thenComparingLong(pixel -> -pixel.number);

  private final long stride;
  private final int worstCount;
  private final List<Pixel> spread = new ArrayList<>();
  private final PriorityQueue<Pixel> worst = new PriorityQueue<>(BEST_FIRST);

  /** What a pixel must be worse than to be kept. At first, one that was not solved. */
  private volatile Pixel toBeat = new Pixel(-1, 0, new float[0], new float[0]);

  ResidualSample(long pixels) {
    stride = (pixels / SPREAD) | 1;
    worstCount = (int) Math.max(FEWEST_WORST, Math.min(MOST_WORST, pixels / 5000));
  }

  void see(long first, int count, float[][] y, TileFit fit) {
    for (long i = Math.floorMod(-first, stride); i < count; i += stride) {
      if (fit.usable[(int) i] > 0) {
        keep(copy(first, (int) i, y, fit));
      }
    }
    float[] misfit = fit.misfit.values;
    Pixel bar = toBeat;
    for (int i = 0; i < count; i++) {
      if (misfit[i] >= bar.misfit && (misfit[i] > bar.misfit || first + i < bar.number)) {
        offer(copy(first, i, y, fit));
        bar = toBeat;
      }
    }
  }

  private synchronized void keep(Pixel pixel) {
    spread.add(pixel);
  }

  private synchronized void offer(Pixel pixel) {
    worst.add(pixel);
    if (worst.size() > worstCount) {
      worst.remove();
      toBeat = worst.element();
    }
  }

  private static Pixel copy(long first, int i, float[][] y, TileFit fit) {
    return new Pixel(
        first + i, fit.misfit.values[i], Kernels.column(y, i), Kernels.column(fit.h, i));
  }

  synchronized List<Pixel> spread() {
    return spread.stream().sorted(BEST_FIRST).toList();
  }

  synchronized List<Pixel> worst() {
    return worst.stream().sorted(BEST_FIRST).toList();
  }
}

package nmfunmix.unmix.abundance;

import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.PriorityQueue;

/** Copies of a few solved pixels: some evenly spread, and those that fit worst. */
final class Witnesses {
  /** A pixel's samples and abundances, in the units of {@link Mixing}. */
  record Pixel(long number, float misfit, float[] y, float[] h) {}

  private static final int SPREAD = 1024;

  /** The worst are 0.02% of the pixels, so that a rare material fills their ranks, within these. */
  private static final int FEWEST_WORST = 8;

  private static final int MOST_WORST = 48;

  private static final Comparator<Pixel> BEST_FIRST =
      Comparator.comparingDouble(Pixel::misfit).thenComparingLong(Pixel::number);

  private final long stride;
  private final int worstCount;
  private final List<Pixel> spread = new ArrayList<>();
  private final PriorityQueue<Pixel> worst = new PriorityQueue<>(BEST_FIRST);
  private float toBeat;

  Witnesses(long pixels) {
    stride = pixels / SPREAD | 1;
    worstCount = (int) Math.max(FEWEST_WORST, Math.min(MOST_WORST, pixels / 5000));
  }

  void see(long first, int count, float[][] y, TileFit fit) {
    for (long i = Math.floorMod(-first, stride); i < count; i += stride) {
      if (fit.usable[(int) i] > 0) {
        spread.add(copy(first, (int) i, y, fit));
      }
    }
    float[] misfit = fit.misfit.values;
    for (int i = 0; i < count; i++) {
      if (misfit[i] > toBeat) {
        offer(copy(first, i, y, fit));
      }
    }
  }

  void add(Witnesses other) {
    spread.addAll(other.spread);
    other.worst.forEach(this::offer);
  }

  private void offer(Pixel pixel) {
    worst.add(pixel);
    if (worst.size() > worstCount) {
      toBeat = worst.remove().misfit();
    }
  }

  private static Pixel copy(long first, int i, float[][] y, TileFit fit) {
    return new Pixel(first + i, fit.misfit.values[i], Lanes.column(y, i), Lanes.column(fit.h, i));
  }

  List<Pixel> spread() {
    return spread;
  }

  List<Pixel> worst() {
    return worst.stream().sorted(BEST_FIRST).toList();
  }
}

package nmfunmix.linalg;

import java.util.Arrays;

/**
 * Minimises ½ dᵀG d − gᵀd over h + d ≥ 0 for a whole tile, by block principal pivoting. A trial
 * pins some variables at zero, solves for the rest, and moves to the other side each that is
 * negative or would grow. All pixels make their trials together; the few that are still unsettled
 * are finished one by one.
 */
public final class BlockPivoting {
  private static final int TRIALS = 8;

  /** A trial for the tile costs as much as finishing about one pixel in this many. */
  private static final int BREAK_EVEN = 16;

  private final int rank;
  private final GramNnls exact;
  private final double[] pixelGram;
  private final double[] pixelRight;
  private final double[] pixelH;
  private final float[][] free;
  private final float[][] springs;
  private final float[][] move;
  private final float[] verdict = new float[Tiles.WIDTH];
  private final float[] unsettled = new float[Tiles.WIDTH];

  public BlockPivoting(int rank) {
    this.rank = rank;
    exact = new GramNnls(rank);
    pixelGram = new double[rank * rank];
    pixelRight = new double[rank];
    pixelH = new double[rank];
    free = Tiles.workspace(rank);
    springs = Tiles.workspace(rank);
    move = Tiles.workspace(rank);
  }

  /** Moves h to the minimum. */
  public void step(TileMatrix gram, float[][] gradient, int count, float[][] h) {
    for (int k = 0; k < rank; k++) {
      guess(gram.entry(k, k), gradient[k], h[k], count, free[k]);
      Kernels.step(free[k], count);
    }
    int trials = 0;
    do {
      solve(gram, gradient, count, h);
      review(gram, gradient, count, h);
    } while (++trials < TRIALS && unsettledPixels(count) * BREAK_EVEN > count);
    for (int i = 0; i < count; i++) {
      if (unsettled[i] != 0) {
        gram.load(i, gradient, h, pixelGram, pixelRight, pixelH);
        exact.solve(pixelGram, pixelRight, pixelH);
        for (int k = 0; k < rank; k++) {
          h[k][i] = (float) pixelH[k];
          move[k][i] = 0;
          free[k][i] = 1;
        }
      }
    }
    for (int k = 0; k < rank; k++) {
      advance(move[k], free[k], count, h[k]);
    }
  }

  /** Positive where the variable would be, if it alone moved. */
  private static void guess(float[] diagonal, float[] gradient, float[] h, int count, float[] out) {
    for (int i = 0; i < count; i++) {
      out[i] = diagonal[i] * h[i] + gradient[i];
    }
  }

  private void solve(TileMatrix gram, float[][] gradient, int count, float[][] h) {
    for (int k = 0; k < rank; k++) {
      gram.spring(k, free[k], count, springs[k]);
      System.arraycopy(gradient[k], 0, move[k], 0, count);
      Kernels.subtractProducts(springs, h, k, k + 1, count, move[k]);
    }
    gram.factor(springs, count);
    gram.solve(move, count);
  }

  private void review(TileMatrix gram, float[][] gradient, int count, float[][] h) {
    Arrays.fill(unsettled, 0, count, 0);
    for (int k = 0; k < rank; k++) {
      System.arraycopy(gradient[k], 0, verdict, 0, count);
      gram.subtractRow(k, move, count, verdict);
      choose(free[k], h[k], move[k], count, verdict);
      Kernels.step(verdict, count);
      change(verdict, count, free[k], unsettled);
    }
  }

  /** Keeps the slope of a pinned variable, and puts in the new value of a free one. */
  private static void choose(float[] free, float[] h, float[] move, int count, float[] slope) {
    for (int i = 0; i < count; i++) {
      slope[i] = free[i] * (h[i] + move[i]) + (1 - free[i]) * slope[i];
    }
  }

  private static void change(float[] verdict, int count, float[] free, float[] unsettled) {
    for (int i = 0; i < count; i++) {
      unsettled[i] += Math.abs(verdict[i] - free[i]);
    }
    System.arraycopy(verdict, 0, free, 0, count);
  }

  private int unsettledPixels(int count) {
    System.arraycopy(unsettled, 0, verdict, 0, count);
    Kernels.step(verdict, count);
    return (int) Kernels.sum(verdict, count);
  }

  private static void advance(float[] move, float[] free, int count, float[] h) {
    for (int i = 0; i < count; i++) {
      h[i] = Math.abs(free[i] * (h[i] + move[i]));
    }
  }
}

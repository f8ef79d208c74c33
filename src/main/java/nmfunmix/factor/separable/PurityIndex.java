package nmfunmix.factor.separable;

import java.util.Arrays;
import java.util.Random;
import java.util.SortedMap;
import java.util.TreeMap;
import nmfunmix.linalg.Kernels;
import nmfunmix.linalg.Matrices;
import nmfunmix.linalg.Subspace;
import nmfunmix.linalg.Tiles;
import org.ejml.data.DMatrixRMaj;
import org.ejml.dense.row.RandomMatrices_DDRM;

/**
 * The pixel purity index: how often each pixel is the extreme one along a random direction (Gillis,
 * <i>Nonnegative Matrix Factorization</i>, section 7.5.1). Tiles may be added in any order and from
 * any thread; the counts are the same.
 */
public final class PurityIndex {
  /** Enough for a vertex with a hundredth of the directions to be counted about twenty times. */
  public static final int DEFAULT_SKEWERS = 1000;

  private final float[][] toSignal;
  private final float[][] skewers;
  private final Extremes all;

  /** For each end of each skewer, the pixel that reaches furthest; of equal ones, the first. */
  private record Extremes(float[] reach, long[] pixel) {
    static Extremes none(int ends) {
      Extremes none = new Extremes(new float[ends], new long[ends]);
      Arrays.fill(none.reach, Float.NEGATIVE_INFINITY);
      Arrays.fill(none.pixel, -1);
      return none;
    }

    void offer(int end, float value, long candidate) {
      if (value > reach[end] || (value == reach[end] && candidate < pixel[end])) {
        reach[end] = value;
        pixel[end] = candidate;
      }
    }
  }

  /**
   * An index that has seen no pixels.
   *
   * @param signal the directions are drawn within it, since elsewhere they would find only noise
   * @param skewers how many directions; both ends of each count
   */
  public PurityIndex(Subspace signal, int skewers, long seed) {
    toSignal = Matrices.floats(Matrices.transpose(signal.basis()));
    DMatrixRMaj directions =
        RandomMatrices_DDRM.rectangleGaussian(skewers, toSignal.length, 0, 1, new Random(seed));
    this.skewers = Matrices.floats(directions);
    all = Extremes.none(2 * skewers);
  }

  /** Takes in pixels {@code first} to {@code first + count − 1}. Those with a NaN never count. */
  public void add(float[][] tile, int count, long first) {
    float[][] y = new float[toSignal.length][Tiles.WIDTH];
    Kernels.multiply(toSignal, tile, count, y);
    float[] along = new float[Tiles.WIDTH];
    Extremes own = Extremes.none(2 * skewers.length);
    for (int s = 0; s < skewers.length; s++) {
      Arrays.fill(along, 0);
      Kernels.addCombination(skewers[s], y, count, along);
      for (int i = 0; i < count; i++) {
        own.offer(2 * s, along[i], first + i);
        own.offer(2 * s + 1, -along[i], first + i);
      }
    }
    merge(own);
  }

  /** The count of each pixel whose count is not zero. */
  public synchronized SortedMap<Long, Integer> counts() {
    SortedMap<Long, Integer> counts = new TreeMap<>();
    for (long pixel : all.pixel) {
      if (pixel >= 0) {
        counts.merge(pixel, 1, Integer::sum);
      }
    }
    return counts;
  }

  private synchronized void merge(Extremes own) {
    for (int end = 0; end < own.reach.length; end++) {
      all.offer(end, own.reach[end], own.pixel[end]);
    }
  }
}

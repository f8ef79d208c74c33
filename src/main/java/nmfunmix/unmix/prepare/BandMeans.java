package nmfunmix.unmix.prepare;

import java.util.List;
import java.util.function.LongPredicate;
import nmfunmix.cube.Cube;
import nmfunmix.cube.Pass;
import nmfunmix.linalg.Workers;

/**
 * Per band, the sum and the number of the finite samples in some pixels.
 *
 * @param sums by band
 * @param counts by band
 */
public record BandMeans(double[] sums, long[] counts) {
  /** Sums the chosen pixels in one pass. */
  public static BandMeans of(Cube cube, LongPredicate chosen, Workers workers) {
    int bands = cube.bands().count();
    List<Adder> parts =
        Pass.over(
            cube,
            workers,
            "Measuring",
            () -> new Adder(chosen, new double[bands], new long[bands]));
    BandMeans total = new BandMeans(new double[bands], new long[bands]);
    for (Adder part : parts) {
      for (int band = 0; band < bands; band++) {
        total.sums[band] += part.sums[band];
        total.counts[band] += part.counts[band];
      }
    }
    return total;
  }

  /** The mean spectrum; NaN in a band without a sample. */
  public double[] means() {
    double[] means = new double[sums.length];
    for (int band = 0; band < means.length; band++) {
      means[band] = sums[band] / counts[band];
    }
    return means;
  }

  private record Adder(LongPredicate chosen, double[] sums, long[] counts) implements Pass.Visitor {
    @Override
    public void visit(long first, int count, float[][] tile) {
      int[] inside = new int[count];
      int found = 0;
      for (int i = 0; i < count; i++) {
        if (chosen.test(first + i)) {
          inside[found++] = i;
        }
      }
      for (int band = 0; band < sums.length; band++) {
        double sum = 0;
        int finite = 0;
        for (int i = 0; i < found; i++) {
          float value = tile[band][inside[i]];
          if (Float.isFinite(value)) {
            sum += value;
            finite++;
          }
        }
        sums[band] += sum;
        counts[band] += finite;
      }
    }
  }
}

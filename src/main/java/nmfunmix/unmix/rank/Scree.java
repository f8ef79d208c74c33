package nmfunmix.unmix.rank;

import java.util.Arrays;
import java.util.List;
import nmfunmix.linalg.Products;
import nmfunmix.linalg.Subspace;
import nmfunmix.linalg.Tiles;
import nmfunmix.linalg.Workers;
import nmfunmix.unmix.noise.NoiseModel;
import nmfunmix.unmix.pool.Box;

/**
 * The eigenvalues of a whitened sample, set against what noise alone would give.
 *
 * <p>Among n independent boxes, noise of variance σ² in p directions has no eigenvalue above σ² (1
 * + √(p / n))², the Marchenko–Pastur edge. Eigenvalues are tested in turn, each with σ² taken from
 * those after it, so that a noise model that is off by a factor does no harm.
 *
 * @param strengths the leading eigenvalues, descending, in units of σ²
 * @param count how many of them stand above the noise; at least 1
 * @param floor the greatest strength that noise alone would have
 */
public record Scree(double[] strengths, int count, double floor) {
  /** Allows for a noise model that is wrong in some bands, as it is for real detectors. */
  private static final double MARGIN = 1.25;

  /**
   * After a fall by the factor {@link #FALL} the signal has most likely ended, and the next
   * eigenvalue is the noise's largest. It stands out where a few pixels hold a band's photons.
   */
  private static final double MARGIN_AFTER_FALL = 1.65;

  private static final double FALL = 10;

  /** Fewer directions than this may all be signal, and then only the model tells the noise. */
  private static final int ENOUGH_SPARE = 6;

  /** Below this share of the strongest, an eigenvalue is the rounding of floats. */
  private static final double ROUNDING = 1e-11;

  /** Where the last eigenvalue above the noise is this many times the floor, the signal ends. */
  static final double CLIFF = 6;

  /**
   * The first {@code candidates} eigenvalues of the boxes, which have one size.
   *
   * @param width of the image
   */
  public static Scree of(
      List<Box> boxes, int width, NoiseModel noise, int candidates, Workers workers) {
    UnitNoise unit = UnitNoise.of(boxes, noise);
    Tiles x = unit.columns();
    // A second pass in the first one's basis frees weak eigenvalues from the strong ones' rounding.
    Subspace first = Subspace.leading(x, Math.min(candidates, x.columns()), workers);
    Tiles y = first.project(x, workers);
    double[] values = Subspace.ofGram(Products.gram(y, workers), y.rows()).energies();
    double rest = Products.squaredError(x, first.basis(), y, workers) + unit.missing();
    double independent = boxes.stream().mapToLong(box -> cell(box, width)).distinct().count();
    for (int count = 1; ; count++) {
      double level = level(values, count + 1, rest, x);
      double edge = Math.pow(1 + Math.sqrt((x.rows() - count) / independent), 2);
      boolean fell = count < values.length && values[count - 1] > FALL * values[count];
      double floor =
          Math.max((fell ? MARGIN_AFTER_FALL : MARGIN) * edge * level, ROUNDING * values[0]);
      if (count == values.length || values[count] <= floor) {
        double[] strengths = Arrays.stream(values).map(v -> v / level).toArray();
        return new Scree(strengths, count, floor / level);
      }
    }
  }

  /** How far eigenvalue k, counted from 0, is above the noise's variance; 0 past the last. */
  public double excess(int k) {
    return k < strengths.length ? Math.max(0, strengths[k] - 1) : 0;
  }

  /**
   * Whether the eigenvalues drop sharply to the noise, as those of a mixture of a few fixed spectra
   * do. Those of varying materials fade into it.
   */
  public boolean endsInCliff() {
    return count < strengths.length && strengths[count - 1] > CLIFF * floor;
  }

  /** Boxes in the same cell of a grid of their own size share most of their noise. */
  private static long cell(Box box, int width) {
    return box.pixel() / width / box.side() * width + box.pixel() % width / box.side();
  }

  /** The mean of the eigenvalues from {@code first} on; {@code rest} sums those past the values. */
  private static double level(double[] values, int first, double rest, Tiles x) {
    int spare = Math.min(x.rows(), x.columns()) - first;
    if (spare <= 0) {
      return 1;
    }
    double sum = rest + Arrays.stream(values).skip(first).sum();
    double mean = Math.max(sum / (x.rows() - first), 0.01 * ROUNDING * values[0]);
    return spare >= ENOUGH_SPARE ? mean : Math.min(1, mean);
  }
}

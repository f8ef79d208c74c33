package nmfunmix.unmix;

import java.math.BigDecimal;
import java.math.MathContext;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import nmfunmix.linalg.GramNnls;
import nmfunmix.linalg.Matrices;
import nmfunmix.linalg.Nnls;
import nmfunmix.linalg.Products;
import nmfunmix.linalg.Tiles;
import nmfunmix.linalg.Vectors;
import nmfunmix.linalg.Workers;
import nmfunmix.unmix.prepare.BandSubset;
import nmfunmix.unmix.prepare.PreparedImage;
import nmfunmix.unmix.sample.PixelSample;
import org.ejml.data.DMatrixRMaj;

/**
 * Puts endmembers into the image's units, as fractions need: finds the brightness sₖ of a pure
 * pixel of each, so that Σ hₖ / sₖ is as near to 1 as it can be over a sample of the pixels.
 */
final class Brightness {

  /** A pure pixel is at most this many times as bright as the most that any pixel has of it. */
  private static final double REACH = 4;

  /** Given spectra within this factor of a power of ten of the image are in those very units. */
  private static final double NEAR = 2;

  private Brightness() {}

  /**
   * The solution with each component's brightness.
   *
   * @param sizes the sums of the spectra as the user gave them, whose ratios are kept; or empty
   */
  static Solution fitted(
      Solution solution, PreparedImage image, PixelSample sample, double[] sizes, Workers workers) {
    BandSubset subset = image.subset();
    Tiles x = sample.even().less(subset.pick(solution.noise().offset()));
    DMatrixRMaj w = Matrices.ofColumns(subset.pick(solution.endmembers().values()));
    Tiles h = Nnls.solve(x, w, workers);
    double[] totals = new double[h.rows()];
    double[] greatest = new double[h.rows()];
    for (int k = 0; k < h.rows(); k++) {
      for (float amount : h.row(k)) {
        totals[k] += amount;
        greatest[k] = Math.max(greatest[k], amount);
      }
    }
    String explanation = solution.explanation();
    double[] brightness;
    if (Arrays.stream(sizes).allMatch(size -> Math.abs(size - 1) < 1e-3)) {
      brightness = free(Products.gram(h, workers), totals, greatest);
    } else {
      double factor = commonFactor(totals, sizes, h.columns());
      brightness = Vectors.scaled(sizes, factor);
      explanation +=
          " They were multiplied by "
              + new BigDecimal(factor, new MathContext(4)).stripTrailingZeros().toPlainString()
              + " to reach the image's units.";
    }
    List<Endmember> components = new ArrayList<>();
    for (int k = 0; k < brightness.length; k++) {
      components.add(solution.components().get(k).withBrightness(brightness[k]));
    }
    return new Solution(
        solution.bands(),
        components,
        solution.noise(),
        solution.method(),
        explanation,
        solution.warnings(),
        solution.byproducts());
  }

  private static double[] free(DMatrixRMaj gram, double[] totals, double[] greatest) {
    double[] inverse = new double[totals.length];
    new GramNnls(totals.length).solve(gram.data, totals, inverse);
    double overall = Arrays.stream(greatest).filter(most -> most > 0).max().orElse(1);
    double[] brightness = new double[totals.length];
    for (int k = 0; k < brightness.length; k++) {
      // A component that is all but absent has no scale of its own; any pure one is not that dark.
      brightness[k] = Math.max(overall / 50, Math.min(1 / inverse[k], REACH * greatest[k]));
    }
    return brightness;
  }

  private static double commonFactor(double[] totals, double[] sizes, int pixels) {
    double mean = 0;
    for (int k = 0; k < totals.length; k++) {
      mean += totals[k] / sizes[k] / pixels;
    }
    if (!(mean > 0)) {
      return 1;
    }
    double decade = Math.pow(10, (double) Math.round(Math.log10(mean)));
    return Math.max(mean / decade, decade / mean) < NEAR ? decade : mean;
  }
}

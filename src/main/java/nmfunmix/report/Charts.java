package nmfunmix.report;

import ij.gui.Plot;
import java.util.Arrays;
import java.util.DoubleSummaryStatistics;
import java.util.List;
import java.util.Locale;
import java.util.stream.IntStream;
import nmfunmix.cube.Bands;
import nmfunmix.cube.Spectra;
import nmfunmix.io.image.Palette;

/**
 * The plots, for ImageJ's windows and for {@link Png#png(Plot)}. They need no display. Component k
 * has the colour {@link Palette#colour(int)} in all of them.
 */
public final class Charts {
  private Charts() {}

  public static Plot spectra(String title, Spectra spectra) {
    return spectra(title, spectra, new double[spectra.count()][0]);
  }

  /**
   * Spectra over their band positions, with gaps at bad bands.
   *
   * @param uncertainty [spectrum][band], the half-width to shade; empty for a spectrum without one
   */
  public static Plot spectra(String title, Spectra spectra, double[][] uncertainty) {
    Bands bands = spectra.bands();
    Sheet sheet = new Sheet(title, bands.unit().axisLabel(), valueLabel(spectra));
    double[][] shown =
        Arrays.stream(spectra.values()).map(y -> withGaps(y, bands)).toArray(double[][]::new);
    for (int k = 0; k < shown.length; k++) {
      if (uncertainty[k].length > 0) {
        sheet.shade(Palette.colour(k), bands.positions(), shown[k], uncertainty[k]);
      }
    }
    return draw(sheet, bands.positions(), spectra.names(), shown);
  }

  /** Any named curves, [curve][point], over one axis. */
  public static Plot curves(
      String title, String xLabel, String yLabel, double[] x, List<String> names, double[][] y) {
    return draw(new Sheet(title, xLabel, yLabel), x, names, y);
  }

  /**
   * The strength of each further component against what noise alone would give, on a log scale.
   *
   * @param evidence for component 1, 2 and so on
   * @param floor as long as the evidence
   * @param rank the components up to this one are marked as kept
   */
  public static Plot rank(
      String title, String yLabel, double[] evidence, double[] floor, int rank) {
    Sheet sheet = new Sheet(title, "Component", yLabel);
    double[] x = IntStream.rangeClosed(1, evidence.length).asDoubleStream().toArray();
    DoubleSummaryStatistics range = Sheet.range(List.of(evidence, floor));
    double top = range.getMax() > 0 ? range.getMax() : 1;
    // What is left of a noiseless image is rounding, and may be zero.
    double bottom = Math.max(range.getMin(), 1e-12 * top);
    double[] y = Arrays.stream(evidence).map(value -> Math.max(value, bottom)).toArray();
    int kept = Math.min(rank, y.length);
    sheet.add("", Palette.pale(Sheet.FAINT, 0.6), "line", 1, x, y);
    sheet.add(
        "Kept: " + rank,
        Palette.colour(0),
        "circle",
        3,
        Arrays.copyOf(x, kept),
        Arrays.copyOf(y, kept));
    if (kept < y.length) {
      sheet.add(
          "Left out",
          Sheet.FAINT,
          "circle",
          2,
          Arrays.copyOfRange(x, kept, x.length),
          Arrays.copyOfRange(y, kept, y.length));
    }
    double[] level = Arrays.stream(floor).map(value -> Math.max(value, bottom)).toArray();
    sheet.add("Noise floor", Palette.colour(5), "line", 2, x, level);
    sheet.plot.setAxisYLog(true);
    sheet.wholeTicks(x);
    sheet.plot.setLimits(0.5, x.length + 0.5, bottom / 2, top * 2);
    return sheet.withLegend(Plot.TOP_RIGHT);
  }

  /**
   * One pixel's samples, the fit, and each component's part and share of the fitted signal.
   *
   * @param offset the detector's, per band, which is taken off the samples
   * @param amounts the pixel's abundances, so that the fit is Σ amount × spectrum
   */
  public static Plot pixel(
      String title, Spectra endmembers, double[] samples, double[] offset, double[] amounts) {
    Bands bands = endmembers.bands();
    double[] fit = new double[bands.count()];
    double[][] parts = new double[amounts.length][fit.length];
    for (int k = 0; k < amounts.length; k++) {
      for (int band = 0; band < fit.length; band++) {
        parts[k][band] = amounts[k] * endmembers.values()[k][band];
        fit[band] += parts[k][band];
      }
    }
    double[] signal = new double[fit.length];
    Arrays.setAll(signal, band -> samples[band] - offset[band]);
    Sheet sheet = new Sheet(title, bands.unit().axisLabel(), "Intensity above the offset");
    sheet.curve("Fit", Sheet.FAINT, bands.positions(), withGaps(fit, bands));
    double total = Arrays.stream(fit).sum();
    for (int k = 0; k < amounts.length; k++) {
      double share = total > 0 ? 100 * Arrays.stream(parts[k]).sum() / total : 0;
      String label = String.format(Locale.ROOT, "%.0f%% %s", share, endmembers.names().get(k));
      sheet.curve(label, Palette.colour(k), bands.positions(), withGaps(parts[k], bands));
    }
    sheet.add("Measured", Sheet.INK, "circle", 1.5f, bands.positions(), withGaps(signal, bands));
    return sheet.finish();
  }

  /**
   * Pixels inside the endmembers' simplex, seen as a regular polygon. A pixel lies at the mean of
   * the corners weighted by its abundances, so negative ones put it outside.
   *
   * @param abundances [component][pixel], of a sample of up to some thousands of pixels
   */
  public static Plot simplex(String title, List<String> names, float[][] abundances) {
    return new SimplexChart(title, names).with(abundances);
  }

  /**
   * A tree, with its root on the left. The k-th leaf in the arrays has component k's colour.
   *
   * @param parents for each node, the index of its parent, or -1 for the root
   */
  public static Plot tree(String title, int[] parents, List<String> labels) {
    return new TreeChart(title, parents, labels).plot();
  }

  private static Plot draw(Sheet sheet, double[] x, List<String> names, double[][] y) {
    for (int k = 0; k < y.length; k++) {
      sheet.curve(names.get(k), Palette.colour(k), x, y[k]);
    }
    return sheet.finish();
  }

  private static double[] withGaps(double[] values, Bands bands) {
    double[] shown = values.clone();
    bands.bad().forEach(band -> shown[band] = Double.NaN);
    return shown;
  }

  private static String valueLabel(Spectra spectra) {
    boolean shares =
        Arrays.stream(spectra.values()).allMatch(y -> Math.abs(Arrays.stream(y).sum() - 1) < 1e-4);
    return shares ? "Share of the signal" : "Intensity";
  }
}

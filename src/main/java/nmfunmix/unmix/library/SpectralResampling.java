package nmfunmix.unmix.library;

import java.util.Arrays;
import java.util.Locale;
import java.util.stream.IntStream;
import nmfunmix.UnmixException;
import nmfunmix.cube.BandUnit;
import nmfunmix.cube.Bands;
import nmfunmix.cube.Spectra;

/**
 * Puts spectra on an image's bands.
 *
 * <p>Each band gets the mean of the spectrum over the band's width, which reaches halfway to its
 * neighbours. A band narrower than the spectrum's own steps is widened to one step, which makes the
 * mean a linear interpolation. Converting units moves the positions and leaves the values alone.
 */
public final class SpectralResampling {
  /** A spectrum that ends below this share of its peak has died away, and is 0 from there on. */
  private static final double DIED_AWAY = 0.05;

  /** Positions agree to this relative error: labels and tables round them to five digits or so. */
  private static final double SAME_POSITION = 2e-5;

  private final BandCells source;
  private final BandCells target;
  private final double[] from;
  private final double[] to;

  private SpectralResampling(double[] from, double[] to) {
    this.from = from;
    this.to = to;
    source = new BandCells(from);
    target = new BandCells(to);
  }

  /**
   * The spectra on these bands. Where either side has no positions, the bands must be as many and
   * are taken in order. A bad band that a spectrum does not cover gets 0.
   *
   * @throws UnmixException if the bands cannot be matched, or a spectrum does not cover them
   */
  public static Spectra onto(Spectra spectra, Bands bands) {
    double[][] values = whereCovered(spectra, bands);
    for (int k = 0; k < values.length; k++) {
      double[] spectrum = values[k];
      bands.bad().stream().filter(b -> Double.isNaN(spectrum[b])).forEach(b -> spectrum[b] = 0);
      int[] uncovered =
          IntStream.range(0, spectrum.length).filter(b -> Double.isNaN(spectrum[b])).toArray();
      if (uncovered.length > 0) {
        throw new UnmixException(
            String.format(
                Locale.ROOT,
                "The spectrum \"%s\" (%s) has no values for %d of the image's %d bands (%s), from"
                    + " band %d on: exclude those bands, or give a spectrum that covers them.",
                spectra.names().get(k),
                range(spectra.bands()),
                uncovered.length,
                bands.count(),
                range(bands),
                uncovered[0] + 1));
      }
    }
    return new Spectra(bands, spectra.names(), values);
  }

  /** The values on these bands, [spectrum][band], with NaN where a spectrum has none. */
  static double[][] whereCovered(Spectra spectra, Bands bands) {
    Bands own = spectra.bands();
    boolean placed = own.unit() != BandUnit.BAND && bands.unit() != BandUnit.BAND;
    if (!placed && own.count() != bands.count()) {
      throw new UnmixException(
          String.format(
              Locale.ROOT,
              "The spectra have %d bands and the image has %d: give the wavelengths of the %s, so"
                  + " that they can be matched.",
              own.count(),
              bands.count(),
              own.unit() == BandUnit.BAND ? "spectra" : "image"));
    }
    double[] from = placed ? convert(own, bands.unit()) : bands.positions();
    SpectralResampling resampling = new SpectralResampling(from, bands.positions());
    return Arrays.stream(spectra.values())
        .map(double[]::clone)
        .map(
            values -> {
              own.bad().forEach(band -> values[band] = Double.NaN);
              return resampling.apply(values);
            })
        .toArray(double[][]::new);
  }

  private double[] apply(double[] values) {
    double[] cells = inCells(values);
    double[] result = values;
    if (!sameBands()) {
      result = Arrays.stream(to).map(position -> mean(cells, position)).toArray();
    }
    int[] known = IntStream.range(0, cells.length).filter(i -> !Double.isNaN(cells[i])).toArray();
    if (known.length == 0 || Arrays.stream(result).allMatch(Double::isNaN)) {
      return result;
    }
    double faint = DIED_AWAY * Arrays.stream(known).mapToDouble(i -> cells[i]).max().orElseThrow();
    int first = known[0];
    int last = known[known.length - 1];
    for (int band = 0; band < to.length; band++) {
      boolean inTail =
          (to[band] < source.centres[first] && cells[first] <= faint)
              || (to[band] > source.centres[last] && cells[last] <= faint);
      if (inTail && Double.isNaN(result[band])) {
        result[band] = 0;
      }
    }
    return result;
  }

  private boolean sameBands() {
    return from.length == to.length
        && IntStream.range(0, to.length)
            .allMatch(b -> Math.abs(from[b] - to[b]) <= SAME_POSITION * Math.abs(to[b]));
  }

  /** The values in ascending order of position, with those at one position averaged. */
  private double[] inCells(double[] values) {
    double[] sums = new double[source.centres.length];
    int[] counts = new int[sums.length];
    for (int i = 0; i < values.length; i++) {
      if (!Double.isNaN(values[i])) {
        int cell = source.floor(from[i]);
        sums[cell] += values[i];
        counts[cell]++;
      }
    }
    Arrays.setAll(sums, cell -> sums[cell] / counts[cell]);
    return sums;
  }

  /** The mean over the band at this position; NaN if the values cover less than half of it. */
  private double mean(double[] cells, double position) {
    int band = target.floor(position);
    int near = source.floor(position);
    double step = source.upper[near] - source.lower[near];
    boolean narrow = target.upper[band] - target.lower[band] < step;
    double lower = narrow ? position - step / 2 : target.lower[band];
    double upper = narrow ? position + step / 2 : target.upper[band];
    double sum = 0;
    double covered = 0;
    for (int i = source.floor(lower); i < cells.length && source.lower[i] < upper; i++) {
      double overlap = Math.min(upper, source.upper[i]) - Math.max(lower, source.lower[i]);
      if (overlap > 0 && !Double.isNaN(cells[i])) {
        sum += overlap * cells[i];
        covered += overlap;
      }
    }
    return covered >= 0.499 * (upper - lower) ? sum / covered : Double.NaN;
  }

  private static double[] convert(Bands bands, BandUnit unit) {
    if (bands.unit() == unit) {
      return bands.positions();
    }
    if (Arrays.stream(bands.positions()).anyMatch(position -> position <= 0)) {
      throw new UnmixException(
          "The spectra's positions ("
              + range(bands)
              + ") are not all above 0, so they cannot be turned into "
              + unit.symbol()
              + ": give them in the image's unit.");
    }
    return Arrays.stream(bands.positions())
        .map(position -> unit.fromNanometres(bands.unit().toNanometres(position)))
        .toArray();
  }

  /** The extent of the bands, for a message. */
  static String range(Bands bands) {
    if (bands.unit() == BandUnit.BAND) {
      return "numbered";
    }
    return String.format(
        Locale.ROOT,
        "%.5g to %.5g %s",
        Arrays.stream(bands.positions()).min().orElseThrow(),
        Arrays.stream(bands.positions()).max().orElseThrow(),
        bands.unit().symbol());
  }
}

package nmfunmix.cube;

import java.util.Arrays;
import java.util.Set;
import java.util.stream.IntStream;
import nmfunmix.linalg.Vectors;

/**
 * The spectral axis.
 *
 * @param positions the centre of each band, in input order
 * @param bad the indices, from 0, of bands that the file marks as unusable
 */
public record Bands(double[] positions, BandUnit unit, Set<Integer> bad) {
  /** Light below this wavelength, in nm, is absorbed by air. */
  static final double SHORTEST_WAVELENGTH = 180;

  /** The end of the short-wave infrared, in nm. Spectra beyond it are ordered by wavenumber. */
  private static final double LONGEST_WAVELENGTH = 2600;

  /** Bands of unknown position, numbered from 1. */
  public static Bands numbered(int count) {
    return of(IntStream.rangeClosed(1, count).asDoubleStream().toArray(), BandUnit.BAND);
  }

  /** Bands that are all usable. */
  public static Bands of(double[] positions, BandUnit unit) {
    return new Bands(positions, unit, Set.of());
  }

  /**
   * Whether these are the same bands. An instrument's positions drift from day to day, so each may
   * be off by a quarter of the mean step.
   */
  public boolean sameAs(Bands other) {
    int last = count() - 1;
    double slack = Math.abs(positions[last] - positions[0]) / Math.max(1, last) / 4;
    return unit == other.unit
        && count() == other.count()
        && IntStream.rangeClosed(0, last)
            .allMatch(b -> Math.abs(positions[b] - other.positions[b]) <= slack);
  }

  public int count() {
    return positions.length;
  }

  /**
   * Whether the positions are the wavelengths of light, in any unit. A Raman shift or an X-ray
   * energy is not.
   */
  public boolean areWavelengths() {
    return unit != BandUnit.BAND
        && Arrays.stream(positions)
            .map(unit::toNanometres)
            .allMatch(nm -> nm >= SHORTEST_WAVELENGTH && nm <= LONGEST_WAVELENGTH);
  }

  /** For each band, a number that grows with its wavelength, or else with its position. */
  public double[] spectralOrder() {
    return areWavelengths()
        ? Arrays.stream(positions).map(unit::toNanometres).toArray()
        : positions;
  }

  /**
   * The mean of {@link #spectralOrder} under the squared spectrum, which follows its peak but never
   * jumps.
   */
  public double centreOf(double[] spectrum) {
    return Vectors.dot(Vectors.toUnitSum(Vectors.product(spectrum, spectrum)), spectralOrder());
  }
}

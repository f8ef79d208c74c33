package nmfunmix.unmix.library;

import java.util.Arrays;
import java.util.List;
import java.util.Optional;
import java.util.stream.IntStream;
import nmfunmix.UnmixException;
import nmfunmix.cube.Spectra;

/**
 * The library spectrum that a found component is named after.
 *
 * @param angle between the two, in degrees
 */
public record LibraryMatch(String name, double angle) {
  /**
   * A dye's spectrum is typically this far from its published one, as filters and the detector
   * shape it, whereas dyes that can be told apart are further from each other.
   */
  private static final double WIDEST_ANGLE = 15;

  /**
   * Reflectances are all much like a flat line, and so within 15° of each other. A match must also
   * be closer than this share of the component's angle to a flat line.
   */
  private static final double SHARE_OF_CONTRAST = 0.5;

  /**
   * For each found spectrum its match, or nothing where none is close. No library spectrum is used
   * twice. Bad bands are not compared, nor are library spectra that do not cover the others.
   */
  public static List<Optional<LibraryMatch>> of(Spectra found, Spectra library) {
    int[] good =
        IntStream.range(0, found.bands().count())
            .filter(band -> !found.bands().bad().contains(band))
            .toArray();
    double[][] components = onBands(found.values(), good);
    double[][] entries = onBands(Resampling.whereCovered(library, found.bands()), good);
    if (Arrays.stream(entries).allMatch(entry -> Arrays.stream(entry).anyMatch(Double::isNaN))) {
      throw new UnmixException(
          "No spectrum of the library ("
              + Resampling.range(library.bands())
              + ") covers the image's bands ("
              + Resampling.range(found.bands())
              + "): exclude the bands outside it, or use another library.");
    }
    // A pair costs what it gains over staying unnamed, so a poor pair never displaces a good one.
    double[][] angles = SpectralAngle.table(components, entries);
    double[][] costs = new double[components.length][];
    for (int k = 0; k < costs.length; k++) {
      double limit = limit(components[k]);
      costs[k] = Arrays.stream(angles[k]).map(a -> a < limit ? a - WIDEST_ANGLE : 0).toArray();
    }
    int[] entry = Assignment.cheapest(costs);
    return IntStream.range(0, entry.length)
        .mapToObj(
            k ->
                entry[k] >= 0 && costs[k][entry[k]] < 0
                    ? Optional.of(
                        new LibraryMatch(library.names().get(entry[k]), angles[k][entry[k]]))
                    : Optional.<LibraryMatch>empty())
        .toList();
  }

  /** The widest angle that counts as close; at least 1°, for a component that is itself flat. */
  private static double limit(double[] component) {
    double[] flat = new double[component.length];
    Arrays.fill(flat, 1);
    double contrast = SpectralAngle.degrees(component, flat);
    return Math.min(WIDEST_ANGLE, Math.max(1, SHARE_OF_CONTRAST * contrast));
  }

  private static double[][] onBands(double[][] spectra, int[] bands) {
    return Arrays.stream(spectra)
        .map(values -> Arrays.stream(bands).mapToDouble(band -> values[band]).toArray())
        .toArray(double[][]::new);
  }
}

package nmfunmix.unmix.library;

import java.util.Arrays;
import java.util.List;
import java.util.Optional;
import java.util.stream.IntStream;
import nmfunmix.UnmixException;
import nmfunmix.cube.Spectra;
import nmfunmix.linalg.HungarianMatching;

/**
 * The library spectrum that a found component is named after.
 *
 * @param angle between the two, in degrees
 */
public record LibraryMatch(String name, double angle) {
  /**
   * Filters and the detector bend a dye's spectrum by several degrees. Much beyond this, a
   * neighbouring dye is as near, and a wrong name is worse than none.
   */
  private static final double WIDEST_ANGLE = 15;

  /**
   * Reflectances are all much like a flat line, and so like each other. A match must also be closer
   * than this share of the component's angle to a flat line.
   */
  private static final double SHARE_OF_CONTRAST = 1 / 3.0;

  /** A library spectrum must cover this share of a component's signal to be compared with it. */
  private static final double COVERED = 0.9;

  /**
   * For each found spectrum its match, or nothing where none is close. No library spectrum is used
   * twice. A pair is compared on the good bands that the library spectrum covers.
   */
  public static List<Optional<LibraryMatch>> of(Spectra found, Spectra library) {
    int[] good =
        IntStream.range(0, found.bands().count())
            .filter(band -> !found.bands().bad().contains(band))
            .toArray();
    double[][] entries = SpectralResampling.whereCovered(library, found.bands());
    double[][] angles = new double[found.count()][];
    double[][] costs = new double[found.count()][];
    for (int k = 0; k < costs.length; k++) {
      double[] component = found.values()[k];
      double limit = limit(pick(component, good));
      angles[k] = Arrays.stream(entries).mapToDouble(e -> angle(component, e, good)).toArray();
      // A pair costs what it gains over staying unnamed, so a poor one never displaces a good one.
      costs[k] = Arrays.stream(angles[k]).map(a -> a < limit ? a - WIDEST_ANGLE : 0).toArray();
    }
    if (Arrays.stream(angles).flatMapToDouble(Arrays::stream).allMatch(Double::isNaN)) {
      throw new UnmixException(
          "No spectrum of the library ("
              + SpectralResampling.range(library.bands())
              + ") covers enough of the image's bands ("
              + SpectralResampling.range(found.bands())
              + "): exclude the bands outside it, or use another library.");
    }
    int[] entry = HungarianMatching.cheapest(costs);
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

  /** NaN if the entry covers too little of the component. */
  private static double angle(double[] component, double[] entry, int[] good) {
    int[] shared = Arrays.stream(good).filter(band -> !Double.isNaN(entry[band])).toArray();
    double[] seen = pick(component, shared);
    return Arrays.stream(seen).sum() < COVERED * Arrays.stream(pick(component, good)).sum()
        ? Double.NaN
        : SpectralAngle.degrees(seen, pick(entry, shared));
  }

  private static double[] pick(double[] values, int[] bands) {
    return Arrays.stream(bands).mapToDouble(band -> values[band]).toArray();
  }
}

package nmfunmix.unmix;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import nmfunmix.Limits;
import nmfunmix.UnmixException;
import nmfunmix.cube.Bands;
import nmfunmix.cube.Spectra;
import nmfunmix.unmix.library.Resampling;
import nmfunmix.unmix.library.SpectralAngle;
import nmfunmix.unmix.prepare.BandSubset;
import org.jspecify.annotations.Nullable;

/**
 * The user's spectra on the image's bands, checked.
 *
 * @param values [spectrum][band] for every band, nonnegative, on the user's scale
 */
record Given(List<String> names, double[][] values, List<String> warnings) {
  /** A spectrum this much weaker than the typical one is more likely a slip than a material. */
  private static final double FAINT = 1e-3;

  /** Negative values up to this share of a spectrum are the noise of its measurement. */
  private static final double NOISE = 0.05;

  /** Closer than this, in degrees, no image tells two spectra apart. */
  private static final double SAME = 0.1;

  static Given of(@Nullable Spectra spectra, Bands bands, BandSubset subset) {
    if (spectra == null) {
      return new Given(List.of(), new double[0][], List.of());
    }
    if (spectra.count() > Limits.RANK) {
      throw new UnmixException(
          "There are "
              + spectra.count()
              + " known spectra and the limit is "
              + Limits.RANK
              + ": keep those that are in the image, or give the file as 'library' to name what is found.");
    }
    List<String> names = spectra.names();
    double[][] resampled = Resampling.onto(spectra, subset.marked(bands)).values();
    double[][] values = new double[resampled.length][];
    List<String> warnings = new ArrayList<>();
    for (int k = 0; k < values.length; k++) {
      values[k] = Arrays.stream(resampled[k]).map(value -> value > 0 ? value : 0).toArray();
      if (Sums.of(subset.pick(values[k])) == 0) {
        throw new UnmixException(
            "The spectrum '"
                + names.get(k)
                + "' is zero in all the bands that are used: remove it from the spectra.");
      }
      if (Sums.of(resampled[k]) < (1 - NOISE) * Sums.of(values[k])) {
        warnings.add(
            "The spectrum '" + names.get(k) + "' has negative values, which were set to 0.");
      }
    }
    Given given = new Given(names, values, warnings);
    for (int k = 0; k < values.length; k++) {
      given.warnAbout(k, subset);
    }
    return given;
  }

  int count() {
    return values.length;
  }

  /** The spectra, each summing to 1. */
  double[][] shapes() {
    return Arrays.stream(values).map(Sums::toOne).toArray(double[][]::new);
  }

  /** The sum of each spectrum; a faint one counts as typical, or its fractions would be absurd. */
  double[] sizes() {
    double typical = typicalSum();
    return Arrays.stream(values)
        .mapToDouble(Sums::of)
        .map(sum -> sum < FAINT * typical ? typical : sum)
        .toArray();
  }

  private void warnAbout(int k, BandSubset subset) {
    if (Sums.of(values[k]) < FAINT * typicalSum()) {
      warnings.add(
          "The spectrum '"
              + names.get(k)
              + "' is nearly zero beside the others, so only its shape is used: check it, or remove it.");
    }
    for (int j = 0; j < k; j++) {
      if (SpectralAngle.degrees(subset.pick(values[j]), subset.pick(values[k])) < SAME) {
        warnings.add(
            "The spectra '"
                + names.get(j)
                + "' and '"
                + names.get(k)
                + "' have the same shape, so only the sum of their maps has meaning: remove one.");
      }
    }
  }

  private double typicalSum() {
    return Arrays.stream(values).mapToDouble(Sums::of).sorted().toArray()[values.length / 2];
  }
}

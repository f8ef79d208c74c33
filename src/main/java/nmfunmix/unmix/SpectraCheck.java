package nmfunmix.unmix;

import java.util.Arrays;
import java.util.List;
import nmfunmix.Limits;
import nmfunmix.UnmixException;
import nmfunmix.cube.Spectra;
import nmfunmix.linalg.Quantiles;
import nmfunmix.linalg.Vectors;
import nmfunmix.unmix.library.SpectralAngle;
import nmfunmix.unmix.library.SpectralResampling;
import nmfunmix.unmix.prepare.PreparedImage;

/** Puts the user's spectra on an image's bands, and says what is wrong with them. */
final class SpectraCheck {
  /**
   * A spectrum this much weaker than the typical one is more likely a slip than a material.
   * Empirical.
   */
  private static final double MIN_RELATIVE_SIZE = 1e-3;

  /** Negative values up to this share of a spectrum are the noise of its measurement. Empirical. */
  private static final double MAX_NEGATIVE_SHARE = 0.05;

  /** Closer than this, in degrees, no image tells two spectra apart. Empirical. */
  private static final double MIN_ANGLE = 0.1;

  private SpectraCheck() {}

  /**
   * The spectra on every band of the image, nonnegative and on the user's scale. Warnings are
   * added.
   */
  static Spectra onBands(Spectra spectra, PreparedImage image, List<String> warnings) {
    if (spectra.count() > Limits.RANK) {
      throw new UnmixException(
          "There are "
              + spectra.count()
              + " known spectra and the limit is "
              + Limits.RANK
              + ": keep those that are in the image, or give the file as 'library' to name what is found.");
    }
    List<String> names = spectra.names();
    double[][] resampled = SpectralResampling.onto(spectra, image.bands()).values();
    double[][] values = Vectors.map(resampled, Vectors::clipped);
    double[][] used = image.subset().pick(values);
    for (int k = 0; k < values.length; k++) {
      String spectrum = "The spectrum '" + names.get(k) + "' ";
      if (Vectors.sum(used[k]) == 0) {
        throw new UnmixException(
            spectrum + "is zero in all the bands that are used: remove it from the spectra.");
      }
      if (Vectors.sum(resampled[k]) < (1 - MAX_NEGATIVE_SHARE) * Vectors.sum(values[k])) {
        warnings.add(spectrum + "has negative values, which were set to 0.");
      }
      if (Vectors.sum(values[k]) < MIN_RELATIVE_SIZE * typicalSum(values)) {
        warnings.add(
            spectrum
                + "is nearly zero beside the others, so only its shape is used: check it, or remove it.");
      }
      for (int j = 0; j < k; j++) {
        if (SpectralAngle.degrees(used[j], used[k]) < MIN_ANGLE) {
          warnings.add(
              "The spectra '%s' and '%s' have the same shape, so only the sum of their maps has meaning: remove one."
                  .formatted(names.get(j), names.get(k)));
        }
      }
    }
    return new Spectra(image.bands(), names, values);
  }

  /** The sum of each spectrum; a faint one counts as typical, or its fractions would be absurd. */
  static double[] sizes(Spectra spectra) {
    double typical = typicalSum(spectra.values());
    return Arrays.stream(spectra.values())
        .mapToDouble(Vectors::sum)
        .map(sum -> sum < MIN_RELATIVE_SIZE * typical ? typical : sum)
        .toArray();
  }

  /** The upper median, so that of two spectra the larger is typical. */
  private static double typicalSum(double[][] values) {
    return -Quantiles.median(Vectors.of(values.length, k -> -Vectors.sum(values[k])));
  }
}

package nmfunmix.unmix.endmember;

import java.util.List;
import nmfunmix.unmix.noise.NoiseModel;

/**
 * What a method found.
 *
 * @param spectra [endmember][band], the known ones first; without the offset, on any scale
 * @param noise the problem's noise model, or a refinement of it
 * @param explanation one plain sentence on what was done and why
 */
public record EndmemberEstimate(
    double[][] spectra,
    List<Assessment> assessments,
    NoiseModel noise,
    String explanation,
    List<String> warnings,
    Byproducts byproducts) {
  /** Spectra with no warning and no by-product. */
  public EndmemberEstimate(
      double[][] spectra, List<Assessment> assessments, NoiseModel noise, String explanation) {
    this(spectra, assessments, noise, explanation, List.of(), Byproducts.NONE);
  }
}

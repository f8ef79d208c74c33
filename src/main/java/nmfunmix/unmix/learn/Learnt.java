package nmfunmix.unmix.learn;

import java.util.List;
import nmfunmix.unmix.noise.NoiseModel;

/**
 * What was learnt.
 *
 * @param endmembers the known ones first, in their order
 * @param noise the lesson's noise model, or a refinement of it
 * @param explanation one plain sentence on what was done and why
 */
public record Learnt(
    List<Endmember> endmembers,
    NoiseModel noise,
    String explanation,
    List<String> warnings,
    Extras extras) {
  /** Spectra alone. */
  public Learnt(
      List<Endmember> endmembers, NoiseModel noise, String explanation, List<String> warnings) {
    this(endmembers, noise, explanation, warnings, Extras.NONE);
  }
}

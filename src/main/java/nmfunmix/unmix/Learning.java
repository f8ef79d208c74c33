package nmfunmix.unmix;

import java.util.Optional;
import java.util.OptionalInt;
import nmfunmix.Limits;
import nmfunmix.cube.Spectra;
import nmfunmix.factor.Model;
import nmfunmix.unmix.method.Auto;
import nmfunmix.unmix.method.Method;
import nmfunmix.unmix.method.MethodSettings;
import nmfunmix.unmix.method.NamedMethod;

/**
 * How the endmembers are learnt.
 *
 * @param rank the number of components, known ones included; empty to estimate it
 * @param known spectra that are in the image, on any grid that covers its bands
 * @param holdKnown false to use the known spectra only as a start
 * @param library spectra after which the learnt ones are named
 */
public record Learning(
    Method method,
    MethodSettings settings,
    OptionalInt rank,
    Optional<Spectra> known,
    boolean holdKnown,
    Optional<Spectra> library) {
  /** Auto, with the rank estimated. */
  public static final Learning DEFAULT =
      new Learning(
          Auto.DEFAULT,
          MethodSettings.DEFAULT,
          OptionalInt.empty(),
          Optional.empty(),
          true,
          Optional.empty());

  /** Refuses a rank out of range. */
  public Learning {
    rank.ifPresent(Limits::requireRank);
  }

  public Learning withMethod(Method value) {
    return new Learning(value, settings, rank, known, holdKnown, library);
  }

  public Learning withModel(Model model) {
    return withMethod(new NamedMethod(model, settings));
  }

  public Learning withSettings(MethodSettings value) {
    return new Learning(method, value, rank, known, holdKnown, library);
  }

  /** With this many components; 0 estimates the number. */
  public Learning withRank(int value) {
    return new Learning(
        method,
        settings,
        value == 0 ? OptionalInt.empty() : OptionalInt.of(value),
        known,
        holdKnown,
        library);
  }

  public Learning withKnown(Spectra value, boolean hold) {
    return new Learning(method, settings, rank, Optional.of(value), hold, library);
  }

  public Learning withLibrary(Spectra value) {
    return new Learning(method, settings, rank, known, holdKnown, Optional.of(value));
  }
}

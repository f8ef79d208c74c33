package nmfunmix.job;

import java.nio.file.Path;
import java.util.List;
import java.util.Optional;
import java.util.OptionalInt;
import nmfunmix.Limits;
import nmfunmix.UsageException;
import nmfunmix.option.Option;
import nmfunmix.option.OptionValues;
import nmfunmix.option.ValueType;
import nmfunmix.unmix.Learning;
import nmfunmix.unmix.method.MethodSettings;
import nmfunmix.unmix.method.Methods;

/** The options that say how spectra are learnt. */
public final class LearningOptions {
  public static final Option<OptionalInt> RANK =
      Option.of(
          "rank",
          "Number of components",
          "How many dyes or materials there are, known ones included; auto estimates it.",
          ValueType.wholeOrAuto(1, Limits.RANK));
  private static final Option<Optional<Path>> LIBRARY =
      Option.of(
              "library",
              "Name after library",
              "A table of reference spectra. Each component that is found takes the name of its best"
                  + " match, if one is close.",
              ValueType.FILE)
          .in(Option.Group.OUTPUTS);
  public static final Option<Boolean> REFINE =
      Option.flag(
              "refine",
              "Refine the known spectra",
              "Uses the known spectra only as a start, and does not hold them fixed.")
          .in(Option.Group.SOLVER);

  public static final List<Option<?>> OPTIONS =
      Option.join(
          List.of(
              List.of(Methods.METHOD, RANK, LIBRARY, REFINE),
              Methods.MODEL_OPTIONS,
              MethodSettings.OPTIONS));

  private LearningOptions() {}

  public static Learning of(OptionValues values, Inputs inputs) {
    if (values.get(REFINE) && !values.isSet(MappingOptions.SPECTRA)) {
      throw new UsageException("The option 'refine' needs known spectra: give 'spectra' too.");
    }
    return new Learning(
        Methods.named(values),
        MethodSettings.of(values),
        values.get(RANK),
        values.get(MappingOptions.SPECTRA).map(inputs::spectra),
        !values.get(REFINE),
        values.get(LIBRARY).map(inputs::spectra));
  }
}

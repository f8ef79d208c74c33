package nmfunmix.job;

import java.nio.file.Path;
import java.util.List;
import java.util.Optional;
import nmfunmix.Limits;
import nmfunmix.UsageException;
import nmfunmix.option.Option;
import nmfunmix.option.OptionValues;
import nmfunmix.option.ValueType;
import nmfunmix.unmix.Mapping;
import nmfunmix.unmix.method.Methods;
import nmfunmix.unmix.smooth.TotalVariation;

/**
 * The options of a command that makes abundance maps: how they are solved, and what is made of
 * them.
 */
public final class MappingOptions {
  public static final Option<Optional<Path>> SPECTRA =
      Option.of(
          "spectra",
          "Known spectra",
          "A table of spectra that are in the image, or an earlier run's results folder.",
          ValueType.FILE);
  private static final Option<Boolean> SMOOTH_MAPS =
      flag(
          "smooth-maps",
          "Smooth the maps",
          "Lowers the noise in the maps and keeps their edges, by total variation.");
  private static final Option<Double> SMOOTHING =
      Option.number(
              "smoothing",
              "Smoothing strength",
              "How strongly smooth-maps smooths, relative to the noise.",
              0,
              1000)
          .byDefault(TotalVariation.DEFAULT_STRENGTH)
          .in(Option.Group.OUTPUTS);
  private static final Option<Boolean> FRACTIONS =
      flag(
          "fractions",
          "Fractions, not intensities",
          "States each pixel's abundances as fractions of their sum, and the spectra in the image's"
              + " units.");
  private static final Option<Boolean> SUM_TO_ONE =
      flag(
          "sum-to-one",
          "Force fractions to sum to 1",
          "Like fractions, but the fit itself holds the sum at 1. For evenly lit reflectance, not for"
              + " fluorescence.");
  private static final Option<Integer> MAX_COMPONENTS =
      option(
          "max-components",
          "Most components per pixel",
          "The most components that one pixel may hold; 0 for no limit.",
          ValueType.whole(0, Limits.RANK));
  private static final Option<Boolean> STANDARD_ERRORS =
      flag(
          "standard-errors",
          "Standard errors",
          "Adds a stack with each abundance's standard error.");
  static final Option<Boolean> LABELS =
      flag(
          "labels",
          "Dominant-component image",
          "Adds an image of the number of each pixel's strongest component. Always on for onmf.");
  static final Option<String> EXTRACT =
      option(
          "extract",
          "Cube of component",
          "Adds this component's own cube. Give its name or number.",
          ValueType.TEXT);
  static final Option<String> REMOVE =
      option(
          "remove",
          "Image without component",
          "Adds the image with this component subtracted. Give its name or number.",
          ValueType.TEXT);
  static final Option<String> TOTALS =
      option(
          "totals",
          "Totals per ROI",
          "An ROI file or a mask image. Adds a table of each component's total intensity in each"
              + " ROI.",
          ValueType.REGIONS);

  static final Option<Boolean> REPORT =
      flag("report", "Save a report", "Saves report.html with the results.").byDefault(true);

  public static final List<Option<?>> OPTIONS =
      List.of(
          SPECTRA,
          Methods.LAYOUT,
          SMOOTH_MAPS,
          SMOOTHING,
          FRACTIONS,
          SUM_TO_ONE,
          MAX_COMPONENTS,
          STANDARD_ERRORS,
          LABELS,
          EXTRACT,
          REMOVE,
          TOTALS,
          ImageFormat.OPTION,
          REPORT);

  private MappingOptions() {}

  public static Mapping of(OptionValues values) {
    if (values.isSet(SMOOTHING) && !values.get(SMOOTH_MAPS)) {
      throw new UsageException("The option 'smoothing' needs 'smooth-maps': give that too.");
    }
    Mapping.Scale scale = values.get(FRACTIONS) ? Mapping.Scale.FRACTIONS : Mapping.Scale.INTENSITY;
    return new Mapping(
        values.get(SUM_TO_ONE) ? Mapping.Scale.SUM_TO_ONE : scale,
        values.get(MAX_COMPONENTS),
        values.get(STANDARD_ERRORS),
        values.get(SMOOTH_MAPS) ? values.get(SMOOTHING) : 0);
  }

  private static Option<Boolean> flag(String key, String label, String description) {
    return option(key, label, description, ValueType.FLAG);
  }

  private static <T> Option<T> option(
      String key, String label, String description, ValueType<T> type) {
    return Option.of(key, label, description, type).in(Option.Group.OUTPUTS);
  }
}

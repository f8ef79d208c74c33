package nmfunmix.command;

import java.util.Comparator;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.function.BiFunction;
import nmfunmix.UnmixException;
import nmfunmix.UsageException;
import nmfunmix.job.Host;
import nmfunmix.job.PreparationOptions;
import nmfunmix.job.ReadingOptions;
import nmfunmix.job.Request;
import nmfunmix.option.Option;
import nmfunmix.option.OptionValues;

/** The commands, by the names that they have on the command line and in the menu. */
@SuppressWarnings(
    "ImmutableEnumChecker") // The lists are unmodifiable, and the functions hold no state.
public enum Action {
  RUN(
      "Unmix Spectra...",
      "Finds the pure spectra in an image, and where each one is.",
      UnmixSpectra.OPTIONS,
      UnmixSpectra::execute),
  APPLY(
      "Apply Spectra...",
      "Unmixes an image with spectra that are already known.",
      ApplySpectra.OPTIONS,
      ApplySpectra::execute),
  MEASURE(
      "Measure Spectra...",
      "Measures spectra in ROIs or in single-stain controls.",
      MeasureSpectra.OPTIONS,
      MeasureSpectra::execute),
  RANK(
      "Estimate Rank...",
      "Estimates how many components an image holds.",
      EstimateRank.OPTIONS,
      EstimateRank::execute),
  TENSOR(
      "Factorize Tensor...",
      "Finds components along several axes at once, such as excitation and emission.",
      FactorizeTensor.OPTIONS,
      FactorizeTensor::execute),
  PURITY(
      "Pixel Purity...", "Maps how pure each pixel is.", PixelPurity.OPTIONS, PixelPurity::execute),
  BATCH("Batch...", "Unmixes every image in a folder.", UnmixFolder.OPTIONS, UnmixFolder::execute),
  INFO("Open Cube...", "Opens a cube and describes it.", OpenCube.OPTIONS, OpenCube::execute);

  private final String menuLabel;
  private final String summary;
  private final List<Option<?>> options;
  private final BiFunction<Request, Host, Outcome> work;

  /**
   * Every command reads images, so it has the options of reading and preparation besides its own.
   */
  Action(
      String menuLabel,
      String summary,
      List<Option<?>> own,
      BiFunction<Request, Host, Outcome> work) {
    this.menuLabel = menuLabel;
    this.summary = summary;
    this.work = work;
    options =
        Option.join(
                List.of(own, PreparationOptions.OPTIONS, ReadingOptions.OPTIONS, Request.COMMON))
            .stream()
            .sorted(Comparator.comparing(Option::group))
            .toList();
  }

  /** The subcommand of {@code unmix}. */
  public String word() {
    return name().toLowerCase(Locale.ROOT);
  }

  public String menuLabel() {
    return menuLabel;
  }

  /** The menu label without its dots. */
  public String title() {
    return menuLabel.replace("...", "");
  }

  public String summary() {
    return summary;
  }

  /** The main ones first, and the input first of all. */
  public List<Option<?>> options() {
    return options;
  }

  /** Whether the command line needs {@code --out}, because the result is more than a message. */
  public boolean needsFolder() {
    return this != RANK && this != INFO;
  }

  /**
   * Checks the options as they were typed, and refuses an unknown key or a wrong value.
   *
   * @param image an ImagePlus, a Cube or an ImgLib2 image, in place of a file
   */
  public Request request(Map<String, String> typed, Optional<Object> image) {
    for (String key : typed.keySet()) {
      if (options.stream().noneMatch(option -> option.key().equals(key))) {
        throw new UsageException(
            "There is no option '" + key + "' in " + title() + ": its Help lists the options.");
      }
    }
    return new Request(word(), menuLabel, OptionValues.of(options, typed), image);
  }

  /** Does the work, and saves the results if the request names a folder. */
  public Outcome run(Request request, Host host) {
    try {
      return work.apply(request, host);
    } catch (OutOfMemoryError e) {
      throw UnmixException.of(e);
    }
  }
}

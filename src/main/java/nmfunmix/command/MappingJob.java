package nmfunmix.command;

import java.io.File;
import java.nio.file.Path;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import nmfunmix.UsageException;
import nmfunmix.cube.Axis;
import nmfunmix.cube.Cube;
import nmfunmix.cube.Region;
import nmfunmix.io.image.EnviWriter;
import nmfunmix.io.results.RunFile;
import nmfunmix.unmix.Learning;
import nmfunmix.unmix.Mapping;
import nmfunmix.unmix.Options;
import nmfunmix.unmix.Result;
import nmfunmix.unmix.Solution;
import nmfunmix.unmix.layout.Layout;
import nmfunmix.unmix.learn.Verdict;
import nmfunmix.unmix.smooth.TotalVariation;
import org.jspecify.annotations.Nullable;
import org.scijava.plugin.Attr;
import org.scijava.plugin.Parameter;

/** A job that makes abundance maps. */
abstract class MappingJob extends FittingJob {
  @Parameter(
      label = "Known spectra",
      description = "A table of spectra that are in the image, or an earlier run's results folder.",
      style = "open",
      required = false,
      persist = false)
  @Nullable File spectra;

  @Parameter(
      label = "Layout",
      description =
          "What the samples are. pixels: each pixel, along the bands. slices: each slice, as for "
              + "faces or time traces. rows, columns: a picture or a table is itself the matrix, "
              + "and those are its bands.",
      choices = {"pixels", "slices", "rows", "columns"},
      required = false,
      persist = false,
      attrs = {
        @Attr(name = Option.GROUP, value = "BANDS"),
        @Attr(name = "pixels", value = "Each pixel is a spectrum"),
        @Attr(name = "slices", value = "Each slice is a sample"),
        @Attr(name = "rows", value = "One picture; its rows are the bands"),
        @Attr(name = "columns", value = "One picture; its columns are the bands")
      })
  String layout = "pixels";

  @Parameter(
      label = "Smooth the maps",
      description = "Lowers the noise in the maps and keeps their edges, by total variation.",
      required = false,
      persist = false,
      attrs = @Attr(name = Option.GROUP, value = "OUTPUTS"))
  boolean smoothMaps;

  @Parameter(
      label = "Smoothing strength",
      description = "How strongly smooth-maps smooths, relative to the noise.",
      min = "0",
      max = "1000",
      required = false,
      persist = false,
      attrs = @Attr(name = Option.GROUP, value = "OUTPUTS"))
  double smoothing = TotalVariation.DEFAULT_STRENGTH;

  @Parameter(
      label = "Fractions, not intensities",
      description =
          "States each pixel's abundances as fractions of their sum, and the spectra in the "
              + "image's units.",
      required = false,
      persist = false,
      attrs = @Attr(name = Option.GROUP, value = "OUTPUTS"))
  boolean fractions;

  @Parameter(
      label = "Force fractions to sum to 1",
      description =
          "Like fractions, but the fit itself holds the sum at 1. For evenly lit "
              + "reflectance, not for fluorescence.",
      required = false,
      persist = false,
      attrs = @Attr(name = Option.GROUP, value = "OUTPUTS"))
  boolean sumToOne;

  @Parameter(
      label = "Most components per pixel",
      description = "The most components that one pixel may hold; 0 for no limit.",
      min = "0",
      max = "100",
      required = false,
      persist = false,
      attrs = @Attr(name = Option.GROUP, value = "OUTPUTS"))
  int maxComponents;

  @Parameter(
      label = "Standard errors",
      description = "Adds a stack with each abundance's standard error.",
      required = false,
      persist = false,
      attrs = @Attr(name = Option.GROUP, value = "OUTPUTS"))
  boolean standardErrors;

  @Parameter(
      label = "Dominant-component image",
      description =
          "Adds an image of the number of each pixel's strongest component. Always on for "
              + "onmf.",
      required = false,
      persist = false,
      attrs = @Attr(name = Option.GROUP, value = "OUTPUTS"))
  boolean labels;

  @Parameter(
      label = "Cube of component",
      description = "Adds this component's own cube. Give its name or number.",
      required = false,
      persist = false,
      attrs = @Attr(name = Option.GROUP, value = "OUTPUTS"))
  String extract = "";

  @Parameter(
      label = "Image without component",
      description = "Adds the image with this component subtracted. Give its name or number.",
      required = false,
      persist = false,
      attrs = @Attr(name = Option.GROUP, value = "OUTPUTS"))
  String remove = "";

  @Parameter(
      label = "Totals per ROI",
      description =
          "An ROI file or a mask image. Adds a table of each component's total intensity in "
              + "each ROI.",
      style = "regions",
      required = false,
      persist = false,
      attrs = @Attr(name = Option.GROUP, value = "OUTPUTS"))
  String totals = "";

  @Parameter(
      label = "Save images as",
      description = "The format of the saved images.",
      choices = {"tiff", "envi"},
      required = false,
      persist = false,
      attrs = @Attr(name = Option.GROUP, value = "OUTPUTS"))
  String format = "tiff";

  @Parameter(
      label = "Save a report",
      description = "Saves report.html with the results.",
      required = false,
      persist = false,
      attrs = @Attr(name = Option.GROUP, value = "OUTPUTS"))
  boolean report = true;

  /** The spectra to apply as they are; null if any are to be learnt. */
  abstract @Nullable File applied();

  /** Unmixes one image, and saves the results if there is a folder. */
  final Outcome unmix(
      Image image, Inputs inputs, Procedure procedure, @Nullable Destination destination) {
    if (destination != null) {
      destination.check(ResultOutputs.mainFiles(this));
    }
    long start = System.nanoTime();
    Cube cube = open(image, inputs);
    if (format.equals("envi")) {
      EnviWriter.requireFlat(cube.grid());
    }
    Options options = options(image, cube, inputs);
    List<Region> regions =
        totals.isEmpty() ? List.of() : inputs.regions(totals, image.source(), cube.grid());
    long read = System.nanoTime();
    Result result = procedure.of(cube, options, inputs);
    inputs.keep(result.intensities());
    inputs.keep(result.residual());
    Optional.ofNullable(result.intensityErrors()).ifPresent(inputs::keep);
    ResultOutputs presented = new ResultOutputs(this, image.title(), result);
    List<Output> outputs = presented.all(regions, inputs.workers());
    if (destination != null) {
      RunFile.Seconds seconds =
          new RunFile.Seconds((read - start) / 1e9, (System.nanoTime() - read) / 1e9, 0);
      RunFile.Call call = call(image.title(), result.solution());
      destination.save(this, outputs, RunFile.of(call, result, seconds), inputs);
    }
    return new Outcome(outputs, presented.messages(), result.warnings(), null, result, List.of());
  }

  /** Where the results of an image that is unmixed on its own go. */
  final @Nullable Destination destination(Image image) {
    Path folder = folderFor(image);
    return folder == null ? null : new Destination(folder, overwrite, "");
  }

  /** The options for this image, but for those of learning. */
  final Options options(Image image, Cube cube, Inputs inputs) {
    return new Options(
        Learning.DEFAULT, preparation(image, cube, inputs), mapping(), threadCount());
  }

  final Mapping mapping() {
    Mapping.Scale scale = fractions ? Mapping.Scale.FRACTIONS : Mapping.Scale.INTENSITY;
    if (!smoothMaps && !option("smoothing").isDefault(this)) {
      throw new UsageException("The option 'smoothing' needs 'smooth-maps': give that too.");
    }
    return new Mapping(
        sumToOne ? Mapping.Scale.SUM_TO_ONE : scale,
        maxComponents,
        standardErrors,
        smoothMaps ? smoothing : 0);
  }

  @Override
  final Axis bandAxis() {
    return Option.choice(Axis.class, inherited("axis"));
  }

  @Override
  final Layout layout() {
    String word = inherited("layout");
    Layout chosen = Option.choice(Layout.class, word);
    if (chosen.isMatrix() && !(mask + background + totals).isEmpty()) {
      throw new UsageException(
          "Regions cannot be used with the layout " + word + ": crop the picture instead.");
    }
    return chosen;
  }

  final RunFile.Call call(String input, Solution solution) {
    return new RunFile.Call(Action.of(getClass()).word(), input, recorded(solution));
  }

  /**
   * Every option that bore on a solution. One that an earlier run learnt keeps that run's way of
   * learning, which also decides how it is applied the next time.
   */
  final Map<String, String> recorded(Solution solution) {
    Map<String, String> options = resolved();
    boolean onlySpectra =
        solution.model() == null
            && solution.components().stream().allMatch(c -> c.verdict() == Verdict.GIVEN);
    if (applied() != null && !onlySpectra) {
      Map<String, String> earlier = earlierOptions();
      earlier.keySet().retainAll(LearningJob.keys());
      options.putAll(earlier);
    }
    options.put("axis", inherited("axis"));
    options.put("layout", inherited("layout"));
    options.replace("rank", String.valueOf(solution.rank()));
    options.replace("threads", String.valueOf(threadCount()));
    return options;
  }

  /** A choice as it was made, or else as in the run whose spectra are used. */
  private String inherited(String key) {
    Option option = option(key);
    String earlier = option.isDefault(this) ? earlierOptions().getOrDefault(key, "") : "";
    return option.choices().contains(earlier) ? earlier : option.get(this);
  }

  private Map<String, String> earlierOptions() {
    return new LinkedHashMap<>(
        Optional.ofNullable(spectra)
            .flatMap(folder -> RunFile.in(folder.toPath()))
            .map(RunFile::options)
            .orElse(Map.of()));
  }
}

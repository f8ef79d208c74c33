package nmfunmix.command;

import java.io.File;
import java.util.List;
import java.util.Map;
import java.util.Set;
import nmfunmix.UsageException;
import nmfunmix.cube.Cube;
import nmfunmix.cube.Spectra;
import nmfunmix.factor.Model;
import nmfunmix.factor.Stopping;
import nmfunmix.unmix.Learning;
import nmfunmix.unmix.Options;
import nmfunmix.unmix.Result;
import nmfunmix.unmix.Unmixer;
import org.jspecify.annotations.Nullable;
import org.scijava.plugin.Attr;
import org.scijava.plugin.Parameter;

/** A job that learns spectra. */
abstract class LearningJob extends MethodJob {
  @Parameter(
      label = "Name after library",
      description =
          "A table of reference spectra. Each component that is found takes the name of its "
              + "best match, if one is close.",
      style = "open",
      required = false,
      persist = false,
      attrs = @Attr(name = Option.GROUP, value = "OUTPUTS"))
  @Nullable File library;

  @Parameter(
      label = "Refine the known spectra",
      description = "Uses the known spectra only as a start, and does not hold them fixed.",
      required = false,
      persist = false,
      attrs = @Attr(name = Option.GROUP, value = "SOLVER"))
  boolean refine;

  @Parameter(
      label = "Weigh by noise",
      description = "Makes a named method weigh each sample by its noise, as auto always does.",
      required = false,
      persist = false,
      attrs = @Attr(name = Option.GROUP, value = "SOLVER"))
  boolean whiten;

  @Parameter(
      label = "Pool neighbours",
      description =
          "The side of the box of pixels that are summed before learning; 1 for none. With "
              + "auto, the method auto chooses it and other methods do not pool. Maps keep their "
              + "full resolution.",
      style = "whole",
      min = "1",
      max = "31",
      required = false,
      persist = false,
      attrs = @Attr(name = Option.GROUP, value = "SOLVER"))
  String pool = Option.AUTO;

  @Parameter(
      label = "Most iterations",
      description = "The most iterations of a named method.",
      min = "1",
      required = false,
      persist = false,
      attrs = @Attr(name = Option.GROUP, value = "SOLVER"))
  int iterations = Stopping.DEFAULT.iterations();

  @Parameter(
      label = "Tolerance",
      description = "A named method stops when its loss falls by less than this share.",
      min = "0",
      max = "1",
      required = false,
      persist = false,
      attrs = @Attr(name = Option.GROUP, value = "SOLVER"))
  double tolerance = Stopping.DEFAULT.tolerance();

  @Parameter(
      label = "Random seed",
      description = "Fixes every random choice.",
      min = "0",
      required = false,
      persist = false,
      attrs = @Attr(name = Option.GROUP, value = "SOLVER"))
  int seed;

  final Learning learning(Inputs inputs) {
    if (refine && spectra == null) {
      throw new UsageException("The option 'refine' needs known spectra: give 'spectra' too.");
    }
    for (String key : List.of("iterations", "tolerance")) {
      if (method.equals(Option.AUTO) && !option(key).isDefault(this)) {
        throw new UsageException(
            "The option '"
                + key
                + "' does nothing with the method auto: leave it out, or name a method.");
      }
    }
    return learning(
        spectra == null ? null : inputs.spectra(spectra),
        library == null ? null : inputs.spectra(library));
  }

  /** Learns from an image and applies the result to it. */
  final Result learnAndApply(Cube cube, Options options, Inputs inputs) {
    return new Unmixer(options.with(learning(inputs)), inputs.workers().progress()).run(cube);
  }

  /** The keys of the options that bear on learning alone. */
  static List<String> keys() {
    List<String> ofApplying = Action.APPLY.options().stream().map(Option::key).toList();
    return Action.RUN.options().stream()
        .map(Option::key)
        .filter(key -> !ofApplying.contains(key))
        .toList();
  }

  /** The model that solved the abundances in a run with these options. */
  static @Nullable Model abundanceModel(Map<String, String> saved) {
    LearningJob job = new UnmixSpectra();
    for (Option option : job.options()) {
      if (option.group() == Option.Group.METHOD
          || Set.of("method", "whiten", "layout").contains(option.key())) {
        option.set(job, saved.getOrDefault(option.key(), ""));
      }
    }
    return job.method.equals(Option.AUTO) ? null : job.learning(null, null).abundanceModel();
  }

  private Learning learning(@Nullable Spectra known, @Nullable Spectra names) {
    return new Learning(
        model(),
        rank.equals(Option.AUTO) ? 0 : Integer.parseInt(rank),
        known,
        !refine,
        names,
        whiten,
        pool.equals(Option.AUTO) ? 0 : Integer.parseInt(pool),
        seed,
        new Stopping(iterations, tolerance));
  }
}

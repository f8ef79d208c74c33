package nmfunmix.job;

import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;
import nmfunmix.Progress;
import nmfunmix.UsageException;
import nmfunmix.cube.Cube;
import nmfunmix.cube.Layout;
import nmfunmix.cube.Region;
import nmfunmix.cube.Spectra;
import nmfunmix.io.results.RunFile;
import nmfunmix.io.results.SavedSolution;
import nmfunmix.io.results.SolutionRecord;
import nmfunmix.option.Option;
import nmfunmix.option.OptionValues;
import nmfunmix.unmix.Learning;
import nmfunmix.unmix.Options;
import nmfunmix.unmix.Result;
import nmfunmix.unmix.Solution;
import nmfunmix.unmix.Unmixer;
import nmfunmix.unmix.endmember.Verdict;
import nmfunmix.unmix.method.Methods;
import nmfunmix.unmix.prepare.Preparation;

/** Unmixes images as a request says: learns and applies, or applies known spectra alone. */
public final class ImageUnmixing {
  private final Request request;
  private final Optional<Path> applied;
  private final Optional<RunFile> earlier;
  private final OptionValues values;

  /**
   * {@code applied} holds the spectra to apply as they are; it is empty if any are to be learnt.
   */
  public ImageUnmixing(Request request, Optional<Path> applied) {
    this.request = request;
    this.applied = applied;
    earlier =
        applied
            .or(() -> request.get(MappingOptions.SPECTRA))
            .flatMap(RunFile::in)
            .filter(run -> run.solution().isPresent());
    values = inherited(inherited(request.values(), ReadingOptions.AXIS), Methods.LAYOUT);
    if (values.get(Methods.LAYOUT).isMatrix()
        && Stream.of(PreparationOptions.MASK, PreparationOptions.BACKGROUND, MappingOptions.TOTALS)
            .anyMatch(values::isSet)) {
      throw new UsageException(
          "Regions cannot be used with the layout "
              + values.text(Methods.LAYOUT)
              + ": crop the picture instead.");
    }
  }

  /** The request's way of reading, with the axis and layout of the run whose spectra are used. */
  public ReadingOptions reading() {
    return ReadingOptions.of(values);
  }

  public Preparation preparation(InputImage image, Cube cube, Inputs inputs) {
    return PreparationOptions.of(values, image, cube, inputs);
  }

  /** The options for any image that {@link #reading} has opened, but for its preparation. */
  public Options options(Inputs inputs) {
    Layout layout = values.get(Methods.LAYOUT);
    return Options.DEFAULT
        .withLayout(layout.isMatrix() ? Layout.PIXELS : layout)
        .with(applied.isPresent() ? Learning.DEFAULT : LearningOptions.of(values, inputs))
        .with(MappingOptions.of(values))
        .withThreads(request.threads());
  }

  /** Unmixes one image, and saves the results if there is a destination. */
  public ResultOutputs unmix(InputImage image, Inputs inputs, Optional<Destination> destination) {
    destination.ifPresent(place -> place.check(ResultOutputs.mainFiles(values)));
    long start = System.nanoTime();
    Cube cube = reading().open(image, inputs);
    ImageFormat.of(values).check(cube.grid());
    Options options = options(inputs).with(preparation(image, cube, inputs));
    List<Region> regions =
        values.isSet(MappingOptions.TOTALS)
            ? inputs.regions(values.get(MappingOptions.TOTALS), image.source(), cube.grid())
            : List.of();
    long read = System.nanoTime();
    Result result =
        applied.isPresent()
            ? apply(applied.get(), cube, options, inputs)
            : new Unmixer(options, inputs.workers().progress()).run(cube);
    Stream.concat(
            Stream.of(result.intensities(), result.residual()), result.intensityErrors().stream())
        .forEach(inputs::keep);
    RunFile.Call call = call(image.title(), result.solution());
    ResultOutputs outputs =
        new ResultOutputs(values, call, MacroText.line(request), result, regions, inputs.workers());
    RunFile run = RunFile.of(call, result, RunFile.Seconds.between(start, read));
    destination.ifPresent(place -> place.save(values, outputs.all(), run, inputs));
    return outputs;
  }

  /**
   * The call as run.json states it. A solution that an earlier run learnt keeps that run's way of
   * learning.
   */
  public RunFile.Call call(String input, Solution solution) {
    Map<String, String> options =
        new Request(request.command(), request.menuLabel(), values, request.image()).recorded();
    boolean onlySpectra =
        solution.method().subtractsOffset()
            && solution.components().stream().allMatch(c -> c.verdict() == Verdict.GIVEN);
    Optional<RunFile> learnt = earlier.filter(run -> applied.isPresent() && !onlySpectra);
    for (Option<?> option : LearningOptions.OPTIONS) {
      learnt
          .map(run -> run.options().get(option.key()))
          .ifPresent(value -> options.put(option.key(), value));
    }
    options.replace(LearningOptions.RANK.key(), String.valueOf(solution.rank()));
    Map<String, String> method =
        applied.isEmpty()
            ? Methods.definition(options)
            : learnt.flatMap(RunFile::solution).map(SolutionRecord::method).orElse(Map.of());
    return new RunFile.Call(request.command(), input, options, method);
  }

  private Result apply(Path source, Cube cube, Options options, Inputs inputs) {
    Spectra table = inputs.spectra(source);
    Progress progress = inputs.workers().progress();
    Optional<RunFile> run =
        Optional.of(source)
            .filter(folder -> Files.isRegularFile(folder.resolve(RunFile.NAME)))
            .map(RunFile::read)
            .filter(found -> found.solution().isPresent());
    if (run.isEmpty()) {
      return new Unmixer(options, progress).apply(cube, table);
    }
    requireAlike(source, run.get(), PreparationOptions.DARK);
    requireAlike(source, run.get(), PreparationOptions.WHITE);
    SavedSolution saved = SavedSolution.of(source, run.get(), table);
    return new Unmixer(saved.adapt(options), progress).apply(cube, saved.solution());
  }

  /**
   * A reference changes the units of the spectra and of the noise model. It belongs to one
   * recording, so the earlier run's is not taken unasked.
   */
  private void requireAlike(Path source, RunFile run, Option<?> reference) {
    boolean used = !run.options().getOrDefault(reference.key(), "").isEmpty();
    if (used != values.isSet(reference)) {
      throw new UsageException(
          "The results in %s were made %s a %s reference: %s '%3$s' here too, or give only their %s as 'spectra'."
              .formatted(
                  source,
                  used ? "with" : "without",
                  reference.key(),
                  used ? "give" : "leave out",
                  RunFile.ENDMEMBERS));
    }
  }

  /** A choice as it was made, or else as in the run whose spectra are used. */
  private OptionValues inherited(OptionValues own, Option<?> choice) {
    return earlier
        .map(run -> run.options().get(choice.key()))
        .filter(word -> !own.isSet(choice) && choice.type().choices().containsKey(word))
        .map(word -> own.with(choice, word))
        .orElse(own);
  }
}

package nmfunmix.command;

import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import nmfunmix.UnmixException;
import nmfunmix.cube.Cube;
import nmfunmix.io.results.RunFile;
import nmfunmix.job.Destination;
import nmfunmix.job.Faults;
import nmfunmix.job.Host;
import nmfunmix.job.ImageUnmixing;
import nmfunmix.job.InputImage;
import nmfunmix.job.Inputs;
import nmfunmix.job.Output;
import nmfunmix.job.PreparationOptions;
import nmfunmix.job.ReadingOptions;
import nmfunmix.job.Request;
import nmfunmix.unmix.prepare.Preparation;

/** Does a command's work on each image of its source. */
record ImageLoop(Request request, Host host) {
  /** The work on one image. */
  @FunctionalInterface
  interface Task {
    Outcome on(InputImage image, Inputs inputs);
  }

  /** The work of a command that unmixes nothing, on an image that has been opened. */
  @FunctionalInterface
  interface Analysis {
    Findings of(InputImage image, Cube cube, Preparation preparation, Inputs inputs);
  }

  /**
   * What an {@link Analysis} found.
   *
   * @param figures for run.json
   */
  record Findings(
      List<Output> outputs,
      List<String> messages,
      List<String> warnings,
      Map<String, Number> figures) {}

  /** Learns and applies, or applies these spectra alone. */
  Outcome unmix(Optional<Path> applied) {
    ImageUnmixing unmixing = new ImageUnmixing(request, applied);
    return forEach(
        unmixing.reading(),
        (image, inputs) ->
            Outcome.of(unmixing.unmix(image, inputs, Destination.of(request, image.subfolder()))));
  }

  /** Opens, analyses and saves each image. */
  Outcome analyse(Analysis analysis) {
    ReadingOptions reading = ReadingOptions.of(request.values());
    return forEach(
        reading,
        (image, inputs) -> {
          long start = System.nanoTime();
          Cube cube = reading.open(image, inputs);
          Preparation preparation = PreparationOptions.of(request.values(), image, cube, inputs);
          long read = System.nanoTime();
          Findings findings = analysis.of(image, cube, preparation, inputs);
          return save(findings, image, RunFile.Seconds.between(start, read), inputs);
        });
  }

  /** Saves the findings with a record of the run, if the request names a folder. */
  Outcome save(Findings findings, InputImage image, RunFile.Seconds seconds, Inputs inputs) {
    RunFile.Call call =
        new RunFile.Call(request.command(), image.title(), request.recorded(), Map.of());
    RunFile run = RunFile.of(call, findings.figures, findings.warnings, seconds);
    Destination.of(request, image.subfolder())
        .ifPresent(place -> place.save(request.values(), findings.outputs, run, inputs));
    return Outcome.of(findings.outputs, findings.messages, findings.warnings);
  }

  /** A series that fails does not stop the others. */
  private Outcome forEach(ReadingOptions reading, Task task) {
    List<InputImage> images = reading.imagesIn(request.source().orElseThrow());
    if (images.size() == 1) {
      return on(images.get(0), task);
    }
    List<Outcome> outcomes = new ArrayList<>();
    List<String> faults = new ArrayList<>();
    try {
      for (InputImage image : images) {
        Faults.of(() -> outcomes.add(on(image, task)))
            .ifPresent(fault -> faults.add(image.title() + " failed: " + fault));
      }
    } catch (RuntimeException e) {
      outcomes.forEach(Outcome::close);
      throw e;
    }
    if (outcomes.isEmpty()) {
      throw new UnmixException(faults.get(0));
    }
    return Outcome.ofSeries(outcomes, faults);
  }

  private Outcome on(InputImage image, Task task) {
    try (Inputs inputs = new Inputs(host, request.threads())) {
      return task.on(image, inputs).holding(inputs.release());
    }
  }
}

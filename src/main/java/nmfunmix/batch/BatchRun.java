package nmfunmix.batch;

import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;
import nmfunmix.UnmixException;
import nmfunmix.UsageException;
import nmfunmix.io.results.Listing;
import nmfunmix.io.results.ResultFolder;
import nmfunmix.io.results.RunFile;
import nmfunmix.job.Destination;
import nmfunmix.job.Faults;
import nmfunmix.job.Host;
import nmfunmix.job.ImageUnmixing;
import nmfunmix.job.InputImage;
import nmfunmix.job.Inputs;
import nmfunmix.job.Request;

/** One run of a batch: the shared spectra if any, then each file, then the summary. */
public final class BatchRun {
  private final Request request;
  private final boolean overwrite;
  private final Path results;
  private final Shard shard;
  private final List<Listing.Entry> entries;
  private final Host host;
  private final List<String> warnings = new ArrayList<>();

  /** Lists the files, and refuses a wrong call. */
  public BatchRun(Request request, Host host) {
    this.request = request;
    this.host = host;
    overwrite = request.get(Request.OVERWRITE);
    results =
        request
            .get(Request.OUT)
            .orElseThrow(
                () ->
                    new UsageException(
                        "The option 'out' is missing: give a folder for the results."));
    BatchOptions.refuseWhatWouldBeIgnored(request.values());
    shard = Shard.parse(request.get(BatchOptions.SHARD));
    entries =
        new Listing(
                request.get(BatchOptions.FOLDER).orElseThrow(),
                request.get(BatchOptions.PATTERN),
                request.get(BatchOptions.RECURSIVE),
                request.get(BatchOptions.BAND_FOLDERS))
            .entries(results, request.auxiliaryFiles());
  }

  public BatchReport run() {
    String fingerprint = Fingerprint.of(request.values(), host);
    BatchSummary summary = new BatchSummary(results);
    summary.check(overwrite);
    List<Listing.Entry> mine = shard.of(entries);
    refuseOthers(mine, fingerprint);
    Optional<Path> applied = BatchOptions.applied(request.values());
    boolean together = applied.isEmpty() && request.get(BatchOptions.LEARN).equals("together");
    try (Inputs inputs = new Inputs(host, 1)) {
      applied.ifPresent(inputs::spectra); // A fault here is the call's, not each file's.
    }
    if (together) {
      RunFile shared =
          new BatchSpectra(request, results, entries, host).obtain(fingerprint, !shard.isPart());
      warnings.addAll(shared.warnings());
      fingerprint =
          shared.fingerprint() + " " + Fingerprint.ofContent(results.resolve(RunFile.ENDMEMBERS));
      refuseOthers(mine, fingerprint);
      applied = Optional.of(results);
    }
    if (request.get(BatchOptions.LEARN_ONLY)) {
      return new BatchReport(
          List.of(),
          together
              ? "The shared spectra are in " + results + "."
              : "There are no shared spectra to learn.",
          warnings,
          Optional.empty());
    }
    ImageUnmixing unmixing = new ImageUnmixing(request, applied);
    for (int i = 0; i < mine.size(); i++) {
      Listing.Entry entry = mine.get(i);
      unmix(
          entry,
          unmixing,
          fingerprint,
          new BatchProgress(host, entry.input(), i, mine.size()),
          summary);
    }
    return summary.finish(warnings, !shard.isPart());
  }

  /**
   * Else every file would fail on its own, and a summary of failures replace that of the results.
   */
  private void refuseOthers(List<Listing.Entry> mine, String batch) {
    Stream<String> marks =
        mine.stream()
            .map(entry -> results.resolve(entry.name()))
            .flatMap(folder -> Stream.of(folder, folder.resolve(InputImage.subfolder(0))))
            .flatMap(folder -> RunFile.in(folder).stream())
            .map(RunFile::fingerprint);
    if (!overwrite && marks.anyMatch(mark -> !mark.isEmpty() && !mark.startsWith(batch))) {
      throw madeOtherwise(results);
    }
  }

  static UnmixException madeOtherwise(Path results) {
    return new UnmixException(
        results
            + " holds results that were made with other options or spectra: choose another folder, or add"
            + " the option 'overwrite' to replace them.");
  }

  private void unmix(
      Listing.Entry entry,
      ImageUnmixing unmixing,
      String batch,
      Host progress,
      BatchSummary summary) {
    String fingerprint = batch + " " + Fingerprint.of("", entry.file());
    List<InputImage> images = new ArrayList<>();
    Faults.of(() -> images.addAll(unmixing.reading().imagesIn(entry.file())))
        .ifPresent(fault -> summary.failed(entry.input(), fault));
    for (InputImage image : images) {
      String name =
          image.subfolder().isEmpty() ? entry.name() : entry.name() + "/" + image.subfolder();
      Path folder = results.resolve(name);
      new ResultFolder(folder, false, List.of()).removeLeftovers();
      boolean finished = isFinished(folder, fingerprint);
      Destination destination = new Destination(folder, overwrite, fingerprint);
      Optional<String> fault =
          finished
              ? Optional.empty()
              : Faults.of(() -> unmix(image, unmixing, destination, progress));
      if (fault.isPresent()) {
        summary.failed((entry.input() + " " + image.subfolder()).strip(), fault.get());
      } else {
        summary.done(entry.input(), name, RunFile.read(folder), finished);
      }
    }
  }

  private void unmix(
      InputImage image, ImageUnmixing unmixing, Destination destination, Host progress) {
    try (Inputs inputs = new Inputs(progress, request.threads())) {
      inputs.workers().report("Opening", 0);
      unmixing.unmix(image, inputs, Optional.of(destination));
    }
  }

  private static boolean isFinished(Path folder, String fingerprint) {
    return RunFile.in(folder)
        .filter(run -> run.fingerprint().equals(fingerprint))
        .filter(run -> run.files().stream().allMatch(name -> Files.exists(folder.resolve(name))))
        .isPresent();
  }
}

package nmfunmix.command;

import java.io.File;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;
import nmfunmix.UnmixException;
import nmfunmix.io.results.Listing;
import nmfunmix.io.results.ResultFolder;
import nmfunmix.io.results.RunFile;

/** One run of a batch: the shared spectra if any, then each file, then the summary. */
final class BatchRun {
  private final UnmixFolder job;
  private final Path results;
  private final List<Listing.Entry> entries;
  private final Host host;
  private final List<String> warnings = new ArrayList<>();

  BatchRun(UnmixFolder job, Path results, List<Listing.Entry> entries, Host host) {
    this.job = job;
    this.results = results;
    this.entries = entries;
    this.host = host;
  }

  Outcome run(Shard shard) {
    String fingerprint = Fingerprint.of(job, host);
    BatchSummary summary = new BatchSummary(results);
    summary.check(job.overwrite);
    List<Listing.Entry> mine = shard.of(entries);
    refuseOthers(mine, fingerprint);
    Procedure procedure = job::learnAndApply;
    File applied = job.applied();
    if (applied != null) {
      try (Inputs inputs = new Inputs(host, 1)) {
        inputs.spectra(applied); // A fault here is the call's, not each file's.
      }
      procedure = new Applying(applied);
    } else if (job.learnsTogether()) {
      RunFile shared =
          new BatchSpectra(job, results, entries, host).obtain(fingerprint, !shard.isPart());
      warnings.addAll(shared.warnings());
      fingerprint =
          shared.fingerprint() + " " + Fingerprint.ofContent(results.resolve(RunFile.ENDMEMBERS));
      refuseOthers(mine, fingerprint);
      procedure = new Applying(results.toFile());
    }
    if (job.learnOnly) {
      return new Outcome(
          List.of(),
          List.of(
              job.learnsTogether()
                  ? "The shared spectra are in " + results + "."
                  : "There are no shared spectra to learn."),
          warnings,
          null,
          null,
          List.of());
    }
    for (int i = 0; i < mine.size(); i++) {
      Listing.Entry entry = mine.get(i);
      unmix(
          entry,
          procedure,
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
            .flatMap(folder -> Stream.of(folder, folder.resolve(ImageJob.subfolder(0))))
            .flatMap(folder -> RunFile.in(folder).stream())
            .map(RunFile::fingerprint);
    if (!job.overwrite && marks.anyMatch(mark -> !mark.isEmpty() && !mark.startsWith(batch))) {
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
      Listing.Entry entry, Procedure procedure, String batch, Host progress, BatchSummary summary) {
    String fingerprint = batch + " " + Fingerprint.of("", entry.file());
    List<ImageJob.Image> images = new ArrayList<>();
    Faults.of(() -> images.addAll(job.imagesIn(entry.file())))
        .ifPresent(fault -> summary.failed(entry.input(), fault));
    for (ImageJob.Image image : images) {
      String name =
          image.subfolder().isEmpty() ? entry.name() : entry.name() + "/" + image.subfolder();
      Path folder = results.resolve(name);
      new ResultFolder(folder, false, List.of()).removeLeftovers();
      boolean finished = isFinished(folder, fingerprint);
      Destination destination = new Destination(folder, job.overwrite, fingerprint);
      Optional<String> fault =
          finished
              ? Optional.empty()
              : Faults.of(() -> unmix(image, procedure, destination, progress));
      if (fault.isPresent()) {
        summary.failed((entry.input() + " " + image.subfolder()).strip(), fault.get());
      } else {
        summary.done(entry.input(), name, RunFile.read(folder), finished);
      }
    }
  }

  private void unmix(
      ImageJob.Image image, Procedure procedure, Destination destination, Host progress) {
    try (Inputs inputs = new Inputs(progress, job.threadCount())) {
      inputs.workers().report("Opening", 0);
      job.unmix(image, inputs, procedure, destination);
    }
  }

  private static boolean isFinished(Path folder, String fingerprint) {
    return RunFile.in(folder)
        .filter(run -> run.fingerprint().equals(fingerprint))
        .filter(run -> run.files().stream().allMatch(name -> Files.exists(folder.resolve(name))))
        .isPresent();
  }
}

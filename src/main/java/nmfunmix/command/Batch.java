package nmfunmix.command;

import java.io.File;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.CancellationException;
import nmfunmix.UnmixException;
import nmfunmix.UsageException;
import nmfunmix.io.results.Listing;
import nmfunmix.io.results.ResultFolder;
import nmfunmix.io.results.RunFile;

/** One run of a batch: the shared spectra if any, then each file, then the summary. */
final class Batch {
  private final UnmixFolder job;
  private final Path results;
  private final List<Listing.Entry> entries;
  private final Host host;
  private final List<String> warnings = new ArrayList<>();

  Batch(UnmixFolder job, Path results, List<Listing.Entry> entries, Host host) {
    this.job = job;
    this.results = results;
    this.entries = entries;
    this.host = host;
  }

  Outcome run(Shard shard) {
    String fingerprint = Fingerprint.of(job, host);
    BatchSummary summary = new BatchSummary(results);
    summary.check(job.overwrite);
    MappingJob.Unmixing unmixing = job::learnAndApply;
    File applied = job.applied();
    if (applied != null) {
      try (Inputs inputs = new Inputs(host, 1)) {
        inputs.spectra(applied); // A fault here is the call's, not each file's.
      }
      unmixing = MappingJob.applying(applied);
    } else if (job.learnsTogether()) {
      RunFile shared =
          new SharedSpectra(job, results, entries, host).obtain(fingerprint, !shard.isPart());
      warnings.addAll(shared.warnings());
      fingerprint =
          shared.fingerprint() + Fingerprint.ofContent(results.resolve(RunFile.ENDMEMBERS));
      unmixing = MappingJob.applying(results.toFile());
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
    List<Listing.Entry> mine = shard.of(entries);
    for (int i = 0; i < mine.size(); i++) {
      Listing.Entry entry = mine.get(i);
      unmix(
          entry,
          unmixing,
          fingerprint,
          new FileProgress(host, entry.input(), i, mine.size()),
          summary);
    }
    return summary.finish(warnings, !shard.isPart());
  }

  private void unmix(
      Listing.Entry entry,
      MappingJob.Unmixing unmixing,
      String batch,
      Host progress,
      BatchSummary summary) {
    String fingerprint = Fingerprint.of(batch, entry.file());
    List<ImageJob.Image> images = new ArrayList<>();
    attempt(() -> images.addAll(job.imagesIn(entry.file())))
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
              : attempt(() -> unmix(image, unmixing, destination, progress));
      if (fault.isPresent()) {
        summary.failed(entry.input(), fault.get());
      } else {
        summary.done(entry.input(), name, RunFile.read(folder), finished);
      }
    }
  }

  private void unmix(
      ImageJob.Image image, MappingJob.Unmixing unmixing, Destination destination, Host progress) {
    try (Inputs inputs = new Inputs(progress, job.threadCount())) {
      inputs.workers().report("Opening", 0);
      job.unmix(image, inputs, unmixing, destination);
    }
  }

  private static boolean isFinished(Path folder, String fingerprint) {
    return RunFile.in(folder)
        .filter(run -> run.fingerprint().equals(fingerprint))
        .filter(run -> run.files().stream().allMatch(name -> Files.exists(folder.resolve(name))))
        .isPresent();
  }

  /**
   * Does the work on one file, and returns what went wrong with it. A wrong call stops the batch.
   */
  static Optional<String> attempt(Runnable work) {
    try {
      work.run();
      return Optional.empty();
    } catch (UsageException | CancellationException e) {
      throw e;
    } catch (RuntimeException | OutOfMemoryError e) {
      return Optional.ofNullable(UnmixException.of(e).getMessage());
    }
  }
}

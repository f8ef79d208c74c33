package nmfunmix.command;

import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import nmfunmix.UnmixException;
import nmfunmix.cube.Cube;
import nmfunmix.io.results.Listing;
import nmfunmix.io.results.ResultFolder;
import nmfunmix.io.results.RunFile;
import nmfunmix.linalg.Workers;
import nmfunmix.unmix.Learning;
import nmfunmix.unmix.Mapping;
import nmfunmix.unmix.Mosaic;
import nmfunmix.unmix.Solution;

/**
 * The spectra that a batch learns from all its files. They are saved at the top of its results
 * folder, where a resumed batch and every shard find them.
 */
record BatchSpectra(UnmixFolder job, Path results, List<Listing.Entry> entries, Host host) {
  /**
   * The record of the saved spectra, which are learnt first if need be. Files that were added since
   * get the same spectra, so that their channels can be compared, unless results are to be
   * replaced.
   */
  RunFile obtain(String options, boolean mayLearn) {
    String files = options;
    for (Listing.Entry entry : entries) {
      files = Fingerprint.of(files, entry.file());
    }
    String fingerprint = options + " " + files;
    String wanted = job.overwrite && mayLearn ? fingerprint : options;
    Optional<RunFile> saved = RunFile.in(results);
    if (saved.isPresent() && saved.get().fingerprint().startsWith(wanted)) {
      return saved.get();
    }
    if (!mayLearn) {
      throw new UnmixException(
          results
              + " holds no shared spectra for these options: first run the same batch with"
              + " 'learn-only' in place of 'shard'.");
    }
    if (saved.isPresent() && !job.overwrite) {
      throw BatchRun.madeOtherwise(results);
    }
    learn(fingerprint);
    return RunFile.read(results);
  }

  private void learn(String fingerprint) {
    ResultFolder top = new ResultFolder(results, false, List.of());
    // A kill between two moves leaves some of the files, which are then this batch's to replace.
    Destination destination =
        new Destination(results, job.overwrite || top.wasInterrupted(), fingerprint);
    destination.check(List.of(RunFile.NAME, RunFile.ENDMEMBERS, "endmembers.png"));
    try (Inputs inputs = new Inputs(host, job.threadCount())) {
      Learning learning = job.learning(inputs);
      long start = System.nanoTime();
      Mosaic mosaic = gather(inputs.workers());
      long read = System.nanoTime();
      Mosaic.Shared shared = mosaic.learn(learning, job.mapping());
      Solution solution = shared.solution();
      RunFile.Seconds seconds =
          new RunFile.Seconds((read - start) / 1e9, (System.nanoTime() - read) / 1e9, 0);
      Mapping.Scale scale = job.mapping().scale();
      RunFile.Call call =
          job.call(entries.size() + (entries.size() == 1 ? " file" : " files"), solution);
      if (shared.offsetsDiffer() && job.background.isEmpty()) {
        call.options().put("offset", FittingJob.ESTIMATE);
      }
      destination.save(
          job,
          ResultOutputs.spectra(
              "endmembers", solution.endmembers(scale), solution.uncertainty(scale)),
          RunFile.of(call, solution, job.mapping(), null, seconds),
          inputs);
    }
  }

  /** A bad file is passed over here, and reported when its turn comes. */
  private Mosaic gather(Workers workers) {
    List<ImageJob.Image> images = new ArrayList<>();
    List<String> faults = new ArrayList<>();
    for (Listing.Entry entry : entries) {
      workers.checkCancelled();
      Faults.of(() -> images.addAll(job.imagesIn(entry.file()))).ifPresent(faults::add);
    }
    int unreadable = faults.size();
    Mosaic mosaic = new Mosaic(images.size(), workers);
    for (int i = 0; i < images.size(); i++) {
      ImageJob.Image image = images.get(i);
      workers.report("Sampling " + image.title(), (double) i / images.size());
      Faults.of(() -> add(image, mosaic))
          .ifPresent(fault -> faults.add(image.title() + ": " + fault));
    }
    if (faults.size() == unreadable + images.size()) {
      throw new UnmixException("No file can be learnt from. " + faults.get(0));
    }
    return mosaic;
  }

  private void add(ImageJob.Image image, Mosaic mosaic) {
    try (Inputs inputs = new Inputs(host, job.threadCount())) {
      Cube cube = job.open(image, inputs);
      mosaic.add(cube, job.preparation(image, cube, inputs));
    }
  }
}

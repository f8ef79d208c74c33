package nmfunmix.batch;

import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import nmfunmix.UnmixException;
import nmfunmix.cube.Cube;
import nmfunmix.io.results.Listing;
import nmfunmix.io.results.ResultFolder;
import nmfunmix.io.results.RunFile;
import nmfunmix.job.Destination;
import nmfunmix.job.Faults;
import nmfunmix.job.Host;
import nmfunmix.job.ImageUnmixing;
import nmfunmix.job.InputImage;
import nmfunmix.job.Inputs;
import nmfunmix.job.PreparationOptions;
import nmfunmix.job.Request;
import nmfunmix.job.ResultOutputs;
import nmfunmix.linalg.Workers;
import nmfunmix.unmix.Mapping;
import nmfunmix.unmix.Mosaic;
import nmfunmix.unmix.Options;
import nmfunmix.unmix.Solution;

/**
 * The spectra that a batch learns from all its files. They are saved at the top of its results
 * folder, where a resumed batch and every shard find them.
 */
record BatchSpectra(Request request, Path results, List<Listing.Entry> entries, Host host) {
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
    String wanted = request.get(Request.OVERWRITE) && mayLearn ? fingerprint : options;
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
    if (saved.isPresent() && !request.get(Request.OVERWRITE)) {
      throw BatchRun.madeOtherwise(results);
    }
    learn(fingerprint);
    return RunFile.read(results);
  }

  private void learn(String fingerprint) {
    ResultFolder top = new ResultFolder(results, false, List.of());
    // A kill between two moves leaves some of the files, which are then this batch's to replace.
    Destination destination =
        new Destination(
            results, request.get(Request.OVERWRITE) || top.wasInterrupted(), fingerprint);
    destination.check(List.of(RunFile.NAME, RunFile.ENDMEMBERS, "endmembers.png"));
    try (Inputs inputs = new Inputs(host, request.threads())) {
      ImageUnmixing unmixing = new ImageUnmixing(request, Optional.empty());
      Options options = unmixing.options(inputs);
      long start = System.nanoTime();
      Mosaic mosaic = gather(unmixing, inputs.workers());
      long read = System.nanoTime();
      Mosaic.Shared shared = mosaic.learn(options);
      Solution solution = shared.solution();
      RunFile.Call call =
          unmixing.call(entries.size() + (entries.size() == 1 ? " file" : " files"), solution);
      if (shared.offsetsDiffer() && !request.values().isSet(PreparationOptions.BACKGROUND)) {
        call.options().put(PreparationOptions.OFFSET.key(), PreparationOptions.ESTIMATE);
      }
      Mapping.Scale scale = options.mapping().scale();
      destination.save(
          request.values(),
          ResultOutputs.spectra(
              "endmembers", solution.endmembers(scale), solution.uncertainty(scale)),
          RunFile.of(call, solution, options.mapping(), RunFile.Seconds.between(start, read)),
          inputs);
    }
  }

  /** A bad file is passed over here, and reported when its turn comes. */
  private Mosaic gather(ImageUnmixing unmixing, Workers workers) {
    List<InputImage> images = new ArrayList<>();
    List<String> faults = new ArrayList<>();
    for (Listing.Entry entry : entries) {
      workers.checkCancelled();
      Faults.of(() -> images.addAll(unmixing.reading().imagesIn(entry.file())))
          .ifPresent(faults::add);
    }
    int unreadable = faults.size();
    Mosaic mosaic = new Mosaic(images.size(), workers);
    for (int i = 0; i < images.size(); i++) {
      InputImage image = images.get(i);
      workers.report("Sampling " + image.title(), (double) i / images.size());
      Faults.of(() -> add(unmixing, image, mosaic))
          .ifPresent(fault -> faults.add(image.title() + ": " + fault));
    }
    if (faults.size() == unreadable + images.size()) {
      throw new UnmixException("No file can be learnt from. " + faults.get(0));
    }
    return mosaic;
  }

  private void add(ImageUnmixing unmixing, InputImage image, Mosaic mosaic) {
    try (Inputs inputs = new Inputs(host, request.threads())) {
      Cube cube = unmixing.reading().open(image, inputs);
      mosaic.add(cube, unmixing.preparation(image, cube, inputs));
    }
  }
}

package nmfunmix.job;

import java.nio.file.Path;
import java.util.List;
import java.util.Optional;
import nmfunmix.io.results.ResultFolder;
import nmfunmix.io.results.RunFile;
import nmfunmix.option.OptionValues;

/**
 * Where one result is saved.
 *
 * @param fingerprint for run.json, by which a batch knows its own finished work; else empty
 */
public record Destination(Path folder, boolean overwrite, String fingerprint) {
  /** The folder for one image of a request, if its results are to be saved. */
  public static Optional<Destination> of(Request request, String subfolder) {
    return request
        .get(Request.OUT)
        .map(out -> new Destination(out.resolve(subfolder), request.get(Request.OVERWRITE), ""));
  }

  /** Fails now, before any long work, if files of these names could not be saved. */
  public void check(List<String> files) {
    new ResultFolder(folder, overwrite, List.of()).check(files);
  }

  /** Saves the outputs in the format that the values name, and then the record. */
  public void save(OptionValues values, List<Output> outputs, RunFile run, Inputs inputs) {
    long start = System.nanoTime();
    new ResultFolder(folder, overwrite, inputs.files())
        .save(
            partial -> {
              List<String> files =
                  new OutputWriter(partial, ImageFormat.of(values).isEnvi(), inputs.workers())
                      .write(outputs);
              run.write(partial, files, fingerprint, (System.nanoTime() - start) / 1e9);
            });
  }
}

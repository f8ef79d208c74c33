package nmfunmix.command;

import java.nio.file.Path;
import java.util.List;
import nmfunmix.io.results.ResultFolder;
import nmfunmix.io.results.RunFile;

/**
 * Where one result is saved.
 *
 * @param fingerprint for run.json, by which a batch knows its own finished work; else empty
 */
record Destination(Path folder, boolean overwrite, String fingerprint) {
  void check(List<String> files) {
    new ResultFolder(folder, overwrite, List.of()).check(files);
  }

  void save(MappingJob job, List<Output> outputs, RunFile run, Inputs inputs) {
    long start = System.nanoTime();
    new ResultFolder(folder, overwrite, inputs.files())
        .save(
            partial -> {
              List<String> files =
                  new OutputWriter(partial, job.format.equals("envi"), inputs.workers())
                      .write(outputs);
              run.write(partial, files, fingerprint, (System.nanoTime() - start) / 1e9);
            });
  }
}

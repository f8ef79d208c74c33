package nmfunmix.command;

import java.io.File;
import java.nio.file.Files;
import java.nio.file.Path;
import nmfunmix.Progress;
import nmfunmix.UsageException;
import nmfunmix.cube.Cube;
import nmfunmix.cube.Spectra;
import nmfunmix.io.results.RunFile;
import nmfunmix.io.results.SavedSolution;
import nmfunmix.unmix.Mapping;
import nmfunmix.unmix.Options;
import nmfunmix.unmix.Result;
import nmfunmix.unmix.Solution;
import nmfunmix.unmix.Unmixer;
import org.jspecify.annotations.Nullable;

/** Applies a table of spectra, or the whole solution in a results folder. */
record Applying(File source) implements Procedure {

  @Override
  public Result of(Cube cube, Options options, Inputs inputs) {
    Spectra table = inputs.spectra(source);
    Progress progress = inputs.workers().progress();
    Path folder = source.toPath();
    if (!Files.isRegularFile(folder.resolve(RunFile.NAME))) {
      return new Unmixer(options, progress).apply(cube, table);
    }
    RunFile run = RunFile.read(folder);
    requireAlike(run, "dark", options.preparation().dark());
    requireAlike(run, "white", options.preparation().white());
    Solution solution =
        new SavedSolution(folder, run).with(table, LearningJob.abundanceModel(run.options()));
    Options adapted = options.with(merged(run.mapping(), options.mapping()));
    if (leavesOffsetOpen(run)) {
      adapted = adapted.with(options.preparation().estimatingOffset());
    }
    return new Unmixer(adapted, progress).apply(cube, solution);
  }

  /** A batch's shared spectra belong to no one image, and may leave each its own offset. */
  private static boolean leavesOffsetOpen(RunFile run) {
    return run.relativeError() == null
        && FittingJob.ESTIMATE.equalsIgnoreCase(run.options().get("offset"));
  }

  /**
   * A reference changes the units of the spectra and of the noise model. It belongs to one
   * recording, so the earlier run's is not taken unasked.
   */
  private void requireAlike(RunFile run, String kind, @Nullable Cube reference) {
    boolean used = !run.options().getOrDefault(kind, "").isEmpty();
    if (used != (reference != null)) {
      throw new UsageException(
          "The results in %s were made %s a %s reference: %s '%s' here too, or give only their %s as 'spectra'."
              .formatted(
                  source,
                  used ? "with" : "without",
                  kind,
                  used ? "give" : "leave out",
                  kind,
                  RunFile.ENDMEMBERS));
    }
  }

  /** The saved maps come back unless this job asks for another kind. */
  private static Mapping merged(Mapping saved, Mapping asked) {
    boolean replacesSmoothing =
        asked.smoothing() > 0 || asked.standardErrors() || asked.maxComponents() > 0;
    boolean replacesLimit = asked.smoothing() > 0 || asked.maxComponents() > 0;
    return new Mapping(
        asked.scale() == Mapping.Scale.INTENSITY ? saved.scale() : asked.scale(),
        replacesLimit ? asked.maxComponents() : saved.maxComponents(),
        asked.standardErrors(),
        replacesSmoothing ? asked.smoothing() : saved.smoothing());
  }
}

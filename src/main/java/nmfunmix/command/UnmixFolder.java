package nmfunmix.command;

import java.io.File;
import java.nio.file.Path;
import java.util.Objects;
import nmfunmix.UsageException;
import nmfunmix.io.results.Listing;
import org.jspecify.annotations.Nullable;
import org.scijava.command.Command;
import org.scijava.plugin.Attr;
import org.scijava.plugin.Parameter;
import org.scijava.plugin.Plugin;

/** Unmixes every image in a folder. Running it again finishes what is missing. */
@Plugin(type = Command.class, headless = true)
public final class UnmixFolder extends LearningJob {
  @Parameter(
      label = "Folder of images",
      description = "The folder of images.",
      style = "directory",
      persist = false)
  @Nullable File folder;

  @Parameter(
      label = "File names like",
      description = "Which files to take, with * for any text and ? for any letter.",
      required = false,
      persist = false)
  String pattern = "*";

  @Parameter(
      label = "Include subfolders",
      description = "Takes the images in subfolders too.",
      required = false,
      persist = false)
  boolean recursive;

  @Parameter(
      label = "Learn the spectra",
      description =
          "together: one set from all files, so that their channels can be compared. each: "
              + "a set per file. With known spectra and no rank or method, nothing is learnt.",
      choices = {"together", "each"},
      required = false,
      persist = false,
      attrs = {
        @Attr(name = "together", value = "From all files together"),
        @Attr(name = "each", value = "For each file on its own")
      })
  String learn = "together";

  @Parameter(
      label = "Each subfolder is one image",
      description = "Takes each subfolder as one image, with a file per band.",
      required = false,
      persist = false,
      attrs = @Attr(name = Option.GROUP, value = "BANDS"))
  boolean bandFolders;

  @Parameter(
      label = "Only learn the spectra",
      description = "Stops once the shared spectra are saved. The first step on a cluster.",
      required = false,
      persist = false,
      attrs = @Attr(name = Option.GROUP, value = "SOLVER"))
  boolean learnOnly;

  @Parameter(
      label = "Shard",
      description =
          "i/n, such as 3/8: unmixes only every n-th file from the i-th on, and writes no "
              + "summary. A last run without it writes the summary.",
      required = false,
      persist = false,
      attrs = @Attr(name = Option.GROUP, value = "SOLVER"))
  String shard = "";

  @Override
  Outcome execute(Host host) {
    if (out == null) {
      throw new UsageException("The option 'out' is missing: give a folder for the results.");
    }
    refuseWhatWouldBeIgnored();
    Shard part = Shard.parse(shard);
    Path results = out.toPath();
    Listing listing =
        new Listing(Objects.requireNonNull(folder).toPath(), pattern, recursive, bandFolders);
    return new BatchRun(this, results, listing.entries(results, auxiliaryFiles()), host).run(part);
  }

  private void refuseWhatWouldBeIgnored() {
    if (learnOnly && !shard.isEmpty()) {
      throw new UsageException(
          "Both 'learn-only' and 'shard' are given: run them one after the other.");
    }
    if (recursive && bandFolders) {
      throw new UsageException("Both 'recursive' and 'band-folders' are given: choose one.");
    }
    for (String key : keys()) {
      if (applied() != null && !option(key).isDefault(this)) {
        throw new UsageException(
            "The option '"
                + key
                + "' does nothing where all the spectra are known: leave it out, or give 'rank' to learn more.");
      }
    }
  }

  @Override
  @Nullable File applied() {
    return rank.equals(Option.AUTO) && method.equals(Option.AUTO) && !refine ? spectra : null;
  }

  boolean learnsTogether() {
    return applied() == null && learn.equals("together");
  }
}

package nmfunmix.batch;

import java.nio.file.Path;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;
import nmfunmix.UsageException;
import nmfunmix.job.LearningOptions;
import nmfunmix.job.MappingOptions;
import nmfunmix.option.Option;
import nmfunmix.option.OptionValues;
import nmfunmix.option.ValueType;
import nmfunmix.unmix.method.Methods;

/** The options that only a batch has. */
public final class BatchOptions {
  public static final Option<Optional<Path>> FOLDER =
      Option.of("folder", "Folder of images", "The folder of images.", ValueType.FOLDER)
          .mandatory();
  static final Option<String> PATTERN =
      Option.of(
              "pattern",
              "File names like",
              "Which files to take, with * for any text and ? for any letter.",
              ValueType.TEXT)
          .byDefault("*");
  static final Option<Boolean> RECURSIVE =
      Option.flag("recursive", "Include subfolders", "Takes the images in subfolders too.");
  static final Option<String> LEARN =
      Option.of(
          "learn",
          "Learn the spectra",
          "together: one set from all files, so that their channels can be compared. each: a set per"
              + " file. With known spectra and no rank or method, nothing is learnt.",
          ValueType.choice("together=From all files together", "each=For each file on its own"));
  static final Option<Boolean> BAND_FOLDERS =
      Option.flag(
              "band-folders",
              "Each subfolder is one image",
              "Takes each subfolder as one image, with a file per band.")
          .in(Option.Group.BANDS);
  static final Option<Boolean> LEARN_ONLY =
      Option.flag(
              "learn-only",
              "Only learn the spectra",
              "Stops once the shared spectra are saved. The first step on a cluster.")
          .in(Option.Group.SOLVER);
  static final Option<String> SHARD =
      Option.of(
              "shard",
              "Shard",
              "i/n, such as 3/8: unmixes only every n-th file from the i-th on, and writes no summary. A"
                  + " last run without it writes the summary.",
              ValueType.TEXT)
          .in(Option.Group.SOLVER);

  public static final List<Option<?>> OPTIONS =
      List.of(FOLDER, PATTERN, RECURSIVE, LEARN, BAND_FOLDERS, LEARN_ONLY, SHARD);

  private BatchOptions() {}

  /** The spectra to apply as they are; empty if any are to be learnt. */
  static Optional<Path> applied(OptionValues values) {
    return values
        .get(MappingOptions.SPECTRA)
        .filter(
            spectra ->
                Stream.of(LearningOptions.RANK, Methods.METHOD, LearningOptions.REFINE)
                    .noneMatch(values::isSet));
  }

  static void refuseWhatWouldBeIgnored(OptionValues values) {
    if (values.get(LEARN_ONLY) && values.isSet(SHARD)) {
      throw new UsageException(
          "Both 'learn-only' and 'shard' are given: run them one after the other.");
    }
    if (values.get(RECURSIVE) && values.get(BAND_FOLDERS)) {
      throw new UsageException("Both 'recursive' and 'band-folders' are given: choose one.");
    }
    for (Option<?> option : LearningOptions.OPTIONS) {
      if (values.isSet(option) && applied(values).isPresent()) {
        throw new UsageException(
            "The option '"
                + option.key()
                + "' does nothing where all the spectra are known: leave it out, or give 'rank' to learn more.");
      }
    }
  }
}

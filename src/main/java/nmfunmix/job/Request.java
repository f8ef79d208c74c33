package nmfunmix.job;

import java.io.File;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.OptionalInt;
import java.util.stream.Stream;
import nmfunmix.UsageException;
import nmfunmix.io.image.ImageFiles;
import nmfunmix.option.Option;
import nmfunmix.option.OptionValues;
import nmfunmix.option.ValueType;

/**
 * One call of a command, with its options checked. It is immutable.
 *
 * @param command its word on the command line
 * @param image an ImagePlus, a Cube or an ImgLib2 image, in place of the option {@link #IMAGE}
 */
public record Request(
    String command, String menuLabel, OptionValues values, Optional<Object> image) {
  public static final Option<Optional<Path>> IMAGE =
      Option.of(
              "image",
              "Image",
              "The image file, or a folder with one file per band.",
              ValueType.IMAGE)
          .mandatory();
  public static final Option<Optional<Path>> OUT =
      Option.of(
          "out",
          "Save results in folder",
          "The folder for the results. It is made if it does not exist.",
          ValueType.FOLDER);
  public static final Option<Boolean> OVERWRITE =
      Option.flag(
          "overwrite",
          "Replace existing results",
          "Replaces results that are already in that folder.");
  public static final Option<OptionalInt> THREADS =
      Option.of(
              "threads",
              "Threads",
              "How many processor cores to use; auto uses all. The results are the same.",
              ValueType.wholeOrAuto(1, 1024))
          .in(Option.Group.SOLVER);

  /** The options of every command. */
  public static final List<Option<?>> COMMON = List.of(OUT, OVERWRITE, THREADS);

  /** Refuses a missing option, and one that would be ignored. */
  public Request {
    for (Option<?> option : values.options()) {
      if (option.required()
          && !values.isSet(option)
          && !(option.key().equals(IMAGE.key()) && image.isPresent())) {
        String what = option.description();
        throw new UsageException(
            "The option '"
                + option.key()
                + "' is missing: give "
                + Character.toLowerCase(what.charAt(0))
                + what.substring(1));
      }
    }
    values.refuseIneffective();
  }

  public <T> T get(Option<T> option) {
    return values.get(option);
  }

  /** The image to work on: the one in memory, or else the path. */
  public Optional<Object> source() {
    return image.or(() -> get(IMAGE));
  }

  public int threads() {
    return get(THREADS).orElse(Runtime.getRuntime().availableProcessors());
  }

  /** Every option that bears on the run, as run.json states it. */
  public Map<String, String> recorded() {
    Map<String, String> options = values.effective();
    options.remove(IMAGE.key());
    options.put(THREADS.key(), String.valueOf(threads()));
    return options;
  }

  /** The references, masks and tables that the options name. In a folder, they are no specimens. */
  public List<Path> auxiliaryFiles() {
    return values.options().stream()
        .filter(Option::namesFile)
        .map(option -> new File(values.text(option)))
        .filter(File::exists)
        .map(File::toPath)
        .flatMap(
            file -> Files.isDirectory(file) ? Stream.of(file) : ImageFiles.partsOf(file).stream())
        .toList();
  }
}

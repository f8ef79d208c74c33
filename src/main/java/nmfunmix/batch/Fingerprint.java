package nmfunmix.batch;

import ij.ImagePlus;
import java.io.File;
import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.Optional;
import java.util.Set;
import java.util.UUID;
import java.util.stream.Stream;
import nmfunmix.Version;
import nmfunmix.io.image.ImageFiles;
import nmfunmix.io.results.FileFaults;
import nmfunmix.io.results.RunFile;
import nmfunmix.job.Host;
import nmfunmix.option.Option;
import nmfunmix.option.OptionValues;
import org.apache.commons.io.FileUtils;

/** Digests of all that a result depends on, so that a batch never accepts another's result. */
final class Fingerprint {
  /** These choose the files and the way of working, and change no result. */
  private static final Set<String> IRRELEVANT =
      Set.of(
          "out",
          "overwrite",
          "threads",
          "shard",
          "learn-only",
          "folder",
          "pattern",
          "recursive",
          "fiji");

  private Fingerprint() {}

  /** Of the version, the options, and the files and ROIs that they name. */
  static String of(OptionValues values, Host host) {
    StringBuilder text = new StringBuilder(Version.NUMBER);
    for (Option<?> option : values.options()) {
      String value = values.text(option);
      if (IRRELEVANT.contains(option.key()) || !values.isSet(option)) {
        continue;
      }

      text.append('\n')
          .append(option.key())
          .append('=')
          .append(option.namesFile() ? named(value, host) : value);
    }
    return digest(text.toString());
  }

  /** Of another digest and a file, by its size and time; with its header or data if it is ENVI. */
  static String of(String digest, Path input) {
    File file = input.toFile();

    Stream<File> parts =
        file.isDirectory()
            ? FileUtils.listFiles(file, null, false).stream().sorted()
            : ImageFiles.partsOf(input).stream().map(Path::toFile);
    return digest(digest + parts.filter(File::isFile).map(Fingerprint::stamp).toList());
  }

  /** Of a small file's text. */
  static String ofContent(Path file) {
    try {
      return digest(Files.readString(file));
    } catch (IOException e) {
      throw FileFaults.reading(file, e);
    }
  }

  private static String digest(String text) {
    return UUID.nameUUIDFromBytes(text.getBytes(StandardCharsets.UTF_8)).toString();
  }

  private static String named(String value, Host host) {
    File table = new File(value, RunFile.ENDMEMBERS);
    if (table.isFile()) {
      // The rest of a results folder, such as a batch's summary, may change without harm.
      return stamp(table) + stamp(new File(value, RunFile.NAME));
    }
    if (new File(value).exists()) {
      return of("", Path.of(value));
    }
    Optional<ImagePlus> shown = host.image(value);
    if (shown.isPresent()) {
      return value + shown.get().getID() + shown.get().getRawStatistics();
    }
    return value
        + host.rois().stream()
            .map(roi -> roi.getName() + Arrays.hashCode(ij.io.RoiEncoder.saveAsByteArray(roi)))
            .toList();
  }

  private static String stamp(File file) {
    return file.getName() + " " + file.length() + " " + file.lastModified();
  }
}

package nmfunmix.io.image.envi;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.stream.Stream;
import nmfunmix.cube.store.Unreadable;
import org.apache.commons.io.FilenameUtils;

/** Finds either file of an ENVI pair from the other: "a.img" goes with "a.hdr" or "a.img.hdr". */
public final class EnviPair {
  private static final List<String> DATA_ENDINGS =
      List.of(
          "", ".img", ".dat", ".raw", ".bsq", ".bil", ".bip", ".bin", ".cube", ".hyspex", ".envi",
          ".sli");

  private EnviPair() {}

  /** Whether the name is that of a header. */
  public static boolean isHeader(Path file) {
    return file.toString().toLowerCase(Locale.ROOT).endsWith(".hdr");
  }

  /** Whether the name is one that ENVI data files have. */
  public static boolean isData(String name) {
    String extension = FilenameUtils.getExtension(name).toLowerCase(Locale.ROOT);
    return DATA_ENDINGS.contains(extension.isEmpty() ? "" : "." + extension);
  }

  /** The header of a data file, if it has one. */
  public static Optional<Path> header(Path data) {
    return Stream.of(data.toString(), FilenameUtils.removeExtension(data.toString()))
        .flatMap(base -> existing(base, ".hdr"))
        .findFirst();
  }

  /** The files beside a header that could be its data. */
  public static List<Path> candidates(Path header) {
    String base = FilenameUtils.removeExtension(header.toString());
    return DATA_ENDINGS.stream().flatMap(ending -> existing(base, ending)).toList();
  }

  static Path data(Path header) throws IOException {
    List<Path> found = new ArrayList<>();
    for (Path data : candidates(header)) {
      if (Files.isSameFile(header(data).orElse(header), header)) {
        found.add(data);
      }
    }
    if (found.isEmpty()) {
      throw new Unreadable("no data file of the same name is beside it; give the data file");
    }
    if (found.size() > 1) {
      throw new Unreadable(
          "both %s and %s could be its data; give the data file"
              .formatted(found.get(0).getFileName(), found.get(1).getFileName()));
    }
    return found.get(0);
  }

  private static Stream<Path> existing(String base, String ending) {
    return Stream.of(ending, ending.toUpperCase(Locale.ROOT))
        .map(spelt -> Path.of(base + spelt))
        .filter(Files::isRegularFile)
        .limit(1);
  }
}

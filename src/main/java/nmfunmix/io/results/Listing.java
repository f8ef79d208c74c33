package nmfunmix.io.results;

import java.io.File;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import java.util.stream.Stream;
import nmfunmix.UnmixException;
import nmfunmix.UsageException;
import nmfunmix.io.image.ImageFiles;
import nmfunmix.io.image.NaturalOrder;
import org.apache.commons.io.FilenameUtils;
import org.apache.commons.io.IOCase;

/**
 * The images in a folder, each with a results folder of its own.
 *
 * @param pattern for a file's name, with * and ?, in any letter case
 * @param recursive whether to look into subfolders
 * @param bandFolders whether each subfolder is one image, with a file per band
 */
public record Listing(Path folder, String pattern, boolean recursive, boolean bandFolders) {
  /** What a batch writes at the top of its own results folder. */
  private static final Set<String> RESERVED =
      Set.of(RunFile.NAME, RunFile.ENDMEMBERS, "endmembers.png", "summary.csv", "index.html");

  /**
   * One image.
   *
   * @param input its path below the folder
   * @param name the path of its results below the results folder
   */
  public record Entry(Path file, String input, String name) {}

  /**
   * The images in natural order, leaving out hidden files and earlier results; at least one.
   *
   * @param others files that are no inputs either
   */
  public List<Entry> entries(Path results, List<Path> others) {
    List<Path> files = new ArrayList<>();
    try {
      if (bandFolders && isSame(folder, results)) {
        throw new UsageException(
            "The results would go among the bands in "
                + folder
                + ": choose another folder for them.");
      }
      collect(folder, results, files);
      for (Path other : others) {
        files.removeIf(file -> absolute(file).equals(absolute(other)));
      }
    } catch (IOException e) {
      throw FileFaults.reading(folder, e);
    }
    if (files.isEmpty()) {
      throw new UnmixException(
          "There is no image in "
              + folder
              + (pattern.equals("*") ? "" : " that matches " + pattern)
              + ": choose the folder that holds the files.");
    }
    files.sort(Comparator.comparing(this::relative, NaturalOrder.NAMES));
    return named(files);
  }

  private void collect(Path directory, Path results, List<Path> files) throws IOException {
    Set<String> saved = new HashSet<>(RunFile.filesOf(directory));
    saved.addAll(RESERVED);
    List<Path> children;
    try (Stream<Path> listed = Files.list(directory)) {
      children = listed.toList();
    }
    for (Path child : children) {
      String name = String.valueOf(child.getFileName());
      if (name.startsWith(".") || saved.contains(name) || isSame(child, results)) {
        continue;
      }
      boolean matches = FilenameUtils.wildcardMatch(name, pattern, IOCase.INSENSITIVE);
      if (!Files.isDirectory(child)) {
        if (matches && !bandFolders && ImageFiles.isImage(child)) {
          files.add(child);
        }

      } else if (bandFolders) {
        if (matches && !Files.exists(child.resolve(RunFile.NAME))) {
          files.add(child);
        }
      } else if (recursive && !Files.isSymbolicLink(child)) {
        collect(child, results, files);
      }
    }
  }

  /**
   * Each is named after its file without the extension. Where that name is also another's, or a
   * subfolder's, in any letter case, it keeps the extension and, if need be, takes a number.
   */
  private List<Entry> named(List<Path> files) {
    Set<String> taken = new HashSet<>(RESERVED);
    Map<String, Integer> claims = new HashMap<>();
    for (Path file : files) {
      claims.merge(key(stem(file)), 1, Integer::sum);
      for (Path up = folder.relativize(file).getParent(); up != null; up = up.getParent()) {
        taken.add(key(FilenameUtils.separatorsToUnix(up.toString())));
      }
    }
    List<Entry> entries = new ArrayList<>();
    for (Path file : files) {
      String name = stem(file);
      if (claims.getOrDefault(key(name), 0) > 1 || taken.contains(key(name))) {
        String longer = name + relative(file).substring(name.length()).replace('.', '_');
        name = longer;
        for (int n = 2; taken.contains(key(name)) || claims.containsKey(key(name)); n++) {
          name = longer + "_" + n;
        }
      }
      taken.add(key(name));
      entries.add(new Entry(file, relative(file), name));
    }
    return entries;
  }

  private static boolean isSame(Path folder, Path results) throws IOException {
    return Files.isDirectory(folder) && Files.exists(results) && Files.isSameFile(folder, results);
  }

  private static Path absolute(Path file) {
    return file.toAbsolutePath().normalize();
  }

  private String stem(Path file) {
    return relative(bandFolders ? file : file.resolveSibling(ImageFiles.stem(file)));
  }

  private String relative(Path file) {
    return folder.relativize(file).toString().replace(File.separatorChar, '/');
  }

  private static String key(String name) {
    return name.toLowerCase(Locale.ROOT);
  }
}

package nmfunmix.io.results;

import static java.nio.file.LinkOption.NOFOLLOW_LINKS;
import static java.nio.file.StandardCopyOption.ATOMIC_MOVE;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collection;
import java.util.Comparator;
import java.util.List;
import java.util.Objects;
import java.util.concurrent.ThreadLocalRandom;
import java.util.stream.Stream;
import nmfunmix.UnmixException;
import org.apache.commons.io.FileUtils;

/**
 * Where results go. They are written to a hidden folder and then moved: a new folder appears in one
 * step, and in an existing one run.json comes last, so its presence means a whole result.
 *
 * @param inputs files that the job reads, which are never replaced
 */
public record ResultFolder(Path path, boolean overwrite, List<Path> inputs) {
  /** The start of the name of a folder that is still being written. */
  private static final String PARTIAL = ".partial-";

  /** Writes files into a folder. */
  @FunctionalInterface
  public interface Contents {
    void writeTo(Path folder) throws IOException;
  }

  public ResultFolder {
    path = path.toAbsolutePath().normalize();
  }

  /** Fails now, before any long work, if files of these names could not be saved. */
  public void check(Collection<String> names) {
    try {
      refuseToReplace(names);
      Path nearest = path;
      while (!Files.exists(nearest) && nearest.getParent() != null) {
        nearest = nearest.getParent();
      }
      Files.delete(Files.createDirectory(nearest.resolve(partialName())));
    } catch (IOException e) {
      throw FileFaults.writing(path, e);
    }
  }

  /** Saves all of the contents, or none. */
  public void save(Contents contents) {
    Path parent = path.getParent();
    Path home = parent == null || Files.exists(path) ? path : parent;
    Path partial = home.resolve(partialName());
    Thread cleanUp = new Thread(() -> FileUtils.deleteQuietly(partial.toFile()));
    Runtime.getRuntime().addShutdownHook(cleanUp);
    try {
      contents.writeTo(Files.createDirectories(partial));
      publish(partial);
    } catch (IOException e) {
      throw FileFaults.writing(path, e);
    } catch (UncheckedIOException e) {
      throw FileFaults.writing(path, Objects.requireNonNull(e.getCause()));
    } finally {
      if (Files.exists(partial)) {
        FileUtils.deleteQuietly(partial.toFile());
      }
      Runtime.getRuntime().removeShutdownHook(cleanUp);
    }
  }

  /** Whether a run was killed while it wrote into this folder. */
  public boolean wasInterrupted() {
    return !leftovers().isEmpty();
  }

  /** Removes what a killed run left half written for this folder. */
  public void removeLeftovers() {
    leftovers().forEach(partial -> FileUtils.deleteQuietly(partial.toFile()));
  }

  private List<Path> leftovers() {
    List<Path> found = new ArrayList<>();
    for (Path home : List.of(path, path.resolveSibling(""))) {
      String[] names = home.toFile().list((folder, name) -> name.startsWith(partialPrefix()));
      for (String name : names == null ? new String[0] : names) {
        found.add(home.resolve(name));
      }
    }
    return found;
  }

  /** One run at a time publishes, so that two never interleave their files. */
  private void publish(Path partial) throws IOException {
    synchronized (ResultFolder.class) {
      if (!Files.exists(path)) {
        Files.move(partial, path, ATOMIC_MOVE);
        return;
      }
      List<String> names;
      try (Stream<Path> files = Files.list(partial)) {
        names =
            files
                .map(file -> String.valueOf(file.getFileName()))
                .sorted(Comparator.comparing(RunFile.NAME::equals))
                .toList();
      }
      List<String> outdated = new ArrayList<>();
      if (names.contains(RunFile.NAME)) {
        outdated.add(RunFile.NAME);
        outdated.addAll(RunFile.filesOf(path));
      }
      refuseToReplace(names);
      refuseToReplace(outdated);
      for (String name : outdated) {
        Files.deleteIfExists(path.resolve(name));
      }
      for (String name : names) {
        Files.move(partial.resolve(name), path.resolve(name), ATOMIC_MOVE);
      }
    }
  }

  private void refuseToReplace(Collection<String> names) throws IOException {
    for (String name : names) {
      Path file = path.resolve(name);
      if (!Files.exists(file, NOFOLLOW_LINKS)) {
        continue;
      }
      if (!overwrite) {
        throw new UnmixException(
            path
                + " already holds "
                + name
                + ": choose another folder, or add the option 'overwrite' to replace the results.");
      }
      for (Path input : inputs) {
        if (Files.exists(input) && Files.exists(file) && Files.isSameFile(input, file)) {
          throw new UnmixException(
              "The results would replace the input " + input + ": choose another folder.");
        }
      }
    }
  }

  private String partialPrefix() {
    return PARTIAL + Integer.toHexString(String.valueOf(path.getFileName()).hashCode()) + "-";
  }

  private String partialName() {
    return partialPrefix() + Long.toHexString(ThreadLocalRandom.current().nextLong());
  }
}

package nmfunmix.io.results;

import static java.nio.file.LinkOption.NOFOLLOW_LINKS;
import static java.nio.file.StandardCopyOption.ATOMIC_MOVE;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collection;
import java.util.Collections;
import java.util.Comparator;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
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
      boolean aside = RunFile.in(path).filter(run -> run.solution().isEmpty()).isPresent();
      refuseToReplace(
          names.stream().filter(name -> !(aside && name.equals(RunFile.NAME))).toList());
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
    Thread onExit = new Thread(() -> discard(partial));
    try {
      hook(() -> Runtime.getRuntime().addShutdownHook(onExit));
      contents.writeTo(Files.createDirectories(partial));
      publish(partial);
    } catch (IOException e) {
      throw FileFaults.writing(path, e);
    } catch (UncheckedIOException e) {
      throw FileFaults.writing(path, Objects.requireNonNull(e.getCause()));
    } finally {
      discard(partial);
      hook(() -> Runtime.getRuntime().removeShutdownHook(onExit));
    }
  }

  /** Ctrl-C waits here for files that are being moved, so that it never leaves half of them. */
  private static synchronized void discard(Path partial) {
    if (Files.exists(partial)) {
      Path doomed = partial.resolveSibling(partial.getFileName() + "-discarded");
      // In one step, lest a folder that is half deleted be published.
      FileUtils.deleteQuietly(
          (partial.toFile().renameTo(doomed.toFile()) ? doomed : partial).toFile());
    }
  }

  /** Java refuses a change to its shutdown hooks once it has been told to stop. */
  private static void hook(Runnable change) {
    try {
      change.run();
    } catch (IllegalStateException stopping) {
      throw new UnmixException("The run was stopped: start it again to finish it.", stopping);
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
      keepBothRecords(partial);
      List<String> names;
      try (Stream<Path> files = Files.list(partial)) {
        names =
            files
                .map(file -> String.valueOf(file.getFileName()))
                .sorted(Comparator.comparing(RunFile.NAME::equals))
                .toList();
      }
      // An earlier run goes as a whole, or its record would vouch for files that are not its own.
      List<String> earlier = new ArrayList<>(List.of(RunFile.NAME));
      earlier.addAll(RunFile.filesOf(path));
      List<String> outdated = Collections.disjoint(names, earlier) ? List.of() : earlier;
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

  /**
   * Commands whose files differ may share a folder, as rank and run do. Then run.json is the record
   * of the unmixing or else of the last command, and the other is named after its command.
   */
  private void keepBothRecords(Path partial) throws IOException {
    Optional<RunFile> earlier = RunFile.in(path);
    Optional<RunFile> own = earlier.flatMap(any -> RunFile.in(partial));
    if (earlier.isPresent()
        && own.isPresent()
        && Collections.disjoint(earlier.get().files(), own.get().files())
        && (earlier.get().solution().isEmpty() || own.get().solution().isEmpty())) {
      boolean ownYields = earlier.get().solution().isPresent();
      Path record = (ownYields ? partial : path).resolve(RunFile.NAME);
      String command = (ownYields ? own : earlier).get().call().command().replaceAll("[^a-z-]", "");
      Files.move(record, record.resolveSibling("run-" + command + ".json"), ATOMIC_MOVE);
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

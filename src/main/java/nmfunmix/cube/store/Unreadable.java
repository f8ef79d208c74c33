package nmfunmix.cube.store;

import java.io.IOException;
import java.nio.file.AccessDeniedException;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import nmfunmix.UnmixException;

/** Why a file cannot be read, as a clause. Whoever knows the file makes a sentence of it. */
public final class Unreadable extends UnmixException {
  private static final long serialVersionUID = 1L;

  /** Work on a file. */
  @FunctionalInterface
  public interface Reading<T> {
    T run() throws IOException;
  }

  /** A cause with its own advice. */
  public Unreadable(String clause) {
    super(clause);
  }

  /** A file that breaks the rules of its format. */
  public static Unreadable damaged(String cause) {
    return new Unreadable(cause + "; it is damaged, so copy or export it again");
  }

  /** Runs {@code reading}, and turns its failure into a sentence that names the file. */
  public static <T> T naming(Path file, Reading<T> reading) {
    String start = "Cannot read " + file + ": ";
    try {
      return reading.run();
    } catch (NoSuchFileException e) {
      throw new UnmixException(start + "there is no such file; check the path.", e);
    } catch (AccessDeniedException e) {
      throw new UnmixException(start + "access is denied; check its permissions.", e);
    } catch (IOException | Unreadable e) {
      throw new UnmixException(start + e.getMessage() + ".", e);
    }
  }
}

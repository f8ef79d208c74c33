package nmfunmix.io.results;

import java.io.IOException;
import java.nio.file.AccessDeniedException;
import java.nio.file.FileAlreadyExistsException;
import java.nio.file.FileSystemException;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import java.util.Locale;
import nmfunmix.UnmixException;

/** Puts a failure of the file system into one sentence. */
public final class FileFaults {
  private FileFaults() {}

  /** The results could not be written to this folder. */
  public static UnmixException writing(Path folder, IOException cause) {
    return new UnmixException(
        "The results cannot be written to "
            + folder
            + " ("
            + reason(cause)
            + "): choose a folder that you may write to, on a disk with room.",
        cause);
  }

  /** This file or folder could not be read. */
  public static UnmixException reading(Path path, IOException cause) {
    return new UnmixException(
        path + " cannot be read (" + reason(cause) + "): check the name and the permissions.",
        cause);
  }

  private static String reason(IOException cause) {
    if (cause instanceof AccessDeniedException) {
      return "permission denied";
    }
    if (cause instanceof NoSuchFileException) {
      return "no such file or folder";
    }
    if (cause instanceof FileAlreadyExistsException) {
      return "a file is in the way";
    }
    String reason = cause instanceof FileSystemException e ? e.getReason() : cause.getMessage();
    return reason == null ? "the file system refused" : reason.toLowerCase(Locale.ROOT);
  }
}

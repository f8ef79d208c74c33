package nmfunmix;

import static org.junit.jupiter.api.Assumptions.assumeTrue;

import java.nio.file.Files;
import java.nio.file.Path;

/** Reference data that is kept beside the checkout, in {@code ../shared}. */
public final class Shared {
  private Shared() {}

  /** The file or folder; skips the calling test where it is absent. */
  public static Path path(String name) {
    Path path = Path.of("..", "shared").resolve(name).toAbsolutePath().normalize();
    assumeTrue(Files.exists(path), () -> "Skipped: there is no reference data at " + path);
    return path;
  }
}

package nmfunmix.job;

import java.util.Optional;
import java.util.concurrent.CancellationException;
import nmfunmix.UnmixException;
import nmfunmix.UsageException;

/** Lets a job with many images go on when one of them fails. */
public final class Faults {
  private Faults() {}

  /** Does the work on one image, and returns what went wrong. A wrong call or Esc stops it all. */
  public static Optional<String> of(Runnable work) {
    try {
      work.run();
      return Optional.empty();
    } catch (UsageException | CancellationException e) {
      throw e;
    } catch (RuntimeException | OutOfMemoryError e) {
      return Optional.ofNullable(UnmixException.of(e).getMessage());
    }
  }
}

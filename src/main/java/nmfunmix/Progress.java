package nmfunmix;

/** Hears how far a job has come, and can stop it. Calls may come from any thread. */
public interface Progress {
  /** Reports nothing and never cancels. */
  Progress NONE = (stage, fraction) -> {};

  /** The stage, in words for the user, is {@code fraction} (0 to 1) done. */
  void report(String stage, double fraction);

  /** Once true, the job soon ends with a {@link java.util.concurrent.CancellationException}. */
  default boolean cancelled() {
    return false;
  }
}

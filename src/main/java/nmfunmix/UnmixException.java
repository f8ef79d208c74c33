package nmfunmix;

/** A failure that the user can mend. The message is one sentence: what, where, and what to do. */
public class UnmixException extends RuntimeException {
  private static final long serialVersionUID = 1L;

  public UnmixException(String sentence) {
    super(sentence);
  }

  public UnmixException(String sentence, Throwable cause) {
    super(sentence, cause);
  }

  /** Any failure as one sentence; a fault of the program says enough to find it. */
  public static UnmixException of(Throwable fault) {
    if (fault instanceof UnmixException explained) {
      return explained;
    }
    if (fault instanceof OutOfMemoryError) {
      return new UnmixException(
          "Java ran out of its "
              + (Runtime.getRuntime().maxMemory() >> 20)
              + " MB of memory: give it more, in Edit > Options > Memory & Threads or with"
              + " JAVA_OPTS=-Xmx4g on the command line.",
          fault);
    }
    StackTraceElement[] trace = fault.getStackTrace();
    String place = trace.length == 0 ? "" : " in " + trace[0];
    return new UnmixException(
        "NMF Unmix met a fault of its own (" + fault + place + "): please report it.", fault);
  }
}

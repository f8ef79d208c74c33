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
}

package nmfunmix;

/** A call that is wrong whatever the data: an unknown option, or a value out of its range. */
public final class UsageException extends UnmixException {
  private static final long serialVersionUID = 1L;

  public UsageException(String sentence) {
    super(sentence);
  }
}

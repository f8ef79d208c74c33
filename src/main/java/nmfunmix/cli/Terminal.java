package nmfunmix.cli;

import java.io.PrintWriter;
import java.util.Arrays;
import nmfunmix.UnmixException;
import nmfunmix.UsageException;
import nmfunmix.Version;
import nmfunmix.command.Action;
import nmfunmix.command.Outcome;
import nmfunmix.job.Host;

/**
 * Runs one command line. Results go to {@code out}; progress, warnings and errors to {@code err}.
 *
 * @param interactive whether to draw a progress line
 */
public record Terminal(PrintWriter out, PrintWriter err, boolean interactive) {
  private static final int DONE = 0;
  private static final int FAILED = 1;
  private static final int WRONG_CALL = 2;

  /** Returns the exit status: 0 done, 1 failed, 2 wrong call. */
  public int execute(String... words) {
    try {
      return dispatch(words);
    } catch (RuntimeException | Error e) {
      err.println(UnmixException.of(e).getMessage());
      return e instanceof UsageException ? WRONG_CALL : FAILED;

    } finally {
      out.flush();
      err.flush();
    }
  }

  private int dispatch(String[] words) {
    if (words.length == 0) {
      err.print(Arguments.overview());
      return WRONG_CALL;
    }
    switch (words[0]) {
      case "--help", "-h", "help" -> out.print(Arguments.overview());
      case "--version" -> out.println("NMF Unmix " + Version.NUMBER);
      default -> {
        return run(action(words[0]), Arrays.copyOfRange(words, 1, words.length));
      }
    }
    return DONE;
  }

  private int run(Action action, String[] words) {
    Arguments arguments = new Arguments(action);
    if (Arguments.asksForHelp(words)) {
      out.print(arguments.help());
      return DONE;
    }
    Outcome outcome;
    try (ProgressLine line = new ProgressLine(err)) {
      outcome = action.run(arguments.parse(words), interactive ? line : Host.NONE);
    }
    try (outcome) {
      outcome.messages().forEach(out::println);
      outcome.warnings().forEach(warning -> err.println("Warning: " + warning));
      outcome.requireSuccess();
      return DONE;
    }
  }

  private static Action action(String word) {
    for (Action action : Action.values()) {
      if (action.word().equals(word)) {
        return action;
      }
    }
    throw new UsageException("There is no command '" + word + "': unmix --help lists them.");
  }
}

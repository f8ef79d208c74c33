package nmfunmix.cli;

import java.io.PrintWriter;
import java.nio.charset.StandardCharsets;

/** The entry point of {@code unmix}. */
public final class Main {
  private Main() {}

  // Java 22 to 24 have a console without a terminal too, and then merely log their progress.
  @SuppressWarnings("SystemConsoleNull")
  public static void main(String[] arguments) {
    System.setProperty("java.awt.headless", "true");
    PrintWriter out = new PrintWriter(System.out, true, StandardCharsets.UTF_8);
    PrintWriter err = new PrintWriter(System.err, true, StandardCharsets.UTF_8);
    System.exit(new Terminal(out, err, System.console() != null).execute(arguments));
  }
}

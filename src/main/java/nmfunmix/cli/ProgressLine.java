package nmfunmix.cli;

import java.io.PrintWriter;
import nmfunmix.job.Host;

/** Progress on a terminal: one line, redrawn in place and wiped at the end. */
final class ProgressLine implements Host, AutoCloseable {
  /** Short enough never to wrap, which would defeat the carriage return. */
  private static final int COLUMNS = 72;

  private final PrintWriter terminal;
  private String shown = "";

  ProgressLine(PrintWriter terminal) {
    this.terminal = terminal;
  }

  @Override
  public void report(String stage, double fraction) {
    String line = (int) (100 * fraction) + "% " + stage;
    draw(line.substring(0, Math.min(COLUMNS, line.length())));
  }

  @Override
  public void close() {
    draw("");
  }

  private synchronized void draw(String line) {
    if (!line.equals(shown)) {
      terminal.print("\r" + line + " ".repeat(Math.max(0, shown.length() - line.length())) + "\r");
      terminal.flush();
      shown = line;
    }
  }
}

package nmfunmix.imagej;

import ij.IJ;
import nmfunmix.command.Outcome;

/** A job's words in ImageJ's Log, which is standard output where there is no window. */
final class Log {
  private Log() {}

  static void write(String heading, Outcome outcome) {
    IJ.log(heading);
    outcome.messages().forEach(Log::line);
    outcome.warnings().forEach(warning -> line("Warning: " + warning));
  }

  /** Breaks lines between words, since neither the Log nor ImageJ's messages do. */
  static String wrapped(String text) {
    return text.replaceAll("(?m)(?=.{77})(.{1,76}|\\S+) +", "$1\n");
  }

  /** The indent also keeps a user's name for something from being read as a Log command. */
  private static void line(String text) {
    (Caller.isMacro() ? text : wrapped(text)).lines().forEach(line -> IJ.log("  " + line));
  }
}

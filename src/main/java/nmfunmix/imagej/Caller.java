package nmfunmix.imagej;

import ij.IJ;
import ij.Macro;
import ij.macro.Interpreter;
import java.awt.GraphicsEnvironment;
import org.jspecify.annotations.Nullable;

/** Whoever started the command on this thread: a person at the menu, or a macro or script. */
final class Caller {
  private static volatile boolean macroFailed;

  private Caller() {}

  /** {@code IJ.run} marks its thread so. {@code IJ.isMacro} is also true of any other thread. */
  static boolean isMacro() {
    return Thread.currentThread().getName().startsWith("Run$_");
  }

  /** False under {@code -batch} and {@code --headless}, where a dialog would wait for ever. */
  static boolean canAnswer() {
    return !GraphicsEnvironment.isHeadless() && IJ.getInstance() != null;
  }

  /** The options to run with, or null to ask for them, as ImageJ does when a macro gives none. */
  static @Nullable String options() {
    String given = Macro.getOptions();
    return given == null && !canAnswer() ? "" : given;
  }

  /** Whether a command has failed in any macro since ImageJ started. */
  static boolean anyMacroFailed() {
    return macroFailed;
  }

  /** Tells a person in a dialog; tells a macro in the Log, and stops it. */
  static void fail(@Nullable String sentence) {
    if (canAnswer() && !isMacro()) {
      IJ.showMessage("NMF Unmix", Log.wrapped(String.valueOf(sentence)));
      return;
    }
    macroFailed = true;
    IJ.log("NMF Unmix: " + sentence);
    stop(String.valueOf(sentence));
  }

  /**
   * Stops the macro or script, if one called. {@code IJ.error} would wait in a dialog, and {@code
   * Interpreter.abort()} would wait two seconds for this very thread and then kill it.
   */
  static void stop(String reason) {
    if (!isMacro()) {
      return;
    }
    Interpreter macro = Interpreter.getInstance();
    if (macro != null) {
      macro.setIgnoreErrors(true);
      macro.abort(reason);
    }
    Macro.abort();
  }
}

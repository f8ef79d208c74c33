package nmfunmix.imagej;

import ij.plugin.frame.Recorder;
import java.awt.GraphicsEnvironment;
import nmfunmix.command.Action;

/**
 * Writes a command's line in the Recorder. ImageJ's own way escapes neither quotes nor backslashes,
 * and would also record a command that failed.
 */
final class Recording {
  private final Action action;
  private final boolean wanted;

  /** Takes the command that has just started out of ImageJ's hands. */
  Recording(Action action) {
    this.action = action;
    wanted = !GraphicsEnvironment.isHeadless() && action.menuLabel().equals(Recorder.getCommand());
    if (wanted) {
      Recorder.disableCommandRecording();
    }
  }

  void write(String options) {
    if (wanted) {
      // Empty options would open the dialog.
      String text = options.isEmpty() ? " " : Recorder.fixString(options);
      String call = Recorder.scriptMode() ? "IJ.run" : "run";
      Recorder.recordString(call + "(\"" + action.menuLabel() + "\", \"" + text + "\");\n");
    }
  }
}

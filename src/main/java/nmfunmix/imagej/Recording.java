package nmfunmix.imagej;

import ij.plugin.frame.Recorder;
import java.awt.EventQueue;
import java.awt.GraphicsEnvironment;
import javax.swing.Timer;
import nmfunmix.command.Action;

/**
 * Writes a command's line in the Recorder. ImageJ's own way escapes neither quotes nor backslashes,
 * and would also record a command that failed.
 */
final class Recording {
  /**
   * Long enough for the window manager's events to arrive, and shorter than a person's next step.
   */
  private static final int SETTLING_MILLISECONDS = 700;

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

  /** Does work whose windows, as each comes to the front, would each be recorded as selected. */
  static void without(Runnable work) {
    if (GraphicsEnvironment.isHeadless() || !Recorder.record) {
      work.run();
      return;
    }
    Recorder.suspendRecording();
    EventQueue.invokeLater(Recorder::suspendRecording);
    try {
      work.run();
    } finally {
      Recorder.resumeRecording();
      Timer settled = new Timer(SETTLING_MILLISECONDS, event -> Recorder.resumeRecording());
      settled.setRepeats(false);
      settled.start();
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

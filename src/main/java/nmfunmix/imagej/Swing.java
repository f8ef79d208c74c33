package nmfunmix.imagej;

import ij.Prefs;
import java.awt.Component;
import java.awt.Container;
import java.awt.EventQueue;
import java.awt.Font;
import java.awt.event.KeyEvent;
import java.util.concurrent.CompletableFuture;
import java.util.function.Supplier;
import javax.swing.JButton;
import javax.swing.JComponent;
import javax.swing.JDialog;
import javax.swing.KeyStroke;

/** What the dialogs share. */
final class Swing {
  private Swing() {}

  /** Runs on the event thread, and waits for the answer. */
  static <T> T onEventThread(Supplier<T> work) {
    return EventQueue.isDispatchThread()
        ? work.get()
        : CompletableFuture.supplyAsync(work, EventQueue::invokeLater).join();
  }

  static JButton button(String label, Runnable pressed) {
    JButton button = new JButton(label);
    button.addActionListener(event -> pressed.run());
    return button;
  }

  static void closeOnEscape(JDialog dialog) {
    dialog.setDefaultCloseOperation(JDialog.DISPOSE_ON_CLOSE);
    dialog
        .getRootPane()
        .registerKeyboardAction(
            event -> dialog.dispose(),
            KeyStroke.getKeyStroke(KeyEvent.VK_ESCAPE, 0),
            JComponent.WHEN_IN_FOCUSED_WINDOW);
  }

  /** Gives everything the plain font of ImageJ's own dialogs, at the user's GUI scale. */
  static void useImageJFont(Component component) {
    component.setFont(new Font(Font.SANS_SERIF, Font.PLAIN, scaled(12)));
    if (component instanceof Container container) {
      for (Component child : container.getComponents()) {
        useImageJFont(child);
      }
    }
  }

  static int scaled(int pixels) {
    return (int) Math.round(pixels * Prefs.getGuiScale());
  }
}

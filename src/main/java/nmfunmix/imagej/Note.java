package nmfunmix.imagej;

import java.awt.Color;
import java.awt.Dimension;
import javax.swing.BorderFactory;
import javax.swing.JTextArea;

/** A few lines of plain text in a dialog, which take no room while there are none. */
@SuppressWarnings("serial") // Dialogs are never serialised.
final class Note extends JTextArea {
  /** The width of the main part of a dialog, before scaling. */
  private static final int WIDTH = 470;

  Note(String text, Color colour) {
    setEditable(false);
    setFocusable(false);
    setOpaque(false);
    setLineWrap(true);
    setWrapStyleWord(true);
    setBorder(BorderFactory.createEmptyBorder(2, 4, 6, 4));
    setForeground(colour);
    say(text);
  }

  void say(String text) {
    setText(text);
    setVisible(!text.isEmpty());
  }

  /** Wrapped text knows its height only once it has a width. */
  @Override
  public Dimension getPreferredSize() {
    if (getWidth() == 0) {
      setSize(Swing.scaled(WIDTH), Short.MAX_VALUE);
    }
    return new Dimension(Swing.scaled(WIDTH), super.getPreferredSize().height);
  }
}

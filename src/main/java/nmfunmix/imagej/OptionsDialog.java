package nmfunmix.imagej;

import ij.IJ;
import ij.ImagePlus;
import ij.gui.GUI;
import java.awt.BorderLayout;
import java.awt.Color;
import java.awt.EventQueue;
import java.awt.FlowLayout;
import java.awt.Rectangle;
import java.util.EnumMap;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.CancellationException;
import java.util.stream.Collectors;
import javax.swing.BorderFactory;
import javax.swing.Box;
import javax.swing.JButton;
import javax.swing.JDialog;
import javax.swing.JPanel;
import javax.swing.JTabbedPane;
import javax.swing.UIManager;
import nmfunmix.UsageException;
import nmfunmix.command.Action;
import nmfunmix.option.Option.Group;
import org.jspecify.annotations.Nullable;

/** An action's dialog: the main options, and beside them on request a tab per expert group. */
final class OptionsDialog {
  private static final List<Group> SHORT = List.of(Group.MAIN, Group.METHOD);

  /** Vermilion, which reads on light and dark themes and with any colour vision. */
  private static final Color ALERT = new Color(0xC84600);

  /** What each dialog last held, until ImageJ quits. Only the event thread touches it. */
  private static final Map<Action, Map<String, String>> REMEMBERED = new EnumMap<>(Action.class);

  private final Action action;
  private final Form form;
  private final JDialog dialog;
  private final JTabbedPane expert = new JTabbedPane();
  private final JButton more = Swing.button("", () -> showExpert(!expert.isVisible()));
  private final Note hidden = new Note("", UIManager.getColor("Label.foreground"));
  private final Note fault = new Note("", ALERT);
  private @Nullable Map<String, String> accepted;

  private OptionsDialog(Action action, @Nullable ImagePlus image) {
    this.action = action;
    form = new Form(action, Regions.offered(image));
    dialog = new JDialog(IJ.getInstance(), action.title(), true);
    for (Group group : Group.values()) {
      if (!SHORT.contains(group) && form.has(group)) {
        JPanel tab = form.panel(List.of(group));
        tab.setBorder(BorderFactory.createEmptyBorder(8, 8, 0, 8));
        expert.addTab(group.label(), tab);
      }
    }
    expert.setBorder(BorderFactory.createEmptyBorder(0, 12, 0, 0));
    Box main = Box.createVerticalBox();
    String subject = image == null ? "" : "\nImage: " + image.getTitle();
    main.add(new Note(action.summary() + subject, UIManager.getColor("Label.foreground")));
    main.add(form.panel(SHORT));
    main.add(hidden);
    main.add(fault);
    JPanel left = new JPanel(new BorderLayout());
    left.add(main, BorderLayout.NORTH);
    left.add(buttons(), BorderLayout.SOUTH);
    JPanel content = new JPanel(new BorderLayout());
    content.setBorder(BorderFactory.createEmptyBorder(10, 10, 10, 10));
    content.add(left, BorderLayout.WEST);
    content.add(expert);
    dialog.setContentPane(content);
    Swing.useImageJFont(content);
    Swing.closeOnEscape(dialog);
  }

  /**
   * Asks for the options, and returns those that are not at their defaults, by key.
   *
   * @param fault why the last attempt failed, or empty
   * @throws CancellationException if the user closes the dialog
   */
  static Map<String, String> ask(Action action, @Nullable ImagePlus image, String fault) {
    return Swing.onEventThread(() -> new OptionsDialog(action, image).show(fault))
        .orElseThrow(CancellationException::new);
  }

  /** Fills in one field of an action's next dialog. */
  static void suggest(Action action, String key, String value) {
    EventQueue.invokeLater(
        () -> REMEMBERED.computeIfAbsent(action, none -> new HashMap<>()).put(key, value));
  }

  private Optional<Map<String, String>> show(String sentence) {
    form.fill(REMEMBERED.getOrDefault(action, Map.of()));
    form.followMethod(this::fit);
    fault.say(form.inLabels(sentence));
    showExpert(false);
    GUI.centerOnImageJScreen(dialog);
    dialog.setVisible(true);
    return Optional.ofNullable(accepted);
  }

  private JPanel buttons() {
    JButton ok = Swing.button("OK", this::accept);
    dialog.getRootPane().setDefaultButton(ok);
    JPanel west = new JPanel(new FlowLayout(FlowLayout.LEFT, 4, 0));
    west.add(more);
    west.add(Swing.button("Reset", this::reset));
    west.add(Swing.button("Help", () -> Help.show(action, dialog)));
    JPanel east = new JPanel(new FlowLayout(FlowLayout.RIGHT, 4, 0));
    east.add(Swing.button("Cancel", dialog::dispose));
    east.add(ok, IJ.isWindows() ? 0 : 1);
    JPanel buttons = new JPanel(new BorderLayout());
    buttons.setBorder(BorderFactory.createEmptyBorder(8, 0, 0, 0));
    buttons.add(west, BorderLayout.WEST);
    buttons.add(east, BorderLayout.EAST);
    return buttons;
  }

  private void accept() {

    for (OptionField field : form.relevant()) {
      try {
        field.option.canonical(field.get());
      } catch (UsageException e) {
        askAgain(field, String.valueOf(e.getMessage()));
        return;
      }
    }
    accepted = form.values();
    Map<String, String> kept = new HashMap<>(accepted);
    kept.remove("overwrite"); // The next image's results would replace these, unasked.
    REMEMBERED.put(action, kept);
    dialog.dispose();
  }

  private void askAgain(OptionField field, String sentence) {
    fault.say(form.inLabels(sentence));
    int tab = expert.indexOfTab(field.option.group().label());
    if (tab >= 0) {
      expert.setSelectedIndex(tab);
    }
    showExpert(tab >= 0 || expert.isVisible());
    field.focus();
  }

  private void reset() {
    form.fill(Map.of());
    fault.say("");
    fit();
  }

  private void showExpert(boolean shown) {
    expert.setVisible(shown);
    more.setText(shown ? "Fewer options" : "More options...");
    fit();
  }

  /** Names any changed option that is out of sight, and keeps the whole dialog on the screen. */
  private void fit() {
    String changed =
        form.relevant().stream()
            .filter(field -> field.isChanged() && !SHORT.contains(field.option.group()))
            .map(field -> field.option.label())
            .collect(Collectors.joining("; "));
    hidden.say(expert.isVisible() || changed.isEmpty() ? "" : "Set in More options: " + changed);
    dialog.pack();
    Rectangle screen = GUI.getMaxWindowBounds(dialog);
    dialog.setLocation(
        Math.max(screen.x, Math.min(dialog.getX(), screen.x + screen.width - dialog.getWidth())),
        Math.max(screen.y, Math.min(dialog.getY(), screen.y + screen.height - dialog.getHeight())));
  }
}

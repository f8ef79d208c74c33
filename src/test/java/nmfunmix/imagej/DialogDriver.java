package nmfunmix.imagej;

import static org.assertj.core.api.Assertions.assertThat;

import java.awt.Component;
import java.awt.Container;
import java.awt.Dialog;
import java.util.Arrays;
import java.util.List;
import java.util.Objects;
import java.util.concurrent.CompletableFuture;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import javax.swing.AbstractButton;
import javax.swing.JComboBox;
import javax.swing.JTextField;
import nmfunmix.command.Action;

/** A person at one of the dialogs. */
final class DialogDriver {
  private final Action action;
  private final CompletableFuture<Void> command;

  private DialogDriver(Action action) {
    this.action = action;
    command = RealImageJ.choose(action.menuLabel());
  }

  /** Chooses the action in the menu, and leaves its dialog as it comes up. */
  static DialogDriver reopen(Action action) {
    return new DialogDriver(action);
  }

  /** Chooses the action in the menu, and clears what earlier tests left in its dialog. */
  static DialogDriver open(Action action) {
    return reopen(action).press("Reset");
  }

  Dialog window() {
    return RealImageJ.dialog(action.title());
  }

  DialogDriver set(String key, String value) {
    Component widget = widget(key);
    return perform(
        () -> {
          if (widget instanceof JComboBox<?> list) {
            list.setSelectedItem(value);
          } else if (widget instanceof AbstractButton box) {
            box.setSelected(Boolean.parseBoolean(value));
          } else {
            ((JTextField) widget).setText(value);
          }
        });
  }

  String text(String key) {
    return ((JTextField) widget(key)).getText();
  }

  boolean isTicked(String key) {
    return ((AbstractButton) widget(key)).isSelected();
  }

  List<String> offered(String key) {
    JComboBox<?> list = (JComboBox<?>) widget(key);
    return IntStream.range(0, list.getItemCount()).mapToObj(i -> "" + list.getItemAt(i)).toList();
  }

  DialogDriver press(String label) {
    AbstractButton button =
        parts(AbstractButton.class)
            .filter(b -> label.equals(b.getText()))
            .findFirst()
            .orElseThrow();
    return perform(() -> button.doClick(0));
  }

  /** Presses the button that closes the dialog, and waits until the command has ended. */
  void end(String label) {
    press(label);
    awaitEnd();
  }

  void awaitEnd() {
    RealImageJ.finish(command);
    assertThat(RealImageJ.log()).doesNotContain("Exception");
  }

  /** The keys of the options that can be seen. */
  List<String> visibleKeys() {
    List<String> keys = action.options().stream().map(option -> option.key()).toList();
    return parts(Component.class)
        .filter(Component::isShowing)
        .map(Component::getName)
        .filter(Objects::nonNull)
        .filter(keys::contains)
        .toList();
  }

  String notes() {
    return parts(Note.class).map(Note::getText).collect(Collectors.joining("\n"));
  }

  private DialogDriver perform(Runnable step) {
    return Swing.onEventThread(
        () -> {
          step.run();
          return this;
        });
  }

  private Component widget(String key) {
    return parts(Component.class)
        .filter(part -> key.equals(part.getName()))
        .findFirst()
        .orElseThrow();
  }

  private <T> Stream<T> parts(Class<T> type) {
    return tree(window()).filter(type::isInstance).map(type::cast);
  }

  private static Stream<Component> tree(Component root) {
    Component[] children = root instanceof Container box ? box.getComponents() : new Component[0];
    return Stream.concat(Stream.of(root), Arrays.stream(children).flatMap(DialogDriver::tree));
  }
}

package nmfunmix.imagej;

import ij.io.OpenDialog;
import java.awt.BorderLayout;
import java.awt.Component;
import java.io.File;
import java.util.List;
import java.util.function.Consumer;
import java.util.function.Supplier;
import java.util.function.UnaryOperator;
import javax.swing.DefaultListCellRenderer;
import javax.swing.JCheckBox;
import javax.swing.JComboBox;
import javax.swing.JComponent;
import javax.swing.JFileChooser;
import javax.swing.JLabel;
import javax.swing.JList;
import javax.swing.JPanel;
import javax.swing.JTextField;
import javax.swing.text.JTextComponent;
import nmfunmix.option.Option;
import nmfunmix.option.ValueType;
import org.jspecify.annotations.Nullable;

/** One option's row in a dialog. Its value is text, which only the option itself judges. */
final class OptionField {
  final Option<?> option;
  final JLabel label = new JLabel();
  final JPanel row = new JPanel(new BorderLayout(4, 0));

  private final Editor editor;

  private record Editor(JComponent widget, Supplier<String> get, Consumer<String> set) {}

  /** The regions are what an option that takes ROIs offers; it also takes a file. */
  OptionField(Option<?> option, List<String> regions) {
    this.option = option;
    editor =
        switch (option.kind()) {
          case FLAG -> checkbox(option.label());
          case CHOICE -> choice(option);
          case WHOLE, NUMBER -> text(7);
          case REGIONS -> regions(regions);
          case TEXT, IMAGE, FILE, FOLDER -> text(14);
        };
    JComponent widget = editor.widget();
    widget.setName(option.key());
    widget.setToolTipText(Help.tooltip(option));
    label.setToolTipText(Help.tooltip(option));
    label.setLabelFor(widget);
    label.setText(option.kind() == ValueType.Kind.FLAG ? "" : option.label());
    switch (option.kind()) {
      case WHOLE, NUMBER -> row.add(widget, BorderLayout.WEST);
      case REGIONS, IMAGE, FILE, FOLDER -> {
        row.add(widget);
        row.add(Swing.button("Browse...", this::browse), BorderLayout.EAST);
      }
      default -> row.add(widget);
    }
  }

  String get() {
    return editor.get().get();
  }

  void set(String text) {
    editor.set().accept(text);
  }

  boolean isChanged() {
    return !get().isBlank() && !get().equals(option.defaultValue());
  }

  void setVisible(boolean visible) {
    label.setVisible(visible);
    row.setVisible(visible);
  }

  void focus() {
    editor.widget().requestFocusInWindow();
    if (editor.widget() instanceof JTextComponent text) {
      text.selectAll();
    }
  }

  /** Calls back when another item of a list is chosen. */
  void onChoice(Runnable chosen) {
    if (editor.widget() instanceof JComboBox<?> list) {
      list.addActionListener(event -> chosen.run());
    }
  }

  /** Files may be folders too: a results folder holds spectra, and a folder of bands is a cube. */
  private void browse() {
    JFileChooser chooser = new JFileChooser(OpenDialog.getDefaultDirectory());
    chooser.setDialogTitle(option.label());
    chooser.setFileSelectionMode(
        option.kind() == ValueType.Kind.FOLDER
            ? JFileChooser.DIRECTORIES_ONLY
            : JFileChooser.FILES_AND_DIRECTORIES);
    if (new File(get()).isAbsolute()) {
      chooser.setSelectedFile(new File(get()));
    }
    if (chooser.showDialog(row, "Choose") == JFileChooser.APPROVE_OPTION) {
      set(chooser.getSelectedFile().getPath());
      OpenDialog.setDefaultDirectory(chooser.getCurrentDirectory().getPath());
    }
  }

  private static Editor text(int columns) {
    JTextField text = new JTextField(columns);
    return new Editor(text, text::getText, text::setText);
  }

  private static Editor checkbox(String label) {
    JCheckBox box = new JCheckBox(label);
    box.setBorder(null);
    return new Editor(
        box,
        () -> String.valueOf(box.isSelected()),
        text -> box.setSelected(Boolean.parseBoolean(text)));
  }

  private static Editor choice(Option<?> option) {
    JComboBox<String> list =
        list(
            List.copyOf(option.type().choices().keySet()),
            word -> option.type().choices().getOrDefault(word, word));
    return new Editor(list, () -> String.valueOf(list.getSelectedItem()), list::setSelectedItem);
  }

  private static Editor regions(List<String> offered) {
    JComboBox<String> list = list(offered, Regions::describe);
    list.setEditable(true);
    list.setPrototypeDisplayValue("");
    return new Editor(list, () -> list.getEditor().getItem().toString(), list::setSelectedItem);
  }

  private static JComboBox<String> list(List<String> items, UnaryOperator<String> words) {
    JComboBox<String> list = new JComboBox<>(items.toArray(String[]::new));
    list.setMaximumRowCount(20);
    list.setRenderer(new Words(words));
    return list;
  }

  /** Shows each item of a list in words. A name that looks like HTML stays text. */
  @SuppressWarnings("serial") // Dialogs are never serialised.
  private static final class Words extends DefaultListCellRenderer {
    private final UnaryOperator<String> words;

    Words(UnaryOperator<String> words) {
      this.words = words;
      putClientProperty("html.disable", true);
    }

    @Override
    public Component getListCellRendererComponent(
        JList<?> list, @Nullable Object item, int index, boolean selected, boolean focused) {
      String text = item == null ? "" : words.apply(item.toString());
      return super.getListCellRendererComponent(list, text, index, selected, focused);
    }
  }
}

package nmfunmix.imagej;

import java.awt.GridBagConstraints;
import java.awt.GridBagLayout;
import java.awt.Insets;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import javax.swing.JPanel;
import nmfunmix.command.Action;
import nmfunmix.option.Option;
import nmfunmix.option.ValueType;

/** The fields of one action. Only those that bear on the chosen method are shown and read. */
final class Form {
  private final List<OptionField> fields = new ArrayList<>();

  Form(Action action, List<String> regions) {
    for (Option<?> option : action.options()) {
      if (option.kind() != ValueType.Kind.IMAGE) {
        fields.add(new OptionField(option, regions));
      }
    }
  }

  /** Puts these values in their fields, and the defaults in all others. */
  void fill(Map<String, String> values) {
    for (OptionField field : fields) {
      field.set(values.getOrDefault(field.option.key(), field.option.defaultValue()));
    }
  }

  /** The fields that bear on the chosen method, and on the choices within it. */
  List<OptionField> relevant() {
    return fields.stream().filter(field -> field.option.unmet(this::value).isEmpty()).toList();
  }

  private String value(String key) {
    return fields.stream()
        .filter(field -> field.option.key().equals(key))
        .map(OptionField::get)
        .findFirst()
        .orElse("");
  }

  /** The relevant values that are not at their defaults, by key. */
  Map<String, String> values() {
    Map<String, String> values = new LinkedHashMap<>();
    for (OptionField field : relevant()) {
      if (field.isChanged()) {
        values.put(field.option.key(), field.get());
      }
    }
    return values;
  }

  /** Shows the chosen method's fields now, and again, before the callback, on each new choice. */
  void followMethod(Runnable changed) {
    showRelevant();
    for (OptionField field : fields) {
      if (isMethod(field) || field.option.group() == Option.Group.METHOD) {
        field.onChoice(
            () -> {
              showRelevant();
              changed.run();
            });
      }
    }
  }

  boolean has(Option.Group group) {
    return fields.stream().anyMatch(field -> field.option.group() == group);
  }

  /** The rows of these groups, packed at the top of a panel. */
  JPanel panel(List<Option.Group> groups) {
    JPanel panel = new JPanel(new GridBagLayout());
    GridBagConstraints cell = new GridBagConstraints();
    cell.insets = new Insets(3, 4, 3, 4);
    cell.anchor = GridBagConstraints.EAST;
    for (OptionField field : ordered(groups)) {
      cell.gridy++;
      cell.weightx = 0;
      cell.fill = GridBagConstraints.NONE;
      panel.add(field.label, cell);
      cell.weightx = 1;
      cell.fill = GridBagConstraints.HORIZONTAL;
      panel.add(field.row, cell);
    }
    cell.gridy++;
    cell.weighty = 1;
    cell.weightx = 0;
    panel.add(new JPanel(null), cell);
    return panel;
  }

  /** Puts the labels that the user sees in place of the keys that a sentence quotes. */
  String inLabels(String sentence) {
    String text = sentence;
    for (OptionField field : fields) {
      text = text.replace("'" + field.option.key() + "'", "\"" + field.option.label() + "\"");
    }
    return text;
  }

  /** A method's options stand under the method and the rank. */
  private List<OptionField> ordered(List<Option.Group> groups) {
    List<OptionField> ordered = new ArrayList<>();
    int next = 0;
    for (OptionField field : fields) {
      if (groups.contains(field.option.group())) {
        boolean underMethod = field.option.group() == Option.Group.METHOD;
        ordered.add(underMethod ? next++ : ordered.size(), field);
        next = isMethod(field) || field.option.key().equals("rank") ? ordered.size() : next;
      }
    }
    return ordered;
  }

  private void showRelevant() {
    List<OptionField> relevant = relevant();
    fields.forEach(field -> field.setVisible(relevant.contains(field)));
  }

  private static boolean isMethod(OptionField field) {
    return field.option.key().equals("method");
  }
}

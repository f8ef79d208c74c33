package nmfunmix.option;

import java.util.List;
import java.util.Optional;
import java.util.function.UnaryOperator;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/**
 * One option of a command or a method. Values come in as text, so that dialogs, macros, scripts and
 * the command line all accept and refuse the same things.
 *
 * <pre>{@code
 * Option<Double> BETA = Option.number("beta", "Beta", "1 for photon counts.", -10, 10).byDefault(1);
 * }</pre>
 *
 * @param key the macro key, and the command-line option without its dashes
 * @param label for a dialog
 * @param defaultValue as text; empty where there is none
 * @param conditions all of which must hold for the option to have any effect
 * @param <T> the type of its value
 */
public record Option<T>(
    String key,
    String label,
    String description,
    ValueType<T> type,
    Group group,
    String defaultValue,
    boolean required,
    List<Condition> conditions) {
  /** The value of a number or a choice that is to be found from the data. */
  public static final String AUTO = "auto";

  /** Where an option stands in dialogs and help. All but the first two are for experts. */
  public enum Group {
    MAIN("Main options"),
    METHOD("Options of the methods"),
    BANDS("Bands"),
    PIXELS("What to leave out"),
    NOISE("Detector"),
    OUTPUTS("Results"),
    SOLVER("Solver");

    private final String label;

    Group(String label) {
      this.label = label;
    }

    public String label() {
      return label;
    }
  }

  /** That the choice {@code key} has one of these values. */
  public record Condition(String key, List<String> values) {}

  /** A main option with the type's own default. */
  public static <T> Option<T> of(String key, String label, String description, ValueType<T> type) {
    return new Option<>(
        key, label, description, type, Group.MAIN, type.usualDefault(), false, List.of());
  }

  public static Option<Boolean> flag(String key, String label, String description) {
    return of(key, label, description, ValueType.FLAG);
  }

  /** A number from {@code min} to {@code max}, either of which may be infinite. */
  public static Option<Double> number(
      String key, String label, String description, double min, double max) {
    return of(key, label, description, ValueType.number(min, max));
  }

  /** Groups of options as one list. */
  public static List<Option<?>> join(List<List<Option<?>>> groups) {
    return groups.stream().flatMap(List::stream).toList();
  }

  public Option<T> in(Group place) {
    return new Option<>(key, label, description, type, place, defaultValue, required, conditions);
  }

  /** With the value that {@code value.toString()} spells as its default. */
  public Option<T> byDefault(Object value) {
    return new Option<>(
        key, label, description, type, group, canonical(value.toString()), required, conditions);
  }

  public Option<T> mandatory() {
    return new Option<>(key, label, description, type, group, defaultValue, true, conditions);
  }

  /** An option that has an effect only where the choice {@code other} has one of these values. */
  public Option<T> onlyWith(String other, List<String> values) {
    List<Condition> all =
        Stream.concat(Stream.of(new Condition(other, values)), conditions.stream()).toList();
    return new Option<>(key, label, description, type, group, defaultValue, required, all);
  }

  public ValueType.Kind kind() {
    return type.kind();
  }

  /** Whether the value is the path of something that is read. */
  public boolean namesFile() {
    return kind() == ValueType.Kind.FILE || kind() == ValueType.Kind.REGIONS;
  }

  /** The description, then the values that are allowed, the default and the conditions. */
  public String explanation() {
    StringBuilder text = new StringBuilder(description).append(type.allowed());
    if (!defaultValue.isEmpty() && !defaultValue.equals("false")) {
      text.append(" Default: ").append(defaultValue).append('.');
    }
    if (!conditions.isEmpty()) {
      text.append(
          conditions.stream()
              .map(c -> String.join(", ", c.values))
              .collect(Collectors.joining(" with ", " For ", ".")));
    }
    return text.toString();
  }

  /**
   * What a user typed, in its one spelling; blank text stands for the default. Refuses the rest.
   */
  public String canonical(String typed) {
    return typed.isBlank() ? defaultValue : type.canonical().apply(key, typed);
  }

  /** The first condition that fails, given the value of each key. */
  public Optional<Condition> unmet(UnaryOperator<String> values) {
    return conditions.stream().filter(c -> !c.values.contains(values.apply(c.key))).findFirst();
  }
}

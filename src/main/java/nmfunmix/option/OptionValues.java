package nmfunmix.option;

import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import nmfunmix.UsageException;

/**
 * A value for each of some options. It is immutable, and holds no value that its option refuses.
 *
 * @param changed by key, the canonical text of those that are not at their defaults
 */
public record OptionValues(List<Option<?>> options, Map<String, String> changed) {
  /** The values as users typed them. Keys that are not among the options are passed over. */
  public static OptionValues of(List<Option<?>> options, Map<String, String> typed) {
    Map<String, String> changed = new HashMap<>();
    for (Option<?> option : options) {
      String text = option.canonical(typed.getOrDefault(option.key(), ""));
      if (!text.equals(option.defaultValue())) {
        changed.put(option.key(), text);
      }
    }
    return new OptionValues(options, Map.copyOf(changed));
  }

  /** The option's value; its default if it is not among the options, or has no effect. */
  public <T> T get(Option<T> option) {
    boolean counts = isSet(option) && applies(option);
    return option.type().parser().apply(counts ? text(option) : option.defaultValue());
  }

  public String text(Option<?> option) {
    return changed.getOrDefault(option.key(), option.defaultValue());
  }

  /** Whether the option is not at its default. */
  public boolean isSet(Option<?> option) {
    return changed.containsKey(option.key());
  }

  public Optional<Option<?>> find(String key) {
    return options.stream().filter(option -> option.key().equals(key)).findFirst();
  }

  /** The same, with one option as a user would type it. */
  public OptionValues with(Option<?> option, String typed) {
    Map<String, String> all = new HashMap<>(changed);
    all.put(option.key(), typed);
    return of(options, all);
  }

  /** The text of each option that has an effect, by key and in order. */
  public Map<String, String> effective() {
    Map<String, String> values = new LinkedHashMap<>();
    options.stream()
        .filter(this::applies)
        .forEach(option -> values.put(option.key(), text(option)));
    return values;
  }

  /** Refuses an option that is set and would be ignored. */
  public void refuseIneffective() {
    for (Option<?> option : options) {
      Optional<Option.Condition> unmet = option.unmet(this::textOf);
      if (isSet(option) && unmet.isPresent()) {
        String other = unmet.get().key();
        throw new UsageException(
            "The option '%s' does nothing with the %s %s: leave it out, or choose %s."
                .formatted(
                    option.key(), other, textOf(other), String.join(" or ", unmet.get().values())));
      }
    }
  }

  private boolean applies(Option<?> option) {
    return option.unmet(this::textOf).isEmpty();
  }

  private String textOf(String key) {
    return find(key).map(this::text).orElse("");
  }
}

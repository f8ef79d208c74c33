package nmfunmix.option;

import java.io.File;
import java.nio.file.Path;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.OptionalDouble;
import java.util.OptionalInt;
import java.util.function.BiFunction;
import java.util.function.Function;
import nmfunmix.UsageException;

/**
 * What an {@link Option} holds.
 *
 * @param choices the label of each word, in order; empty unless it is a choice
 * @param allowed a sentence on the values, with a space before it; or empty
 * @param canonical from the option's key and what a user typed to the value's one spelling
 * @param parser from that spelling to the value
 * @param <T> the type of the value
 */
public record ValueType<T>(
    Kind kind,
    Map<String, String> choices,
    String allowed,
    String usualDefault,
    BiFunction<String, String, String> canonical,
    Function<String, T> parser) {
  /** How a dialog asks for the value. */
  public enum Kind {
    /** The image to work on: the current one in ImageJ, a path on the command line. */
    IMAGE,
    FLAG,
    CHOICE,
    WHOLE,
    NUMBER,
    TEXT,
    /** A file to read. */
    FILE,
    FOLDER,
    /** An ROI or mask file, or something that ImageJ has open. */
    REGIONS
  }

  public static final ValueType<Boolean> FLAG =
      new ValueType<>(
          Kind.FLAG,
          Map.of(),
          "",
          "false",
          (key, typed) -> oneOf(key, typed, List.of("true", "false")),
          Boolean::valueOf);
  public static final ValueType<String> TEXT = text(Kind.TEXT);
  public static final ValueType<String> REGIONS = text(Kind.REGIONS);
  public static final ValueType<Optional<Path>> IMAGE = path(Kind.IMAGE);
  public static final ValueType<Optional<Path>> FILE = path(Kind.FILE);
  public static final ValueType<Optional<Path>> FOLDER = path(Kind.FOLDER);

  /** For a whole number without an upper limit. */
  public static final int UNLIMITED = Integer.MAX_VALUE;

  public static ValueType<Integer> whole(int min, int max) {
    return numeric(wholes(min, max, false), Integer::valueOf);
  }

  /** A whole number, which is empty for {@link Option#AUTO}. */
  public static ValueType<OptionalInt> wholeOrAuto(int min, int max) {
    return numeric(
        wholes(min, max, true),
        text ->
            text.equals(Option.AUTO)
                ? OptionalInt.empty()
                : OptionalInt.of(Integer.parseInt(text)));
  }

  public static ValueType<Double> number(double min, double max) {
    return numeric(new NumberRange(false, min, max, false), Double::valueOf);
  }

  /** A number, which is empty for {@link Option#AUTO}. */
  public static ValueType<OptionalDouble> numberOrAuto(double min) {
    return numeric(
        new NumberRange(false, min, Double.POSITIVE_INFINITY, true),
        text ->
            text.equals(Option.AUTO)
                ? OptionalDouble.empty()
                : OptionalDouble.of(Double.parseDouble(text)));
  }

  /**
   * One of some words, the first by default.
   *
   * @param entries each a word, or "word=Its label in a dialog"
   */
  public static ValueType<String> choice(String... entries) {
    return choice(List.of(entries), word -> word);
  }

  /** The same for words that name an enum's constants, as "per-band" names PER_BAND. */
  public static <E extends Enum<E>> ValueType<E> choice(Class<E> type, String... entries) {
    return choice(
        List.of(entries),
        word -> Enum.valueOf(type, word.toUpperCase(Locale.ROOT).replace('-', '_')));
  }

  private static <T> ValueType<T> choice(List<String> entries, Function<String, T> parser) {
    Map<String, String> labels = new LinkedHashMap<>();
    for (String entry : entries) {
      String[] parts = entry.split("=", 2);
      labels.put(parts[0], parts[parts.length - 1]);
    }
    List<String> words = List.copyOf(labels.keySet());
    return new ValueType<>(
        Kind.CHOICE,
        Collections.unmodifiableMap(labels),
        " One of: " + String.join(", ", words) + ".",
        words.get(0),
        (key, typed) -> oneOf(key, typed, words),
        parser);
  }

  static UsageException refused(String key, String word, String expected) {
    return new UsageException(
        "The option '" + key + "' cannot be '" + word + "': give " + expected + ".");
  }

  private static NumberRange wholes(int min, int max, boolean mayBeAuto) {
    return new NumberRange(true, min, max == UNLIMITED ? Double.POSITIVE_INFINITY : max, mayBeAuto);
  }

  private static <T> ValueType<T> numeric(NumberRange range, Function<String, T> parser) {
    return new ValueType<>(
        range.whole() ? Kind.WHOLE : Kind.NUMBER,
        Map.of(),
        " Give " + range.inWords() + ".",
        range.mayBeAuto() ? Option.AUTO : "0",
        (key, typed) -> range.canonical(key, word(typed)),
        parser);
  }

  private static ValueType<String> text(Kind kind) {
    return new ValueType<>(kind, Map.of(), "", "", (key, typed) -> typed.strip(), text -> text);
  }

  private static ValueType<Optional<Path>> path(Kind kind) {
    return new ValueType<>(
        kind,
        Map.of(),
        "",
        "",
        (key, typed) -> new File(typed).getPath(),
        text -> text.isEmpty() ? Optional.empty() : Optional.of(Path.of(text)));
  }

  private static String oneOf(String key, String typed, List<String> words) {
    if (!words.contains(word(typed))) {
      throw refused(key, word(typed), "one of " + String.join(", ", words));
    }
    return word(typed);
  }

  private static String word(String typed) {
    return typed.strip().toLowerCase(Locale.ROOT);
  }
}

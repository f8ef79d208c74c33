package nmfunmix.job;

import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import java.util.StringJoiner;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import nmfunmix.UsageException;
import nmfunmix.option.Option;
import nmfunmix.option.OptionValues;
import nmfunmix.option.ValueType;

/**
 * A job's options as a macro spells them: {@code key=value}, {@code key=[value with spaces]} or a
 * bare flag. A bracket ends at the first "]" before white space or the end, so "a[1].tif" needs no
 * care; to keep such a "]" inside the value, put "|" after it.
 */
public final class MacroText {
  private static final Set<String> ALWAYS = Set.of("method", "rank");

  private static final Pattern ITEM =
      Pattern.compile(
          "\\s*([^\\s=]+)(?:=(?:\\[(.*?)\\]|((?!\\[)\\S*)))?(?:\\s+|$)", Pattern.DOTALL);

  private MacroText() {}

  /** The values by key, in order. A bare key has the value "true". */
  public static Map<String, String> parse(String options) {
    Map<String, String> values = new LinkedHashMap<>();
    String text = options.strip();
    Matcher item = ITEM.matcher(text);
    for (int at = 0; at < text.length(); at = item.end()) {
      if (!item.region(at, text.length()).lookingAt()) {
        throw new UsageException(
            "The macro options cannot be read from '"
                + text.substring(at)
                + "' on: write key=value, or key=[value] if it has spaces.");
      }
      String key = item.group(1).toLowerCase(Locale.ROOT);
      String value = item.group(3) == null ? "true" : item.group(3);
      if (item.group(2) != null) {
        value = item.group(2).replace("]|", "]");
      }
      if (values.put(key, value) != null) {
        throw new UsageException("The option '" + key + "' is given twice: keep one.");
      }
    }
    return values;
  }

  /**
   * The statement that repeats the request: on the current image without saving, unless it takes no
   * image.
   */
  static String line(Request request) {
    String options =
        options(request.values(), request.values().find(Request.IMAGE.key()).isEmpty())
            .replace("\\", "\\\\")
            .replace("\"", "\\\"")
            .replace("\n", "\\n");
    return "run(\"" + request.menuLabel() + "\", \"" + options + "\");";
  }

  /**
   * The options that repeat a call in a macro: the main choices, and all that were changed.
   *
   * @param withPlaces whether to name the image and the results folder too
   */
  public static String options(OptionValues values, boolean withPlaces) {
    StringJoiner text = new StringJoiner(" ");
    for (Option<?> option : values.options()) {
      boolean wanted =
          withPlaces || !List.of(Request.IMAGE, Request.OUT, Request.OVERWRITE).contains(option);
      if (wanted && (values.isSet(option) || ALWAYS.contains(option.key()))) {
        text.add(item(option, values.text(option)));
      }
    }
    return text.toString();
  }

  private static String item(Option<?> option, String value) {
    if (option.kind() == ValueType.Kind.FLAG && value.equals("true")) {
      return option.key();
    }
    if (value.matches("[\\w.+-]+")) {
      return option.key() + "=" + value;
    }
    return option.key() + "=[" + value.replaceAll("\\](?=[\\s|])", "]|") + "]";
  }
}

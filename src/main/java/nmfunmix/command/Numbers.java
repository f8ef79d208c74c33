package nmfunmix.command;

import java.math.BigDecimal;
import java.util.Arrays;

/**
 * The numbers that an option allows, as users type them.
 *
 * @param min as declared; empty for no bound, as is {@code max}
 * @param mayBeAuto whether {@link Option#AUTO} is allowed too; the value is then kept as text
 */
record Numbers(String key, boolean whole, String min, String max, boolean mayBeAuto) {

  /** A finite number in its shortest plain form, the same in every locale. */
  static String text(double number) {
    return BigDecimal.valueOf(number).stripTrailingZeros().toPlainString();
  }

  /** The value for the option's field: a String, an Integer or a Double. */
  Object parse(String word) {
    if (mayBeAuto && word.equals(Option.AUTO)) {
      return Option.AUTO;
    }
    double value = decimal(word, range());
    if ((whole && value != (int) value)
        || (!min.isEmpty() && value < Double.parseDouble(min))
        || (!max.isEmpty() && value > Double.parseDouble(max))) {
      throw Option.refused(key, word, range());
    }
    if (mayBeAuto) {
      return text(value);
    }
    return whole ? (Object) (int) value : (Object) value;
  }

  /** Numbers with semicolons or spaces between them. */
  double[] parseList(String text) {
    return Arrays.stream(text.strip().split("[;\\s]+"))
        .mapToDouble(word -> decimal(word, "a number, or several with semicolons between them"))
        .toArray();
  }

  /** In words. */
  String range() {
    return (whole ? "a whole number" : "a number")
        + (min.isEmpty() ? "" : " from " + min + (max.isEmpty() ? " up" : " to " + max))
        + (mayBeAuto ? " or " + Option.AUTO : "");
  }

  private double decimal(String word, String expected) {
    try {
      // A comma before three digits could as well separate thousands, so it stays an error.
      BigDecimal number =
          new BigDecimal(word.matches("[1-9]\\d*,\\d{3}") ? word : word.replace(',', '.'));
      if (Math.abs(number.scale()) > 300 || !Double.isFinite(number.doubleValue())) {
        throw Option.refused(key, word, expected);
      }
      return number.doubleValue();
    } catch (NumberFormatException e) {
      throw Option.refused(key, word, expected);
    }
  }
}

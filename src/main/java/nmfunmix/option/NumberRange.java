package nmfunmix.option;

import java.math.BigDecimal;
import java.util.Arrays;

/**
 * The numbers that an option allows, as users type them.
 *
 * @param min infinite for no bound, as is {@code max}
 * @param mayBeAuto whether {@link Option#AUTO} is allowed too
 */
public record NumberRange(boolean whole, double min, double max, boolean mayBeAuto) {
  /** A larger exponent is outside the range of doubles, and slow to expand. Derived. */
  private static final int MAX_EXPONENT = 300;

  /** A finite number in its shortest plain form, the same in every locale. */
  public static String text(double number) {
    return BigDecimal.valueOf(number).stripTrailingZeros().toPlainString();
  }

  /** The numbers, with semicolons or spaces between them, that the option {@code key} holds. */
  public static double[] list(String key, String text) {
    return Arrays.stream(text.strip().split("[;\\s]+"))
        .mapToDouble(
            word -> decimal(key, word, "a number, or several with semicolons between them"))
        .toArray();
  }

  String canonical(String key, String word) {
    if (mayBeAuto && word.equals(Option.AUTO)) {
      return word;
    }
    double value = decimal(key, word, inWords());
    if ((whole && value != (int) value) || value < min || value > max) {
      throw ValueType.refused(key, word, inWords());
    }
    return text(value);
  }

  String inWords() {
    String end = Double.isInfinite(max) ? " up" : " to " + text(max);
    return (whole ? "a whole number" : "a number")
        + (Double.isInfinite(min) ? "" : " from " + text(min) + end)
        + (mayBeAuto ? " or " + Option.AUTO : "");
  }

  private static double decimal(String key, String word, String expected) {
    try {
      // A comma before three digits could as well separate thousands, so it stays an error.
      BigDecimal number =
          new BigDecimal(word.matches("[1-9]\\d*,\\d{3}") ? word : word.replace(',', '.'));
      if (Math.abs(number.scale()) > MAX_EXPONENT || !Double.isFinite(number.doubleValue())) {
        throw ValueType.refused(key, word, expected);
      }
      return number.doubleValue();
    } catch (NumberFormatException e) {
      throw ValueType.refused(key, word, expected);
    }
  }
}

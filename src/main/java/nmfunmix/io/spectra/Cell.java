package nmfunmix.io.spectra;

import java.text.Normalizer;
import java.util.regex.Pattern;

/**
 * A cell of a table, read both with a decimal point and with a decimal comma.
 *
 * @param withPoint its value if "." is the decimal mark; NaN if it is then no number
 * @param withComma its value if "," is
 */
record Cell(String text, double withPoint, double withComma) {
  static final Cell EMPTY = new Cell("", Double.NaN, Double.NaN);

  private static final int LONGEST_NUMBER = 64;
  private static final Pattern POINT = number("\\.", ",");
  private static final Pattern COMMA = number(",", "\\.");
  private static final Pattern GROUPING = Pattern.compile("(?<=\\d)[\u00A0\u202F'’](?=\\d{3})");
  private static final Pattern MISSING = Pattern.compile("(?i)|nan|#?n/?a|null");

  static Cell of(String raw) {
    String text = raw.strip();
    if (text.isEmpty() || text.length() > LONGEST_NUMBER) {
      return new Cell(text, Double.NaN, Double.NaN);
    }
    String plain = GROUPING.matcher(text).replaceAll("").replace('−', '-');
    if (plain.chars().anyMatch(c -> c >= '０' && c <= '９')) {
      plain = Normalizer.normalize(plain, Normalizer.Form.NFKC);
    }
    return new Cell(
        text,
        POINT.matcher(plain).matches() ? Double.parseDouble(plain.replace(",", "")) : Double.NaN,
        COMMA.matcher(plain).matches()
            ? Double.parseDouble(plain.replace(".", "").replace(',', '.'))
            : Double.NaN);
  }

  boolean isNumber() {
    return Double.isFinite(withPoint) || Double.isFinite(withComma);
  }

  /** Whether it is empty, or says that there is no value. */
  boolean isMissing() {
    return !isNumber() && MISSING.matcher(text).matches();
  }

  boolean isText() {
    return !isNumber() && !isMissing();
  }

  /** Whether it is a number either way, but not the same one, as 1.234 is. */
  boolean isAmbiguous() {
    return Math.abs(withPoint - withComma) > 0;
  }

  private static Pattern number(String decimal, String thousands) {
    return Pattern.compile(
        "[+-]?(?:(?:\\d+D?\\d*|D\\d+)(?:[eE][+-]?\\d+)?|[1-9]\\d{0,2}(?:T\\d{3})+(?:D\\d*)?)"
            .replace("D", decimal)
            .replace("T", thousands));
  }
}

package nmfunmix.io.spectra;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Path;
import java.util.List;
import java.util.regex.Pattern;
import org.apache.commons.csv.CSVFormat;
import org.apache.commons.csv.CSVPrinter;

/** Writes tables as UTF-8 CSV, the same in every locale, with text that stays text. */
public final class CsvTables {
  /** What a spreadsheet would run as a formula, and the same behind apostrophes of its own. */
  private static final Pattern FORMULA = Pattern.compile("'*\\s*[=+\\-@]");

  private CsvTables() {}

  /**
   * Writes the table. A {@link Number} is written so that it reads back exactly, NaN as an empty
   * cell. Anything else is text, and gets a leading apostrophe if a spreadsheet would take it for a
   * formula.
   */
  public static void write(List<String> header, List<? extends List<?>> rows, Path file) {
    CSVFormat format = CSVFormat.DEFAULT.builder().setRecordSeparator('\n').get();
    try (CSVPrinter printer = format.print(file, StandardCharsets.UTF_8)) {
      printer.printRecord(header.stream().map(CsvTables::cell));
      for (List<?> row : rows) {
        printer.printRecord(row.stream().map(CsvTables::cell));
      }
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  /** The text of a cell without the apostrophe that {@link #write} put before it. */
  static String unguarded(String cell) {
    return cell.startsWith("'") && FORMULA.matcher(cell).lookingAt() ? cell.substring(1) : cell;
  }

  private static String cell(Object value) {
    String text = value.toString();
    if (value instanceof Number number) {
      String digits = text.endsWith(".0") ? text.substring(0, text.length() - 2) : text;
      return Double.isNaN(number.doubleValue()) ? "" : digits;
    }
    return FORMULA.matcher(text).lookingAt() ? "'" + text : text;
  }
}

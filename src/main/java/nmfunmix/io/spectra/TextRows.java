package nmfunmix.io.spectra;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import nmfunmix.UnmixException;
import org.apache.commons.csv.CSVFormat;
import org.apache.commons.csv.CSVParser;
import org.apache.commons.csv.CSVRecord;
import org.apache.commons.io.ByteOrderMark;
import org.apache.commons.io.Charsets;
import org.apache.commons.io.IOUtils;
import org.apache.commons.io.input.BOMInputStream;

/** The rows of a text file that are not empty, split at the separator that yields most numbers. */
record TextRows(List<Row> rows, char separator) {
  /** Some ten thousand spectra of two hundred bands. */
  private static final long LARGEST_FILE = 32L << 20;

  /** The separator is chosen on this many characters, which is longer than any preamble. */
  private static final int SAMPLE = 1 << 16;

  /** Commas come after tabs and semicolons, beside which they are decimal marks. */
  private static final char[] SEPARATORS = {'\t', ';', ',', ' '};

  /** A later separator must do this much better: spaces also find the numbers inside names. */
  private static final double CLEARLY = 1.3;

  /** The cells of the row that ends on this line of the file, counted from 1. */
  record Row(long line, List<Cell> cells) {
    Cell cell(int column) {
      return column < cells.size() ? cells.get(column) : Cell.EMPTY;
    }

    int numbers() {
      return (int) cells.stream().filter(Cell::isNumber).count();
    }

    int filled() {
      return (int) cells.stream().filter(cell -> !cell.text().isEmpty()).count();
    }
  }

  static TextRows read(Path file) {
    String text = text(file);
    if (text.indexOf('\0') >= 0) {
      throw new UnmixException(file + " is not a text table: save it as CSV.");
    }
    String sample = text.substring(0, Math.min(SAMPLE, text.length()));
    char best = ',';
    double most = 0;
    for (char separator : SEPARATORS) {
      double score = score(split(sample, separator));
      if (score > CLEARLY * most) {
        most = score;
        best = separator;
      }
    }
    return new TextRows(split(text, best), best);
  }

  private static double score(List<Row> rows) {
    return rows.stream()
        .filter(row -> row.numbers() >= 2)
        .mapToDouble(row -> (double) row.numbers() / row.filled())
        .sum();
  }

  private static List<Row> split(String text, char separator) {
    CSVFormat format =
        CSVFormat.DEFAULT
            .builder()
            .setDelimiter(separator)
            .setIgnoreSurroundingSpaces(separator != ' ')
            .setLenientEof(true)
            .setTrailingData(true)
            .get();
    List<Row> rows = new ArrayList<>();
    try (CSVParser parser =
        CSVParser.parse(separator == ' ' ? text.replace('\t', ' ') : text, format)) {
      for (CSVRecord record : parser) {
        List<Cell> cells =
            record.stream().filter(c -> separator != ' ' || !c.isEmpty()).map(Cell::of).toList();
        Row row = new Row(parser.getCurrentLineNumber(), cells);
        if (row.filled() > 0) {
          rows.add(row);
        }
      }
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
    return rows;
  }

  private static String text(Path file) {
    try (BOMInputStream in =
        BOMInputStream.builder()
            .setPath(file)
            .setByteOrderMarks(ByteOrderMark.UTF_8, ByteOrderMark.UTF_16LE, ByteOrderMark.UTF_16BE)
            .get()) {
      if (Files.size(file) > LARGEST_FILE) {
        throw new UnmixException(
            file
                + " is over "
                + (LARGEST_FILE >> 20)
                + " MB: keep only the spectra that you need.");
      }
      return IOUtils.toString(
          in, Charsets.toCharset(in.getBOMCharsetName(), StandardCharsets.UTF_8));
    } catch (IOException e) {
      throw new UnmixException("Cannot read " + file + ": check that it is a readable file.", e);
    }
  }
}

package nmfunmix.io.spectra;

import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.TreeMap;
import java.util.function.Predicate;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import nmfunmix.UnmixException;
import nmfunmix.io.spectra.TextRows.Row;

/** Finds the block of numbers among a file's rows, and refuses one with a flaw inside it. */
final class TableFinder {
  private final Path file;
  private final char separator;
  private final List<Row> rows;

  /** The columns that hold more numbers than text. */
  private final int[] numeric;

  TableFinder(Path file, TextRows text) {
    this.file = file;
    separator = text.separator();
    rows = text.rows();
    numeric = numericColumns(rows);
    if (numeric.length < 2 || IntStream.range(0, rows.size()).noneMatch(this::startsData)) {
      throw new UnmixException(
          file
              + " holds no table of numbers: it needs a column of band positions and one for each"
              + " spectrum, separated by commas, semicolons, tabs or spaces.");
    }
  }

  /** Only rows of the commonest width vote, as a preamble may have dates and settings in it. */
  private static int[] numericColumns(List<Row> rows) {
    List<Row> voters =
        rows.stream()
            .filter(row -> row.numbers() >= 2)
            .collect(
                Collectors.groupingBy(row -> row.cells().size(), TreeMap::new, Collectors.toList()))
            .descendingMap()
            .values()
            .stream()
            .max(Comparator.comparingInt(List::size))
            .orElse(List.of());
    return IntStream.range(0, voters.isEmpty() ? 0 : voters.get(0).cells().size())
        .filter(
            c ->
                voters.stream().filter(row -> row.cell(c).isNumber()).count()
                    // Text in the first row may be a heading.
                    > voters.stream().skip(1).filter(row -> row.cell(c).isText()).count())
        .toArray();
  }

  NumericTable table() {
    int first = 0;
    while (!startsData(first)) {
      first++;
    }
    int last = rows.size() - 1;
    while (last > first && isFooter(rows.get(last))) {
      last--;
    }
    List<Row> data = rows.subList(first, last + 1).stream().filter(row -> !isComment(row)).toList();
    data.forEach(this::check);
    List<Row> headings = headings(first);
    boolean comma = hasDecimalComma(data);
    int label = numeric[0] - 1;
    List<String> labels =
        label < 0 ? List.of() : data.stream().map(row -> name(row, label)).toList();
    return new NumericTable(
        headings.stream().map(this::names).toList(),
        Arrays.stream(numeric).mapToObj(c -> values(data, c, comma)).toArray(double[][]::new),
        labels.stream().allMatch(String::isEmpty) ? List.of() : labels,
        label < 0 || headings.isEmpty() ? "" : name(headings.get(headings.size() - 1), label),
        data.stream().mapToLong(Row::line).toArray());
  }

  private boolean startsData(int index) {
    Row row = rows.get(index);
    if (isComment(row)) {
      return false;
    }
    Cell key = row.cell(numeric[0]);
    if (key.isMissing() && row.numbers() > 0 && index > 0) {
      return namesAxis(rows.get(index - 1));
    }
    // Settings above the data, such as "Scans; 10", have a name and one number.
    boolean setting = row.numbers() < 2 && (numeric[0] > 0 || row.cells().size() <= lastColumn());
    boolean sentence = separator == ' ' && row.numbers() < row.filled() - numeric[0] - 1;
    return key.isNumber() && !setting && !sentence && !row.cell(0).text().startsWith("#");
  }

  private static boolean namesAxis(Row row) {
    return row.cells().stream().anyMatch(cell -> AxisHeading.of(cell.text()).isPresent());
  }

  private boolean isFooter(Row row) {
    boolean setting =
        row.numbers() == 1 && row.cell(0).isText() && !row.cell(0).text().matches("(?s).*\\d.*");
    return row.numbers() == 0 || setting || isComment(row);
  }

  private static boolean isComment(Row row) {
    return row.cell(0).text().matches("(?s)#([ #].*|[^!?]*)")
        && row.cell(0).isText()
        && (row.numbers() < 2 || row.cell(0).text().length() == 1);
  }

  private int lastColumn() {
    return numeric[numeric.length - 1];
  }

  private void check(Row row) {
    for (int column : numeric) {
      if (row.cell(column).isText()) {
        throw flaw(
            row, "has " + quoted(row.cell(column)) + " among the numbers: correct or remove it");
      }
    }
    if (row.cells().size() <= lastColumn()
        || row.cells().stream().skip(lastColumn() + 1L).anyMatch(Cell::isNumber)) {
      throw uneven(row);
    }
  }

  /** The rows directly above the data that have more than a title in them. */
  private List<Row> headings(int first) {
    List<Row> headings = new ArrayList<>();
    for (int i = first - 1; i >= 0; i--) {
      Row row = withoutCommentMark(rows.get(i));
      boolean fits =
          separator == ' '
              ? row.cells().size() == rows.get(first).cells().size()
              : row.cells().size() > lastColumn();
      if (!fits
          && i == first - 1
          && separator != ' '
          && row.filled() >= 2
          && AxisHeading.of(row.cell(0).text()).isPresent()) {
        throw uneven(row);
      }
      boolean setting = row.numbers() > 0 && headings.stream().anyMatch(TableFinder::namesAxis);
      if (!fits || setting) {
        break;
      }
      if (!headings.isEmpty()
          && headings.get(0).numbers() > 0
          && (row.filled() > 2 || namesAxis(row))) {
        check(headings.get(0));
      }
      headings.add(0, row);
    }
    return headings;
  }

  /** NumPy and gnuplot put a # before the names. */
  private Row withoutCommentMark(Row row) {
    String text = row.cell(0).text();
    if (!text.startsWith("#") || row.numbers() > 0) {
      return row;
    }
    List<Cell> cells = new ArrayList<>(row.cells());
    cells.set(0, Cell.of(text.substring(1)));
    return new Row(
        row.line(),
        separator == ' ' && text.length() == 1 ? cells.subList(1, cells.size()) : cells);
  }

  /** Any number that can be read in only one way settles the decimal mark for the whole table. */
  private boolean hasDecimalComma(List<Row> data) {
    Optional<Row> point = find(data, cell -> cell.isNumber() && Double.isNaN(cell.withComma()));
    Optional<Row> comma = find(data, cell -> cell.isNumber() && Double.isNaN(cell.withPoint()));
    if (point.isPresent() && comma.isPresent()) {
      throw flaw(
          comma.get(),
          "has a decimal comma, and line "
              + point.get().line()
              + " a decimal point: use one of them");
    }
    if (point.isPresent() || comma.isPresent()) {
      return comma.isPresent();
    }
    boolean commas = find(data, cell -> cell.isNumber() && cell.text().contains(",")).isPresent();
    // An instrument that writes three decimals does so in every cell of a column.
    for (int column : numeric) {
      Optional<Row> marked =
          data.stream().filter(row -> row.cell(column).isAmbiguous()).findFirst();
      boolean mixed =
          data.stream()
              .map(row -> row.cell(column))
              .anyMatch(c -> c.isNumber() && !c.isAmbiguous());
      if (marked.isPresent() && mixed && (commas || separator != ',')) {
        throw flaw(
            marked.get(),
            "has "
                + quoted(marked.get().cell(column))
                + ", whose mark may be decimal or for thousands: save it as CSV with commas"
                + " between the cells, decimal points and no thousands marks");
      }
    }
    return commas;
  }

  private Optional<Row> find(List<Row> data, Predicate<Cell> test) {
    return data.stream().filter(row -> cells(row).anyMatch(test)).findFirst();
  }

  private Stream<Cell> cells(Row row) {
    return Arrays.stream(numeric).mapToObj(row::cell);
  }

  private static double[] values(List<Row> data, int column, boolean comma) {
    return data.stream()
        .map(row -> row.cell(column))
        .mapToDouble(cell -> comma ? cell.withComma() : cell.withPoint())
        .toArray();
  }

  private List<String> names(Row row) {
    return Arrays.stream(numeric).mapToObj(column -> name(row, column)).toList();
  }

  private static String name(Row row, int column) {
    return CsvTables.unguarded(row.cell(column).text());
  }

  private static String quoted(Cell cell) {
    String text = cell.text().replaceAll("\\s+", " ");
    return "\"" + (text.length() > 40 ? text.substring(0, 40) + "…" : text) + "\"";
  }

  private UnmixException uneven(Row row) {
    return flaw(
        row,
        "has "
            + row.cells().size()
            + " cells where other lines have "
            + (lastColumn() + 1)
            + ": check that the file is whole, and that no number has the separator in it");
  }

  private UnmixException flaw(Row row, String what) {
    return new UnmixException("Line " + row.line() + " of " + file + " " + what + ".");
  }
}

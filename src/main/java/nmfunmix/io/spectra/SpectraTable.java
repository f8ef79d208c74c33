package nmfunmix.io.spectra;

import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.stream.IntStream;
import nmfunmix.UnmixException;
import nmfunmix.cube.BandLabels;
import nmfunmix.cube.BandUnit;
import nmfunmix.cube.Bands;
import nmfunmix.cube.Spectra;

/** Finds the band positions and the spectra in a table of numbers. */
final class SpectraTable {
  /** Fewer values than this may rise or fall by chance, and be a spectrum. */
  private static final int CONVINCING_RUN = 8;

  private final Path file;
  private final NumericTable table;
  private final double[][] columns;
  private final List<String> names;

  SpectraTable(Path file, NumericTable table) {
    this.file = file;
    this.table = table;
    columns = table.columns();
    names = namesRow();
  }

  /** The spectra; a name is empty where the table gives none. */
  Spectra spectra() {
    Optional<Integer> headed =
        IntStream.range(0, columns.length)
            .boxed()
            .filter(c -> !headings(c).isEmpty() && (c == 0 || isRun(columns[c])))
            .min(Comparator.comparing(c -> headings(c).get(0).counts()));
    if (headed.isPresent()) {
      return inColumns(headed.get());
    }
    if (!table.labels().isEmpty()) {
      return withLabels();
    }
    if (hasNumbersAsNames()) {
      throw noPositions();
    }
    double[] top = row(0);
    boolean many = table.rows() >= CONVINCING_RUN;
    if (table.headings().isEmpty()
        && top.length > table.rows()
        && top.length >= CONVINCING_RUN
        && isRun(top)) {
      return inRows(bands(top, List.of()), 1);
    }
    double[] first = columns[0];
    boolean placed = names.get(0).isEmpty() && (first[0] >= 100 || counts(first));
    if (isRun(first) && (many || placed)) {
      return inColumns(0);
    }
    throw noPositions();
  }

  /** Rows that start with text are spectra, unless that text names bands. */
  private Spectra withLabels() {
    Optional<Bands> labelled = BandLabels.parse(table.labels());
    Optional<Bands> headed = BandLabels.parse(names);
    List<AxisHeading> axis = AxisHeading.of(table.labels().get(0)).stream().toList();
    if (!axis.isEmpty()) {
      return inRows(bands(row(0), axis), 1);
    }
    if (headed.isPresent() && labelled.isEmpty()) {
      return inRows(headed.get(), 0);
    }
    boolean numbered = AxisHeading.of(table.corner()).filter(AxisHeading::counts).isPresent();
    if ((numbered && !hasNumbersAsNames()) || (labelled.isPresent() && headed.isEmpty())) {
      return new Spectra(labelled.orElse(Bands.numbered(table.rows())), names, columns);
    }
    if (!hasNames() && isRun(row(0)) && (columns.length >= CONVINCING_RUN || row(0)[0] >= 100)) {
      return inRows(bands(row(0), axis), 1);
    }
    throw noPositions();
  }

  private Spectra inColumns(int axis) {
    double[] positions = columns[axis];
    List<String> kept = new ArrayList<>();
    List<double[]> values = new ArrayList<>();
    for (int c = 0; c < columns.length; c++) {
      boolean headed = !headings(c).isEmpty();
      boolean numbering = counts(columns[c]) && (headed || names.get(c).isEmpty());
      if (c == axis || (c < axis && (headed || numbering)) || (headed && numbering)) {
        continue;
      }
      if ((headed || names.get(c).isEmpty()) && Arrays.equals(columns[c], positions)) {
        continue;
      }
      if (headed && isRun(Arrays.stream(columns[c]).filter(Double::isFinite).toArray())) {
        throw new UnmixException(
            file
                + " has a second column of band positions, \""
                + names.get(c)
                + "\", that differs from the first: keep one, with the spectra that belong to it.");
      }
      kept.add(names.get(c));
      values.add(columns[c]);
    }
    return new Spectra(bands(positions, headings(axis)), kept, values.toArray(double[][]::new));
  }

  private Spectra inRows(Bands bands, int first) {
    int last = table.rows() - 1;
    if (last > first
        && !table.labels().isEmpty()
        && table.labels().get(last).matches("(?i)(grand )?(total|sum):?")) {
      throw new UnmixException(
          "Line "
              + table.lines()[last]
              + " of "
              + file
              + " looks like a total and not a spectrum: remove or rename it.");
    }
    return new Spectra(
        bands,
        IntStream.range(first, table.rows())
            .mapToObj(r -> table.labels().isEmpty() ? "" : table.labels().get(r))
            .toList(),
        IntStream.range(first, table.rows()).mapToObj(this::row).toArray(double[][]::new));
  }

  private Bands bands(double[] positions, List<AxisHeading> headings) {
    for (int i = 0; i < positions.length; i++) {
      if (Double.isNaN(positions[i])) {
        long line = table.lines()[positions.length == table.rows() ? i : 0];
        throw new UnmixException(
            "Line "
                + line
                + " of "
                + file
                + " lacks a band position: fill it in, or remove the band.");
      }
    }
    Optional<BandUnit> stated = headings.stream().flatMap(h -> h.unit().stream()).findFirst();
    Optional<BandUnit> implied = headings.stream().flatMap(h -> h.implied().stream()).findFirst();
    BandUnit guessed = counts(positions) ? BandUnit.BAND : BandUnit.guess(positions);
    return Bands.of(positions, stated.or(() -> implied).orElse(guessed));
  }

  /** The first row that names the band positions; else the last that is not a row of units. */
  private List<String> namesRow() {
    List<List<String>> rows = table.headings();
    List<List<String>> worded =
        rows.stream()
            .filter(row -> row.stream().skip(1).anyMatch(c -> !c.matches("|-|\\[.*]|\\(.*\\)")))
            .toList();
    return worded.stream()
        .filter(row -> row.stream().anyMatch(cell -> AxisHeading.of(cell).isPresent()))
        .findFirst()
        .or(() -> worded.stream().reduce((above, below) -> below))
        .orElse(Arrays.stream(columns).map(column -> "").toList());
  }

  private boolean hasNumbersAsNames() {
    return names.stream().anyMatch(name -> Cell.of(name).isNumber());
  }

  private boolean hasNames() {
    return names.stream().anyMatch(name -> !name.isEmpty());
  }

  private List<AxisHeading> headings(int column) {
    return table.headings().stream()
        .flatMap(row -> AxisHeading.of(row.get(column)).stream())
        .toList();
  }

  private double[] row(int index) {
    return Arrays.stream(columns).mapToDouble(column -> column[index]).toArray();
  }

  /** Whether the values rise or fall throughout, but for the few steps where detectors overlap. */
  private static boolean isRun(double[] values) {
    int steps = values.length - 1;
    long rising = IntStream.range(0, steps).filter(i -> values[i + 1] > values[i]).count();
    long falling = IntStream.range(0, steps).filter(i -> values[i + 1] < values[i]).count();
    return steps > 0 && Math.max(rising, falling) >= 0.95 * steps;
  }

  private static boolean counts(double[] values) {
    return (values[0] == 0 || values[0] == 1)
        && IntStream.range(0, values.length).allMatch(i -> values[i] == values[0] + i);
  }

  private UnmixException noPositions() {
    if (hasNumbersAsNames()) {
      return new UnmixException(
          "The row above line "
              + table.lines()[0]
              + " of "
              + file
              + " mixes numbers with text or gaps: correct it, or head the band positions \"wavelength_nm\" or \"band\".");
    }
    return new UnmixException(
        "Cannot tell where the band positions are in "
            + file
            + ", whose numbers start on line "
            + table.lines()[0]
            + ": put them in the first column, headed \"wavelength_nm\" or \"band\".");
  }
}

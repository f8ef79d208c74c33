package nmfunmix.job;

import ij.ImagePlus;
import ij.gui.Plot;
import ij.measure.ResultsTable;
import java.awt.Color;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Function;
import java.util.function.Supplier;
import nmfunmix.cube.Cube;
import nmfunmix.cube.Spectra;
import nmfunmix.io.image.ImageStacks;

/** One result of a job: a window in ImageJ, a file in the results folder. */
public sealed interface Output {
  /** The file's name without its extension, which also ends the window's title. */
  String name();

  /** How to make it an ImagePlus or a ResultsTable, if it is an image or a table. */
  default Optional<Supplier<Object>> forImageJ() {
    return Optional.empty();
  }

  /**
   * Maps, or a cube.
   *
   * @param channels the name of each band; empty for a cube, whose bands keep their positions
   * @param colours the colour of each band; empty for grey
   */
  record Image(String name, Cube cube, List<String> channels, List<Color> colours)
      implements Output {
    public ImagePlus toImagePlus(String title) {
      return ImageStacks.image(title, cube, channels, colours);
    }

    @Override
    public Optional<Supplier<Object>> forImageJ() {
      return Optional.of(() -> toImagePlus(name));
    }
  }

  /** A plot, drawn when it is needed. */
  record Chart(String name, Supplier<Plot> plot) implements Output {}

  /** A picture, as the bytes of a PNG file. */
  record Picture(String name, Supplier<byte[]> png) implements Output {}

  /** Spectra: a table with a row per band. */
  record SpectraTable(String name, Spectra spectra) implements Output {
    public ResultsTable toResultsTable() {
      ResultsTable table = new ResultsTable();
      table.setPrecision(5);
      table.setValues(spectra.bands().unit().axisLabel(), spectra.bands().positions());
      for (int k = 0; k < spectra.count(); k++) {
        table.setValues(spectra.names().get(k), spectra.values()[k]);
      }
      return table;
    }

    @Override
    public Optional<Supplier<Object>> forImageJ() {
      return Optional.of(this::toResultsTable);
    }
  }

  /** A table whose cells are strings or numbers. */
  record Table(String name, List<String> header, List<List<Object>> rows) implements Output {
    public ResultsTable toResultsTable() {
      ResultsTable table = new ResultsTable();
      for (List<Object> row : rows) {
        table.incrementCounter();
        for (int column = 0; column < row.size(); column++) {
          if (row.get(column) instanceof Number number) {
            table.addValue(header.get(column), number.doubleValue());
          } else {
            table.addValue(header.get(column), row.get(column).toString());
          }
        }
      }
      return table;
    }

    @Override
    public Optional<Supplier<Object>> forImageJ() {
      return Optional.of(this::toResultsTable);
    }
  }

  /** A web page, made from the PNG files of the charts before it, by name. It is only saved. */
  record Page(String name, Function<Map<String, byte[]>, String> html) implements Output {}
}

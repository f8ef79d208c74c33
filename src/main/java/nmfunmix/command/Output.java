package nmfunmix.command;

import ij.gui.Plot;
import java.awt.Color;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import java.util.function.Supplier;
import nmfunmix.cube.Cube;
import nmfunmix.cube.Spectra;

/** One result of a job: a window in ImageJ, a file in the results folder. */
public sealed interface Output {
  /** The file's name without its extension, which also ends the window's title. */
  String name();

  /**
   * Maps, or a cube.
   *
   * @param channels the name of each band; empty for a cube, whose bands keep their positions
   * @param colours the colour of each band; empty for grey
   */
  record Image(String name, Cube cube, List<String> channels, List<Color> colours)
      implements Output {}

  /** A plot, drawn when it is needed. */
  record Chart(String name, Supplier<Plot> plot) implements Output {}

  /** A picture, as the bytes of a PNG file. */
  record Picture(String name, Supplier<byte[]> png) implements Output {}

  /** Spectra: a table with a row per band. */
  record SpectraTable(String name, Spectra spectra) implements Output {}

  /** A table whose cells are strings or numbers. */
  record Table(String name, List<String> header, List<List<Object>> rows) implements Output {}

  /** A web page, made from the PNG files of the charts before it, by name. It is only saved. */
  record Page(String name, Function<Map<String, byte[]>, String> html) implements Output {}
}

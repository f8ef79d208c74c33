package nmfunmix.job;

import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;
import java.util.OptionalInt;
import java.util.stream.IntStream;
import nmfunmix.cube.Axis;
import nmfunmix.cube.Cube;
import nmfunmix.cube.Cubes;
import nmfunmix.cube.Layout;
import nmfunmix.cube.MatrixImage;
import nmfunmix.io.image.ImageFiles;
import nmfunmix.io.image.ReadOptions;
import nmfunmix.option.Option;
import nmfunmix.option.OptionValues;
import nmfunmix.option.ValueType;
import nmfunmix.unmix.library.BandText;
import nmfunmix.unmix.method.Methods;

/** The options that say how an image is read. */
public record ReadingOptions(
    Axis axis, String wavelengths, OptionalInt series, Optional<Path> fiji, Layout layout) {
  static final Option<Axis> AXIS =
      Option.of(
              "axis",
              "Bands are on",
              "The axis of the stack that holds the bands.",
              ValueType.choice(
                  Axis.class, "auto", "c=Channels (C)", "z=Slices (Z)", "t=Frames (T)"))
          .in(Option.Group.BANDS);
  private static final Option<String> WAVELENGTHS =
      Option.of(
              "wavelengths",
              "Wavelengths",
              "The band positions, in place of the file's: a list such as 450,520,600 nm, or a start and a"
                  + " step such as 410 step 10 nm. Units: nm, um, cm-1, eV.",
              ValueType.TEXT)
          .in(Option.Group.BANDS);
  private static final Option<OptionalInt> SERIES =
      Option.of(
              "series",
              "Series",
              "Which image of a file that holds several; auto takes each in turn.",
              ValueType.wholeOrAuto(1, ValueType.UNLIMITED))
          .in(Option.Group.BANDS);
  private static final Option<Optional<Path>> FIJI =
      Option.of(
              "fiji",
              "Fiji folder",
              "A Fiji folder from which to borrow Bio-Formats, for files such as CZI, LIF and ND2."
                  + " Not needed inside Fiji.",
              ValueType.FOLDER)
          .in(Option.Group.BANDS);

  public static final List<Option<?>> OPTIONS = List.of(AXIS, WAVELENGTHS, SERIES, FIJI);

  public static ReadingOptions of(OptionValues values) {
    return new ReadingOptions(
        values.get(AXIS),
        values.get(WAVELENGTHS),
        values.get(SERIES),
        values.get(FIJI),
        values.get(Methods.LAYOUT));
  }

  /**
   * The images of a source: more than one for a file with several series, each with a subfolder.
   */
  public List<InputImage> imagesIn(Object source) {
    InputImage first = new InputImage(source, series.orElse(1) - 1, "");
    int count =
        first
            .path()
            .filter(path -> series.isEmpty() && Files.isRegularFile(path) && !isTable(path))
            .map(path -> ImageFiles.seriesCount(path, fiji.orElse(null)))
            .orElse(1);
    return count == 1
        ? List.of(first)
        : IntStream.range(0, count)
            .mapToObj(index -> new InputImage(source, index, InputImage.subfolder(index)))
            .toList();
  }

  /** The image as a cube in the layout, with the wavelengths. */
  public Cube open(InputImage image, Inputs inputs) {
    Cube cube =
        image
            .path()
            .filter(this::isTable)
            .map(table -> MatrixImage.of(inputs.spectra(table), layout))
            .orElseGet(() -> read(image, inputs));
    return wavelengths.isEmpty()
        ? cube
        : Cubes.withPositions(cube, BandText.wavelengths(wavelengths, cube.bands().count()));
  }

  private Cube read(InputImage image, Inputs inputs) {
    Cube cube =
        inputs.cube(
            image.source(),
            new ReadOptions(axis, image.series(), fiji.orElse(null), inputs.workers()));
    return layout.isMatrix() ? inputs.keep(MatrixImage.of(cube, layout, inputs.workers())) : cube;
  }

  private boolean isTable(Path file) {
    return layout.isMatrix() && file.toString().matches("(?is).*\\.(csv|tsv|txt)");
  }
}

package nmfunmix.command;

import ij.ImagePlus;
import java.io.File;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.stream.IntStream;
import nmfunmix.UnmixException;
import nmfunmix.cube.Axis;
import nmfunmix.cube.Bands;
import nmfunmix.cube.Cube;
import nmfunmix.cube.CubeView;
import nmfunmix.io.image.ImageFiles;
import nmfunmix.io.image.ReadOptions;
import nmfunmix.io.results.ResultFolder;
import nmfunmix.unmix.layout.Layout;
import nmfunmix.unmix.layout.MatrixImage;
import nmfunmix.unmix.library.BandText;
import org.jspecify.annotations.Nullable;
import org.scijava.plugin.Attr;
import org.scijava.plugin.Parameter;

/** A job that reads images. */
abstract class ImageJob extends Job {
  /** A batch has no image, and SciJava cannot hide an inherited input, so each job declares it. */
  static final String IMAGE_HELP = "The image file, or a folder with one file per band.";

  @Parameter(
      label = "Bands are on",
      description = "The axis of the stack that holds the bands.",
      choices = {"auto", "c", "z", "t"},
      required = false,
      persist = false,
      attrs = {
        @Attr(name = Option.GROUP, value = "BANDS"),
        @Attr(name = "c", value = "Channels (C)"),
        @Attr(name = "z", value = "Slices (Z)"),
        @Attr(name = "t", value = "Frames (T)")
      })
  String axis = Option.AUTO;

  @Parameter(
      label = "Wavelengths",
      description =
          "The band positions, in place of the file's: a list such as 450,520,600 nm, or a "
              + "start and a step such as 410 step 10 nm. Units: nm, um, cm-1, eV.",
      required = false,
      persist = false,
      attrs = @Attr(name = Option.GROUP, value = "BANDS"))
  String wavelengths = "";

  @Parameter(
      label = "Series",
      description = "Which image of a file that holds several; auto takes each in turn.",
      style = "whole",
      min = "1",
      required = false,
      persist = false,
      attrs = @Attr(name = Option.GROUP, value = "BANDS"))
  String series = Option.AUTO;

  @Parameter(
      label = "Fiji folder",
      description =
          "A Fiji folder from which to borrow Bio-Formats, for files such as CZI, LIF and "
              + "ND2. Not needed inside Fiji.",
      style = "directory",
      required = false,
      persist = false,
      attrs = @Attr(name = Option.GROUP, value = "BANDS"))
  @Nullable File fiji;

  /** One image to work on: a whole source, or one series of a file. */
  record Image(Object source, int series, String subfolder) {
    /** What to call it in a title or a message. */
    String title() {
      String name = "image";
      if (source instanceof ImagePlus shown) {
        name = shown.getTitle();
      } else if (isFile(source)) {
        name = new File(source.toString()).getName();
      }
      return subfolder.isEmpty() ? name : name + " " + subfolder;
    }
  }

  /** The work on one image. */
  @FunctionalInterface
  interface Task {
    Outcome on(Image image, Inputs inputs);
  }

  /** Does the task on each image of the source. A series that fails does not stop the others. */
  final Outcome forEach(@Nullable Object source, Host host, Task task) {
    List<Image> images = imagesIn(Objects.requireNonNull(source));
    if (images.size() == 1) {
      return on(images.get(0), host, task);
    }
    List<Outcome> outcomes = new ArrayList<>();
    List<String> faults = new ArrayList<>();
    try {
      for (Image image : images) {
        Faults.of(() -> outcomes.add(on(image, host, task)))
            .ifPresent(fault -> faults.add(image.title() + " failed: " + fault));
      }
    } catch (RuntimeException e) {
      outcomes.forEach(Outcome::close);
      throw e;
    }
    if (outcomes.isEmpty()) {
      throw new UnmixException(faults.get(0));
    }
    return Outcome.ofSeries(outcomes, faults);
  }

  private Outcome on(Image image, Host host, Task task) {
    try (Inputs inputs = new Inputs(host, threadCount())) {
      return task.on(image, inputs).holding(inputs.release());
    }
  }

  /**
   * The images of a source: more than one for a file with several series, each with a subfolder.
   */
  final List<Image> imagesIn(Object source) {
    if (!series.equals(Option.AUTO)) {
      return List.of(new Image(source, Integer.parseInt(series) - 1, ""));
    }
    boolean onDisk = isFile(source) && new File(source.toString()).isFile() && !isTable(source);
    int count = onDisk ? ImageFiles.seriesCount(Path.of(source.toString()), fijiFolder()) : 1;
    return IntStream.range(0, count)
        .mapToObj(index -> new Image(source, index, count == 1 ? "" : subfolder(index)))
        .toList();
  }

  static String subfolder(int series) {
    return "series-" + (series + 1);
  }

  /** The image as a cube, with the wavelengths that the options give. */
  final Cube open(Image image, Inputs inputs) {
    ReadOptions how = new ReadOptions(bandAxis(), image.series(), fijiFolder(), inputs.workers());
    Cube cube = read(image.source(), how, inputs);
    if (wavelengths.isEmpty()) {
      return cube;
    }
    Bands typed = BandText.wavelengths(wavelengths, cube.bands().count());
    return new Relabelled(cube, new Bands(typed.positions(), typed.unit(), cube.bands().bad()));
  }

  Axis bandAxis() {
    return Option.choice(Axis.class, axis);
  }

  /** Which parts of an image are its samples. */
  Layout layout() {
    return Layout.PIXELS;
  }

  private Cube read(Object source, ReadOptions how, Inputs inputs) {
    Layout layout = layout();
    if (!layout.isMatrix()) {
      return inputs.cube(source, how);
    }
    return isTable(source)
        ? MatrixImage.of(inputs.spectra(new File(source.toString())), layout)
        : inputs.keep(MatrixImage.of(inputs.cube(source, how), layout, inputs.workers()));
  }

  private boolean isTable(Object source) {
    return layout().isMatrix()
        && isFile(source)
        && source.toString().matches("(?is).*\\.(csv|tsv|txt)");
  }

  /** Where this image's results go, if they are saved. */
  final @Nullable Path folderFor(Image image) {
    return out == null ? null : out.toPath().resolve(image.subfolder());
  }

  /** Saves the outputs of a job that keeps no record of its run, if there is a folder for them. */
  final void save(List<Output> outputs, @Nullable Path folder, Inputs inputs) {
    if (folder != null) {
      new ResultFolder(folder, overwrite, inputs.files())
          .save(partial -> new OutputWriter(partial, false, inputs.workers()).write(outputs));
    }
  }

  private @Nullable Path fijiFolder() {
    return fiji == null ? null : fiji.toPath();
  }

  private static boolean isFile(Object source) {
    return source instanceof File || source instanceof Path || source instanceof String;
  }

  private record Relabelled(Cube source, Bands bands) implements CubeView {
    @Override
    public void read(long first, int count, float[][] into) {
      source.read(first, count, into);
    }
  }
}

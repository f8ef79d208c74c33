package nmfunmix.command;

import java.io.File;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import nmfunmix.UnmixException;
import nmfunmix.UsageException;
import nmfunmix.cube.Bands;
import nmfunmix.cube.Cube;
import nmfunmix.cube.Region;
import nmfunmix.cube.Spectra;
import nmfunmix.io.results.Listing;
import nmfunmix.unmix.Spectrometer;
import org.jspecify.annotations.Nullable;
import org.scijava.command.Command;
import org.scijava.plugin.Parameter;
import org.scijava.plugin.Plugin;

/** Measures spectra in ROIs of an image, or in a folder of single-stain controls. */
@Plugin(type = Command.class, headless = true)
public final class MeasureSpectra extends FittingJob {
  @Parameter(
      label = "Image",
      description = "The image that the ROIs lie on, or a folder of single-stain controls.",
      style = "image",
      required = false,
      persist = false)
  @Nullable Object image;

  @Parameter(
      label = "From ROIs",
      description =
          "An ROI file or a mask image. Each ROI gives one spectrum, under the ROI's name.",
      style = "regions",
      required = false,
      persist = false)
  String rois = "";

  @Parameter(
      label = "Or from folder of controls",
      description =
          "A folder with one single-stain image per dye. Each gives one spectrum, under the "
              + "file's name.",
      style = "directory",
      required = false,
      persist = false)
  @Nullable File controls;

  @Override
  Outcome execute(Host host) {
    File folder =
        controls == null && rois.isEmpty() && image instanceof File file && file.isDirectory()
            ? file
            : controls;
    if (folder != null && !rois.isEmpty()) {
      throw new UsageException("Both 'rois' and 'controls' are given: choose one.");
    }
    if (folder == null && (rois.isEmpty() || image == null)) {
      throw new UsageException(
          "There is nothing to measure: give an image and 'rois', or a folder as 'controls'.");
    }
    if (folder == null) {
      return forEach(
          image, host, (one, inputs) -> present(inRois(one, inputs), folderFor(one), inputs));
    }
    Spectra measured = inControls(folder.toPath(), host);
    try (Inputs inputs = new Inputs(host, threadCount())) {
      return present(measured, out == null ? null : out.toPath(), inputs);
    }
  }

  private Spectra inRois(Image one, Inputs inputs) {
    Cube cube = open(one, inputs);
    Spectrometer meter = new Spectrometer(cube, preparation(one, cube, inputs), inputs.workers());
    List<Region> regions = inputs.regions(rois, one.source(), cube.grid());
    return new Spectra(
        cube.bands(),
        regions.stream().map(Region::name).toList(),
        regions.stream().map(meter::meanOf).toArray(double[][]::new));
  }

  private Spectra inControls(Path folder, Host host) {
    List<String> names = new ArrayList<>();
    List<double[]> values = new ArrayList<>();
    Bands first = null;
    for (Listing.Entry entry :
        new Listing(folder, "*", false, false).entries(folder, auxiliaryFiles())) {
      try (Inputs inputs = new Inputs(host, threadCount())) {
        Image control = imagesIn(entry.file()).get(0);
        Cube cube = open(control, inputs);
        first = first == null ? cube.bands() : first;
        if (!first.sameAs(cube.bands())) {
          throw new UnmixException(
              "The control "
                  + control.title()
                  + " has other bands than "
                  + names.get(0)
                  + ": keep only controls that were recorded with the same settings in the folder.");
        }
        names.add(entry.name());
        values.add(measure(control, cube, inputs));
      }
    }
    return new Spectra(Objects.requireNonNull(first), names, values.toArray(double[][]::new));
  }

  private double[] measure(Image control, Cube cube, Inputs inputs) {
    try {
      return new Spectrometer(cube, preparation(control, cube, inputs), inputs.workers()).ofStain();
    } catch (UsageException e) {
      throw e;
    } catch (UnmixException e) {
      throw new UnmixException(control.title() + ": " + e.getMessage(), e);
    }
  }

  private Outcome present(Spectra measured, @Nullable Path folder, Inputs inputs) {
    List<Output> outputs = ResultOutputs.spectra("endmembers", measured);
    save(outputs, folder, inputs);
    return Outcome.of(outputs, List.of("Measured: " + String.join(", ", measured.names()) + "."));
  }
}

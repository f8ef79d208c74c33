package nmfunmix.command;

import ij.measure.ResultsTable;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import nmfunmix.UnmixException;
import nmfunmix.UsageException;
import nmfunmix.cube.Bands;
import nmfunmix.cube.Cube;
import nmfunmix.cube.Region;
import nmfunmix.cube.Spectra;
import nmfunmix.io.results.Listing;
import nmfunmix.io.results.RunFile;
import nmfunmix.job.Host;
import nmfunmix.job.InputImage;
import nmfunmix.job.Inputs;
import nmfunmix.job.PreparationOptions;
import nmfunmix.job.ReadingOptions;
import nmfunmix.job.Request;
import nmfunmix.job.ResultOutputs;
import nmfunmix.option.Option;
import nmfunmix.option.ValueType;
import nmfunmix.unmix.ReferenceSpectra;
import org.jspecify.annotations.Nullable;
import org.scijava.ItemIO;
import org.scijava.command.Command;
import org.scijava.plugin.Parameter;
import org.scijava.plugin.Plugin;

/** Measures spectra in ROIs of an image, or in a folder of single-stain controls. */
@Plugin(type = Command.class, headless = true)
public final class MeasureSpectra extends SciJavaCommand {
  private static final Option<Optional<Path>> IMAGE =
      Option.of(
          Request.IMAGE.key(),
          "Image",
          "The image that the ROIs lie on, or a folder of single-stain controls.",
          ValueType.IMAGE);
  private static final Option<String> ROIS =
      Option.of(
          "rois",
          "From ROIs",
          "An ROI file or a mask image. Each ROI gives one spectrum, under the ROI's name.",
          ValueType.REGIONS);
  private static final Option<Optional<Path>> CONTROLS =
      Option.of(
          "controls",
          "Or from folder of controls",
          "A folder with one single-stain image per dye. Each gives one spectrum, under the file's"
              + " name.",
          ValueType.FOLDER);

  static final List<Option<?>> OPTIONS = List.of(IMAGE, ROIS, CONTROLS);

  @Parameter(type = ItemIO.OUTPUT)
  @Nullable ResultsTable endmembers;

  public MeasureSpectra() {
    super(Action.MEASURE);
  }

  @Override
  void publish(Outcome done) {
    endmembers = done.table("endmembers").orElse(null);
  }

  static Outcome execute(Request request, Host host) {
    String rois = request.get(ROIS);
    Optional<Path> folder =
        request
            .get(CONTROLS)
            .or(() -> request.get(IMAGE).filter(path -> rois.isEmpty() && Files.isDirectory(path)));
    if (folder.isPresent() && !rois.isEmpty()) {
      throw new UsageException("Both 'rois' and 'controls' are given: choose one.");
    }
    if (folder.isEmpty() && (rois.isEmpty() || request.source().isEmpty())) {
      throw new UsageException(
          "There is nothing to measure: give an image and 'rois', or a folder as 'controls'.");
    }
    ImageLoop loop = new ImageLoop(request, host);
    if (folder.isEmpty()) {
      return loop.analyse(
          (image, cube, preparation, inputs) -> {
            ReferenceSpectra meter = new ReferenceSpectra(cube, preparation, inputs.workers());
            List<Region> regions = inputs.regions(rois, image.source(), cube.grid());
            return present(
                new Spectra(
                    cube.bands(),
                    regions.stream().map(Region::name).toList(),
                    regions.stream().map(meter::meanOf).toArray(double[][]::new)));
          });
    }
    long start = System.nanoTime();
    ImageLoop.Findings findings = present(inControls(folder.get(), request, host));
    try (Inputs inputs = new Inputs(host, request.threads())) {
      return loop.save(
          findings,
          new InputImage(folder.get(), 0, ""),
          RunFile.Seconds.between(start, start),
          inputs);
    }
  }

  private static Spectra inControls(Path folder, Request request, Host host) {
    ReadingOptions reading = ReadingOptions.of(request.values());
    List<String> names = new ArrayList<>();
    List<double[]> values = new ArrayList<>();
    List<Bands> bands = new ArrayList<>();
    for (Listing.Entry entry :
        new Listing(folder, "*", false, false).entries(folder, request.auxiliaryFiles())) {
      try (Inputs inputs = new Inputs(host, request.threads())) {
        InputImage control = reading.imagesIn(entry.file()).get(0);
        Cube cube = reading.open(control, inputs);
        bands.add(cube.bands());
        if (!bands.get(0).sameAs(cube.bands())) {
          throw new UnmixException(
              "The control "
                  + control.title()
                  + " has other bands than "
                  + names.get(0)
                  + ": keep only controls that were recorded with the same settings in the folder.");
        }
        names.add(entry.name());
        values.add(measure(request, control, cube, inputs));
      }
    }
    return new Spectra(bands.get(0), names, values.toArray(double[][]::new));
  }

  private static double[] measure(Request request, InputImage control, Cube cube, Inputs inputs) {
    try {
      return new ReferenceSpectra(
              cube,
              PreparationOptions.of(request.values(), control, cube, inputs),
              inputs.workers())
          .ofStain();
    } catch (UsageException e) {
      throw e;
    } catch (UnmixException e) {
      throw new UnmixException(control.title() + ": " + e.getMessage(), e);
    }
  }

  private static ImageLoop.Findings present(Spectra measured) {
    return new ImageLoop.Findings(
        ResultOutputs.spectra("endmembers", measured),
        List.of("Measured: " + String.join(", ", measured.names()) + "."),
        List.of(),
        Map.of());
  }
}

package nmfunmix.command;

import com.google.gson.GsonBuilder;
import ij.ImagePlus;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import nmfunmix.cube.Bands;
import nmfunmix.cube.Cube;
import nmfunmix.cube.Cubes;
import nmfunmix.cube.Geometry;
import nmfunmix.cube.Grid;
import nmfunmix.job.Host;
import nmfunmix.job.Inputs;
import nmfunmix.job.Output;
import nmfunmix.job.PreparationOptions;
import nmfunmix.job.Request;
import nmfunmix.linalg.Workers;
import nmfunmix.option.Option;
import nmfunmix.option.ValueType;
import nmfunmix.unmix.prepare.BandMeans;
import nmfunmix.unmix.prepare.Preparation;
import nmfunmix.unmix.prepare.PreparedImage;
import nmfunmix.unmix.sample.CorrectedCube;
import org.jspecify.annotations.Nullable;
import org.scijava.ItemIO;
import org.scijava.command.Command;
import org.scijava.plugin.Parameter;
import org.scijava.plugin.Plugin;

/** Opens a cube in any format that can be read, and describes it as JSON. */
@Plugin(type = Command.class, headless = true)
public final class OpenCube extends SciJavaCommand {
  static final List<Option<?>> OPTIONS =
      List.of(
          Option.of(Request.IMAGE.key(), "File", Request.IMAGE.description(), ValueType.FILE)
              .mandatory());

  private record Description(
      int width,
      int height,
      int bands,
      int slices,
      int frames,
      double sum,
      long missingSamples,
      String unit,
      double[] positions,
      List<Integer> badBands,
      Geometry calibration) {}

  @Parameter(type = ItemIO.OUTPUT)
  @Nullable ImagePlus cube;

  public OpenCube() {
    super(Action.INFO);
  }

  @Override
  void publish(Outcome done) {
    cube = done.image("cube").orElse(null);
  }

  /** The cube is as the file has it, unless an option of the preparation is given. */
  static Outcome execute(Request request, Host host) {
    boolean prepared = PreparationOptions.OPTIONS.stream().anyMatch(request.values()::isSet);
    return new ImageLoop(request, host)
        .analyse(
            (image, cube, preparation, inputs) ->
                describe(prepared ? corrected(cube, preparation, inputs.workers()) : cube, inputs));
  }

  private static Cube corrected(Cube cube, Preparation preparation, Workers workers) {
    Cube corrected = CorrectedCube.of(PreparedImage.of(cube, preparation, workers), workers);
    return preparation.mask().map(mask -> Cubes.masked(corrected, mask)).orElse(corrected);
  }

  private static ImageLoop.Findings describe(Cube cube, Inputs inputs) {
    Grid grid = cube.grid();
    Bands bands = cube.bands();
    BandMeans all = BandMeans.of(cube, pixel -> true, inputs.workers());
    Description description =
        new Description(
            grid.width(),
            grid.height(),
            bands.count(),
            grid.slices(),
            grid.frames(),
            Arrays.stream(all.sums()).sum(),
            grid.pixels() * bands.count() - Arrays.stream(all.counts()).sum(),
            bands.unit().symbol(),
            bands.positions(),
            bands.bad().stream().map(band -> band + 1).sorted().toList(),
            grid.geometry());
    return new ImageLoop.Findings(
        List.of(new Output.Image("cube", cube, List.of(), List.of())),
        List.of(new GsonBuilder().disableHtmlEscaping().create().toJson(description)),
        List.of(),
        Map.of());
  }
}

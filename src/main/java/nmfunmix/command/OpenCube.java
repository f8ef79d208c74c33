package nmfunmix.command;

import com.google.gson.GsonBuilder;
import java.io.File;
import java.util.Arrays;
import java.util.List;
import nmfunmix.cube.Bands;
import nmfunmix.cube.Cube;
import nmfunmix.cube.Geometry;
import nmfunmix.cube.Grid;
import nmfunmix.unmix.prepare.BandMeans;
import org.jspecify.annotations.Nullable;
import org.scijava.command.Command;
import org.scijava.plugin.Parameter;
import org.scijava.plugin.Plugin;

/** Opens a cube in any format that can be read, and describes it as JSON. */
@Plugin(type = Command.class, headless = true)
public final class OpenCube extends ImageJob {
  @Parameter(label = "File", description = IMAGE_HELP, style = "open", persist = false)
  @Nullable File image;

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

  @Override
  public boolean needsFolder() {
    return false;
  }

  @Override
  Outcome execute(Host host) {
    return forEach(image, host, this::describe);
  }

  private Outcome describe(Image one, Inputs inputs) {
    Cube cube = open(one, inputs);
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
    List<Output> outputs = List.of(new Output.Image("cube", cube, List.of(), List.of()));
    save(outputs, folderFor(one), inputs);
    return Outcome.of(
        outputs, List.of(new GsonBuilder().disableHtmlEscaping().create().toJson(description)));
  }
}

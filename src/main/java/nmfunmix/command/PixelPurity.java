package nmfunmix.command;

import java.util.Comparator;
import java.util.List;
import java.util.Map;
import nmfunmix.cube.Cube;
import nmfunmix.cube.Grid;
import nmfunmix.factor.separable.PurityIndex;
import nmfunmix.unmix.Purity;
import nmfunmix.unmix.prepare.Preparation;
import org.jspecify.annotations.Nullable;
import org.scijava.command.Command;
import org.scijava.plugin.Attr;
import org.scijava.plugin.Parameter;
import org.scijava.plugin.Plugin;

/** Maps the pixel purity index, and lists the purest pixels. */
@Plugin(type = Command.class, headless = true)
public final class PixelPurity extends FittingJob {
  @Parameter(label = "Image", description = IMAGE_HELP, style = "image", persist = false)
  @Nullable Object image;

  @Parameter(
      label = "Number of components",
      description = "How many dyes or materials there are; auto estimates it.",
      style = "whole",
      min = "1",
      max = "100",
      required = false,
      persist = false)
  String rank = Option.AUTO;

  @Parameter(
      label = "Random directions",
      description = "Along each one, the two most extreme pixels get a count.",
      min = "1",
      max = "100000",
      required = false,
      persist = false)
  int directions = PurityIndex.DEFAULT_SKEWERS;

  @Parameter(
      label = "Random seed",
      description = "Fixes every random choice.",
      min = "0",
      required = false,
      persist = false,
      attrs = @Attr(name = Option.GROUP, value = "SOLVER"))
  int seed;

  @Override
  Outcome execute(Host host) {
    return forEach(image, host, this::count);
  }

  private Outcome count(Image one, Inputs inputs) {
    Cube cube = open(one, inputs);
    int dimensions = rank.equals(Option.AUTO) ? 0 : Integer.parseInt(rank);
    Preparation preparation = preparation(one, cube, inputs);
    Purity purity = Purity.of(cube, preparation, dimensions, directions, seed, inputs.workers());
    List<List<Object>> rows =
        purity.counts().entrySet().stream()
            .sorted(Map.Entry.comparingByValue(Comparator.reverseOrder()))
            .map(entry -> row(cube.grid(), entry.getKey(), entry.getValue()))
            .toList();
    List<Output> outputs =
        List.of(
            new Output.Image("purity", purity, List.of("Times extreme"), List.of()),
            new Output.Table("purest-pixels", List.of("X", "Y", "Slice", "Frame", "Count"), rows));
    save(outputs, folderFor(one), inputs);
    return Outcome.of(
        outputs,
        List.of(
            one.title() + ": " + rows.size() + " pixels were extreme in at least one direction."));
  }

  private static List<Object> row(Grid grid, long pixel, int count) {
    long within = pixel % grid.planePixels();
    long plane = pixel / grid.planePixels();
    return List.of(
        within % grid.width(),
        within / grid.width(),
        plane % grid.slices() + 1,
        plane / grid.slices() + 1,
        count);
  }
}

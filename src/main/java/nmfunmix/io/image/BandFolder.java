package nmfunmix.io.image;

import java.nio.file.Path;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.stream.IntStream;
import nmfunmix.cube.Axis;
import nmfunmix.cube.BandLabels;
import nmfunmix.cube.CubeSource;
import nmfunmix.cube.Grid;
import nmfunmix.cube.Hyperstack;
import nmfunmix.cube.PlanarCube;
import nmfunmix.cube.Shape;
import nmfunmix.cube.store.Stored;
import nmfunmix.cube.store.Unreadable;
import nmfunmix.linalg.Workers;
import org.jspecify.annotations.Nullable;

/** A folder with one image per band, whose names may give the wavelengths. */
record BandFolder(Path folder, @Nullable Path fiji) implements CubeSource {
  @Override
  public PlanarCube open(int series, Axis axis, Workers workers) {
    List<String> names = names();
    Grid grid;
    try (PlanarCube first = band(names.get(0))) {
      grid = first.grid();
    }
    Shape shape = Shape.of(grid.width(), grid.height(), names.size(), 1, 1);
    Hyperstack stack = new Hyperstack(shape, grid.geometry(), names, Optional.empty());
    stack.bandAxis(folder.toString(), Axis.C);
    Stored stored =
        Stored.copy(
            names.size(),
            grid.planePixels(),
            sink -> {
              for (int i = 0; i < names.size(); i++) {
                workers.report("Reading", (double) i / names.size());
                try (PlanarCube band = band(names.get(i))) {
                  requireAlike(band.grid(), names.get(i), grid, names.get(0));
                  sink.accept(band.planes().get(0));
                }
              }
            });
    return stack.cube(folder.toString(), Axis.C, stored);
  }

  /** In natural order, or by the wavelengths in them, where "0.45um" comes before "0.5um". */
  private List<String> names() {
    List<String> names =
        ImageFiles.partsOf(folder).stream()
            .map(file -> String.valueOf(file.getFileName()))
            .toList();
    if (names.isEmpty()) {
      throw new Unreadable("the folder holds no images; give a file, or a folder of one per band");
    }

    return BandLabels.parse(names)
        .map(
            bands ->
                IntStream.range(0, names.size())
                    .boxed()
                    .sorted(Comparator.comparingDouble(i -> bands.positions()[i]))
                    .map(names::get)
                    .toList())
        .orElse(names);
  }

  private PlanarCube band(String name) {
    PlanarCube band =
        ImageFiles.open(folder.resolve(name), new ReadOptions(Axis.C, 0, fiji, Workers.SERIAL));
    int planes = band.planes().size();
    if (planes > 1) {
      band.close();
      throw new Unreadable(
          "%s has %s planes and so is not one band; move it out, or use batch for a folder of cubes"
              .formatted(name, planes));
    }
    return band;
  }

  private static void requireAlike(Grid grid, String name, Grid first, String firstName) {
    if (grid.width() != first.width() || grid.height() != first.height()) {
      throw new Unreadable(
          "%s is %s x %s but %s is %s x %s; keep only the bands of one image in the folder"
              .formatted(
                  name, grid.width(), grid.height(), firstName, first.width(), first.height()));
    }
  }
}

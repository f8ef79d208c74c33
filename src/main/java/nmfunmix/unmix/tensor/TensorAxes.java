package nmfunmix.unmix.tensor;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import nmfunmix.Limits;
import nmfunmix.UnmixException;
import nmfunmix.cube.Bands;
import nmfunmix.cube.Cube;
import nmfunmix.cube.Grid;
import nmfunmix.factor.tensor.Unfolding;

/**
 * An image's axes as those of a tensor.
 *
 * @param matrix the image with every axis that is not spatial along its bands
 * @param outer the axes that joined the bands, the slowest first
 * @param folded the axes that the bands themselves fold into, the slowest first
 * @param spatial the image's rows and columns; empty where its pixels are one axis
 */
record TensorAxes(Cube matrix, List<Scale> outer, List<Scale> folded, List<Scale> spatial) {
  /** One axis: its name, and the points along it. */
  record Scale(String name, double[] positions) {
    static Scale numbered(String name, int count) {
      return new Scale(name, Bands.numbered(count).positions());
    }
  }

  static TensorAxes of(Cube cube, List<Integer> fold, TensorOptions.Space space) {
    Grid grid = cube.grid();
    List<Scale> folded = folded(cube.bands(), fold);
    boolean onlyTwo = folded.size() == 1 && grid.planes() == 1;
    boolean split =
        space == TensorOptions.Space.ROWS_COLUMNS || (space == TensorOptions.Space.AUTO && onlyTwo);
    if (onlyTwo && !split) {
      throw new UnmixException(
          "The image has only bands and pixels, which is a matrix: give 'fold', such as 3x4, or"
              + " set 'space' to rows-columns.");
    }
    // Slices are depth, and so part of the maps, unless nothing else makes a third axis.
    boolean depth = !split && (grid.frames() > 1 || folded.size() > 1);
    List<Scale> outer = new ArrayList<>();
    if (grid.frames() > 1) {
      outer.add(time(grid));
    }
    if (grid.slices() > 1 && !depth) {
      outer.add(Scale.numbered("Slice", grid.slices()));
    }
    Grid maps =
        new Grid(grid.width(), grid.height(), depth ? grid.slices() : 1, 1, grid.geometry());
    int parts = grid.planes() / maps.planes();
    if ((long) parts * cube.bands().count() > Limits.BANDS) {
      throw new UnmixException(
          "Each pixel has more than "
              + Limits.BANDS
              + " samples over its bands, slices and frames: use fewer of them.");
    }
    List<Scale> spatial =
        split
            ? List.of(Scale.numbered("Row", grid.height()), Scale.numbered("Column", grid.width()))
            : List.of();
    return new TensorAxes(new Stacked(cube, maps, parts), outer, folded, spatial);
  }

  /** The axes that have profiles, in the order of the decomposition's factors. */
  List<Scale> all() {
    return Stream.of(outer, folded, spatial).flatMap(List::stream).toList();
  }

  /** The unfolding for a matrix of this many columns. */
  Unfolding unfolding(int columns) {
    List<Integer> lengths = all().stream().map(axis -> axis.positions.length).toList();
    int rows = outer.size() + folded.size();
    return new Unfolding(
        lengths.subList(0, rows),
        spatial.isEmpty() ? List.of(columns) : lengths.subList(rows, lengths.size()));
  }

  private static Scale time(Grid grid) {
    double interval = grid.geometry().frameInterval();
    if (!(interval > 0)) {
      return Scale.numbered("Frame", grid.frames());
    }
    double[] times = IntStream.range(0, grid.frames()).mapToDouble(t -> t * interval).toArray();
    return new Scale("Time (" + grid.geometry().timeUnit() + ")", times);
  }

  private static List<Scale> folded(Bands bands, List<Integer> fold) {
    double product = fold.stream().mapToDouble(length -> length).reduce(1, (a, b) -> a * b);
    if (!fold.isEmpty() && product != bands.count()) {
      throw new UnmixException(
          "The image has "
              + bands.count()
              + " bands, which do not fold into "
              + fold.stream().map(String::valueOf).collect(Collectors.joining("x"))
              + ": give lengths whose product is "
              + bands.count()
              + ".");
    }
    if (fold.size() < 2) {
      return List.of(new Scale(bands.unit().axisLabel(), bands.positions()));
    }
    List<Scale> axes = new ArrayList<>();
    for (int length : fold.subList(0, fold.size() - 1)) {
      axes.add(Scale.numbered("Group of bands, such as an excitation", length));
    }
    int last = fold.get(fold.size() - 1);
    double[] positions = bands.positions();
    boolean repeats =
        IntStream.range(0, positions.length).allMatch(b -> positions[b] == positions[b % last]);
    axes.add(
        repeats
            ? new Scale(bands.unit().axisLabel(), Arrays.copyOf(positions, last))
            : Scale.numbered("Band within its group", last));
    return axes;
  }
}

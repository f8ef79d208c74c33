package nmfunmix.io.image;

import java.nio.file.Path;
import java.util.List;
import nmfunmix.cube.Axis;
import nmfunmix.cube.CubeSource;
import nmfunmix.cube.Hyperstack;
import nmfunmix.cube.PlanarCube;
import nmfunmix.cube.Shape;
import nmfunmix.cube.store.Plane;
import nmfunmix.cube.store.Stored;
import nmfunmix.io.spectra.NumericTable;
import nmfunmix.linalg.Workers;

/** The numbers in a text table as one plane, row for row. */
record NumberTable(Path file) implements CubeSource {
  @Override
  public PlanarCube open(int series, Axis axis, Workers workers) {
    double[][] columns = NumericTable.read(file).columns();
    int width = columns.length;
    Plane plane =
        (first, count, into, at) -> {
          for (int i = 0; i < count; i++) {
            into[at + i] = (float) columns[(first + i) % width][(first + i) / width];
          }
        };
    Shape shape = Shape.of(width, columns[0].length, 1, 1, 1);
    return Hyperstack.of(shape).cube(file.toString(), Axis.C, Stored.inPlace(List.of(plane)));
  }
}

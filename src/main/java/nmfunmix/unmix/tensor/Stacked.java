package nmfunmix.unmix.tensor;

import java.util.Arrays;
import nmfunmix.cube.Bands;
import nmfunmix.cube.Cube;
import nmfunmix.cube.Grid;

/** A cube cut into {@code parts} equal runs of pixels, such as its frames, which join the bands. */
record Stacked(Cube source, Grid grid, int parts) implements Cube {
  @Override
  public Bands bands() {
    return Bands.numbered(parts * source.bands().count());
  }

  @Override
  public void read(long first, int count, float[][] into) {
    int bands = source.bands().count();
    for (int part = 0; part < parts; part++) {
      float[][] rows = Arrays.copyOfRange(into, part * bands, (part + 1) * bands);
      source.read(part * grid.pixels() + first, count, rows);
    }
  }
}

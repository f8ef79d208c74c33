package nmfunmix.io.image;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.nio.file.Path;
import nmfunmix.UnmixException;
import nmfunmix.cube.ArrayCube;
import nmfunmix.cube.Axis;
import nmfunmix.cube.Bands;
import nmfunmix.cube.Cube;
import nmfunmix.cube.Grid;
import nmfunmix.sim.CubeValues;

/** Small cubes in which every sample says where it belongs. */
public final class TestCubes {
  private TestCubes() {}

  /** Sample {@code p} of band {@code b} is 1000 b + p. */
  public static ArrayCube ramp(Grid grid, Bands bands) {
    float[][] values = new float[bands.count()][(int) grid.pixels()];
    for (int band = 0; band < values.length; band++) {
      for (int pixel = 0; pixel < values[band].length; pixel++) {
        values[band][pixel] = 1000 * band + pixel;
      }
    }
    return new ArrayCube(grid, bands, values);
  }

  /** A file of src/test/resources that another program wrote. */
  static Path fixture(String name) {
    return Path.of("src/test/resources/nmfunmix/io/image", name);
  }

  /** Opening the file fails with one sentence that names it and holds these words. */
  static void assertRefused(Path file, String... words) {
    assertThatThrownBy(() -> ImageFiles.open(file, Axis.AUTO))
        .isInstanceOf(UnmixException.class)
        .hasMessageContaining(file.toString())
        .hasMessageContainingAll(words)
        .hasMessageEndingWith(".");
  }

  public static void assertSame(Cube actual, Cube expected) {
    assertThat(actual.grid()).isEqualTo(expected.grid());
    assertThat(actual.bands().unit()).isEqualTo(expected.bands().unit());
    assertThat(actual.bands().positions()).isEqualTo(expected.bands().positions());
    assertThat(CubeValues.of(actual)).isEqualTo(CubeValues.of(expected));
  }
}

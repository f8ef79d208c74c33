package nmfunmix.io.image;

import static nmfunmix.io.image.TestCubes.values;
import static org.assertj.core.api.Assertions.assertThat;

import ij.io.Opener;
import java.nio.file.Path;
import nmfunmix.Shared;
import nmfunmix.cube.Axis;
import nmfunmix.cube.BandUnit;
import nmfunmix.cube.Cube;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** Files as instruments and other programs wrote them. */
class SharedFilesTest {
  @ParameterizedTest
  @CsvSource({
    "scenes/samson/cube.tif, NANOMETRE",
    "scenes/fluo-camera/cube.tif, NANOMETRE",
    "scenes/urban/cube.tif, BAND",
    "other/raman-map.tif, WAVENUMBER"
  })
  void compressedImageJFilesReadAsInImageJ(String name, BandUnit unit) {
    Path file = Shared.path(name);
    try (Cube cube = ImageFiles.open(file, Axis.AUTO)) {
      Cube expected = ImageStacks.cube(new Opener().openImage(file.toString()), Axis.AUTO);
      assertThat(values(cube)).isEqualTo(values(expected));
      assertThat(cube.bands().unit()).isEqualTo(unit);
    }
  }
}

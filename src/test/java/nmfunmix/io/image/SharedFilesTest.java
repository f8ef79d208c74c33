package nmfunmix.io.image;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;
import static org.assertj.core.api.Assertions.withinPercentage;

import ij.io.Opener;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import nmfunmix.Shared;
import nmfunmix.cube.Axis;
import nmfunmix.cube.BandUnit;
import nmfunmix.cube.Cube;
import nmfunmix.cube.Spectra;
import nmfunmix.io.image.envi.EnviFile;
import nmfunmix.sim.CubeValues;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** Files as instruments and other programs wrote them. */
class SharedFilesTest {
  @Test
  void everyFormatReadsAsListed() throws IOException {
    List<String> rows = Files.readAllLines(Shared.path("formats/expected.tsv"));
    assertThat(rows).hasSizeGreaterThan(1);
    for (String row : rows.subList(1, rows.size())) {
      String[] cells = row.split("\t", -1);
      try (Cube cube = ImageFiles.open(Shared.path("formats/" + cells[0]), Axis.AUTO)) {
        float[][] values = CubeValues.of(cube);
        int width = cube.grid().width();
        double[] found = {
          width,
          cube.grid().height(),
          values.length,
          sum(values),
          values[values.length - 1][cube.grid().planePixels() - width + 1]
        };
        for (int i = 0; i < found.length; i++) {
          double expected = Double.parseDouble(cells[i + 1]);
          double slack = expected == Math.rint(expected) ? 0 : 1e-6 * expected;
          assertThat(found[i]).as(row).isCloseTo(expected, within(slack));
        }
      }
    }
  }

  private static double sum(float[][] values) {
    double sum = 0;
    for (float[] band : values) {
      for (float value : band) {
        sum += Float.isNaN(value) ? 0 : value;
      }
    }
    return sum;
  }

  @ParameterizedTest
  @CsvSource({
    "formats/envi/big-endian.img, MICROMETRE, 0.39937, 1, pixel",
    "formats/envi/envi, MICROMETRE, 0.46, 30, m",
    "formats/envi/envi_wl_implicit_um.bsq, MICROMETRE, 0.4, 0.25, degree",
    "formats/envi/example2.hdr, WAVENUMBER, 649.9, 0.005, m",
    "formats/envi/samson_1.img, NANOMETRE, 400.94, 1, m",
    "formats/tiff/ome-channels.ome.tif, NANOMETRE, 399.37, 1, pixel",
    "formats/tiff/hymap.tif, BAND, 1, 3.6, m",
    "other/zeiss/controls/spectral cell mask.lsm, NANOMETRE, 422.809, 0.527, µm"
  })
  void wavelengthsAndCalibrationAreRead(
      String name, BandUnit unit, double first, double pixel, String pixelUnit) {
    try (Cube cube = ImageFiles.open(Shared.path(name), Axis.AUTO)) {
      assertThat(cube.bands().unit()).isEqualTo(unit);
      assertThat(cube.bands().positions()[0]).isCloseTo(first, withinPercentage(0.01));
      assertThat(cube.grid().geometry().pixelWidth()).isCloseTo(pixel, withinPercentage(0.1));
      assertThat(cube.grid().geometry().unit()).isEqualTo(pixelUnit);
    }
  }

  @Test
  void geoTiffGivesItsMapInformation() {
    try (Cube cube = ImageFiles.open(Shared.path("formats/tiff/hymap.tif"), Axis.AUTO)) {
      assertThat(cube.grid().geometry().map())
          .containsEntry(
              "map info", "{UTM, 1.0, 1.0, 384341.17, 5818393.55, 3.6, 3.6, 33, North, WGS-84}");
    }
  }

  @Test
  void enviLibraryHasNamedSpectra() {
    Spectra library = EnviFile.library(Shared.path("formats/spectra/library_berlin.sli"));
    assertThat(library.names()).hasSize(75).startsWith("red clay tile 1").endsWith("water 2");
    assertThat(library.values()).hasDimensions(75, 177);
    assertThat(library.bands().unit()).isEqualTo(BandUnit.MICROMETRE);
  }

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
      assertThat(CubeValues.of(cube)).isEqualTo(CubeValues.of(expected));
      assertThat(cube.bands().unit()).isEqualTo(unit);
    }
  }
}

package nmfunmix.io.image;

import static nmfunmix.io.image.TestCubes.assertRefused;
import static nmfunmix.io.image.TestCubes.assertSame;
import static nmfunmix.io.image.TestCubes.fixture;
import static nmfunmix.io.image.TestCubes.ramp;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import ij.ImagePlus;
import ij.io.FileSaver;
import ij.process.FloatProcessor;
import java.awt.image.BufferedImage;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Map;
import java.util.Random;
import javax.imageio.IIOImage;
import javax.imageio.ImageIO;
import javax.imageio.ImageWriteParam;
import javax.imageio.ImageWriter;
import javax.imageio.stream.ImageOutputStream;
import nmfunmix.cube.Axis;
import nmfunmix.cube.BandUnit;
import nmfunmix.cube.Bands;
import nmfunmix.cube.Cube;
import nmfunmix.cube.Geometry;
import nmfunmix.cube.Grid;
import nmfunmix.sim.CubeValues;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class ImageFilesTest {
  private static final Cube FLAT = ramp(Grid.of(19, 7), Bands.numbered(5));
  private static final Cube DEEP = ramp(new Grid(19, 7, 2, 2, Geometry.NONE), Bands.numbered(3));

  @TempDir Path folder;

  @ParameterizedTest
  @CsvSource({
    "tiled-interleaved-lzw.tif, AUTO",
    "planar-double-predictor3.tif, AUTO",
    "interleaved-predictor3.tif, AUTO",
    "big-int32-packbits.tif, AUTO",
    "one-directory.tif, AUTO",
    "bands-last.npy, C",
    "bands-first-fortran.npy, Z",
    "benchmark.mat, AUTO"
  })
  void everyLayoutGivesTheSameCube(String name, Axis axis) {
    assertSame(ImageFiles.open(fixture(name), axis), FLAT);
  }

  @ParameterizedTest
  @ValueSource(strings = {"ztc.ome.tif", "rgb.ome.tif", "named-axes.tif"})
  void hyperstacksComeInAnyOrder(String name) {
    Cube cube = ImageFiles.open(fixture(name), Axis.AUTO);
    assertThat(CubeValues.of(cube)).isEqualTo(CubeValues.of(DEEP));
    assertThat(cube.grid().slices()).isEqualTo(2);
  }

  @Test
  void omeGivesCalibrationAndTheWavelengthsInChannelNames() {
    Cube cube = ImageFiles.open(fixture("ztc.ome.tif"), Axis.AUTO);
    assertThat(cube.grid().geometry())
        .isEqualTo(new Geometry(0.25, 0.25, 2, "µm", 0, "sec", Map.of()));
    assertThat(cube.bands().positions()).containsExactly(450, 500, 550);
  }

  @Test
  void eachSeriesOpens() {
    Path file = fixture("two-series.ome.tif");
    assertThat(ImageFiles.seriesCount(file)).isEqualTo(2);
    assertThat(ImageFiles.open(file, Axis.AUTO, 0).grid().height()).isEqualTo(3);
    assertSame(ImageFiles.open(file, Axis.AUTO, 1), FLAT);
    assertThatThrownBy(() -> ImageFiles.open(file, Axis.AUTO, 2)).hasMessageContaining("2 series");
  }

  @Test
  void ambiguousAxesAreAskedFor() {
    assertRefused(fixture("unnamed-axes.tif"), "axis option");
    assertRefused(fixture("bands-last.npy"), "7 x 19 x 5", "axis option");
    assertThat(ImageFiles.open(fixture("unnamed-axes.tif"), Axis.T).bands().count()).isEqualTo(3);
  }

  @Test
  void gdalGivesNoDataAndWavelengthsButNotOverviews() {
    Cube cube = ImageFiles.open(fixture("overviews.tif"), Axis.AUTO);
    assertThat(cube.grid()).isEqualTo(FLAT.grid());
    assertThat(CubeValues.of(cube)[1]).startsWith(1000, 1001, 1002, Float.NaN, 1004);
    assertThat(cube.bands().positions()).containsExactly(0.5, 0.625, 0.75, 0.875, 1);
    assertThat(cube.bands().unit()).isEqualTo(BandUnit.MICROMETRE);
  }

  @Test
  void matlabGivesItsLargestArrayAndWavelengths() {
    Cube cube = ImageFiles.open(fixture("cube.mat"), Axis.AUTO);
    assertThat(CubeValues.of(cube)).isEqualTo(CubeValues.of(FLAT));
    assertThat(cube.bands().positions()).containsExactly(400, 410, 420, 430, 440);
    assertThat(CubeValues.of(ImageFiles.open(fixture("unsigned.mat"), Axis.AUTO))[0])
        .containsExactly(200, 65535);
  }

  @Test
  void oneBitMaskIsZerosAndOnes() {
    assertThat(CubeValues.of(ImageFiles.open(fixture("mask-1bit.tif"), Axis.AUTO))[0])
        .startsWith(1, 0, 0, 1);
  }

  @ParameterizedTest
  @ValueSource(strings = {"LZW", "PackBits", "ZLib"})
  void longCompressedStripsDecode(String compression) throws IOException {
    BufferedImage picture = new BufferedImage(9000, 20, BufferedImage.TYPE_USHORT_GRAY);
    Random random = new Random(1);
    float[] expected = new float[9000 * 20];
    for (int i = 1; i < expected.length; i++) {
      expected[i] = random.nextInt(1 + i / 9000) == 0 ? random.nextInt(1 << 16) : expected[i - 1];
    }
    picture.getRaster().setSamples(0, 0, 9000, 20, 0, expected);
    Path file = folder.resolve("a.tif");
    ImageWriter writer = ImageIO.getImageWritersByFormatName("tiff").next();
    ImageWriteParam options = writer.getDefaultWriteParam();
    options.setCompressionMode(ImageWriteParam.MODE_EXPLICIT);
    options.setCompressionType(compression);
    try (ImageOutputStream out = ImageIO.createImageOutputStream(file.toFile())) {
      writer.setOutput(out);
      writer.write(null, new IIOImage(picture, null, null), options);
    }
    assertThat(CubeValues.of(ImageFiles.open(file, Axis.AUTO))[0]).isEqualTo(expected);
  }

  @Test
  void pictureIsRedGreenAndBlueWithoutTransparency() throws IOException {
    BufferedImage picture = new BufferedImage(2, 1, BufferedImage.TYPE_INT_ARGB);
    picture.setRGB(1, 0, 0x80102030);
    ImageIO.write(picture, "png", folder.resolve("a.png").toFile());
    assertThat(CubeValues.of(ImageFiles.open(folder.resolve("a.png"), Axis.AUTO)))
        .isEqualTo(new float[][] {{0, 16}, {0, 32}, {0, 48}});
  }

  @Test
  void tableOfNumbersIsOnePlane() throws IOException {
    Cube cube =
        ImageFiles.open(
            Files.writeString(folder.resolve("a.csv"), "a,b,c\n1,2,3\n4,5,6\n"), Axis.AUTO);
    assertThat(cube.grid()).isEqualTo(Grid.of(3, 2));
    assertThat(CubeValues.of(cube)).isEqualTo(new float[][] {{1, 2, 3, 4, 5, 6}});
  }

  @Test
  void folderJoinsItsBandsInNaturalOrder() throws IOException {
    band("Band10.tif", 10, 2);
    band("band2.tif", 2, 2);
    band("band1.TIF", 1, 2);
    Files.writeString(folder.resolve("notes.txt"), "notes");
    Files.writeString(folder.resolve("._band1.tif"), "a resource fork");
    assertThat(CubeValues.of(ImageFiles.open(folder, Axis.AUTO)))
        .isEqualTo(new float[][] {{1, 0}, {2, 0}, {10, 0}});
    band("band11.tif", 11, 3);
    assertRefused(folder, "band11.tif is 3 x 1");
  }

  @Test
  void folderTakesWavelengthsFromItsNames() {
    band("leaf_0.5um.tif", 2, 1);
    band("leaf_0.45um.tif", 1, 1);
    Cube cube = ImageFiles.open(folder, Axis.AUTO);
    assertThat(cube.bands().positions()).containsExactly(0.45, 0.5);
    assertThat(CubeValues.of(cube)).isEqualTo(new float[][] {{1}, {2}});
  }

  @Test
  void folderOfCubesIsNotOneCube() throws IOException {
    Files.copy(fixture("one-directory.tif"), folder.resolve("a.tif"));
    assertRefused(folder, "a.tif has 5 planes", "batch");
  }

  private void band(String name, float value, int width) {
    FloatProcessor plane = new FloatProcessor(width, 1);
    plane.setf(0, value);
    new FileSaver(new ImagePlus(name, plane)).saveAsTiff(folder.resolve(name).toString());
  }

  @Test
  void listingCountsEachImageOnce() throws IOException {
    for (String name :
        "a.img a.img.hdr b.sli b.hdr c.ome.TIF d.tif d.hdr e.czi f.csv .g.tif h.hdr"
            .split(" ", -1)) {
      Files.createFile(folder.resolve(name));
    }
    assertThat(ImageFiles.partsOf(folder).stream().map(ImageFiles::stem))
        .containsExactly("a", "c", "d", "e", "h");
    assertThat(ImageFiles.partsOf(folder.resolve("a.img")))
        .containsExactly(folder.resolve("a.img.hdr"), folder.resolve("a.img"));
  }

  @Test
  void whatCannotBeReadIsRefusedByCause() throws IOException {
    assertRefused(folder.resolve("absent.tif"), "no such file");
    assertRefused(folder, "no images");
    assertRefused(Files.createFile(folder.resolve("a.tif")), "empty");
    assertRefused(Files.writeString(folder.resolve("b.tif"), "<html>"), "does not start as");
    assertRefused(Files.writeString(folder.resolve("c.mat"), "MATLAB 7.3 MAT-file"), "-v7");
    assertRefused(
        Files.writeString(folder.resolve("d.czi"), "ZISRAWFILE"), "Bio-Formats", "--fiji");
    assertRefused(Files.writeString(folder.resolve("e.raw"), "samples"), "no ENVI header");
    assertRefused(fixture("zstd.tif"), "compression 50000");
  }
}

package nmfunmix.io.image;

import static nmfunmix.io.image.TestCubes.fixture;
import static nmfunmix.io.image.TestCubes.ramp;
import static org.assertj.core.api.Assertions.assertThat;

import ij.gui.PolygonRoi;
import ij.gui.Roi;
import ij.io.RoiEncoder;
import java.awt.image.BufferedImage;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.PrintStream;
import java.lang.management.ManagementFactory;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import java.util.Optional;
import java.util.Random;
import java.util.stream.LongStream;
import java.util.stream.Stream;
import javax.imageio.ImageIO;
import nmfunmix.UnmixException;
import nmfunmix.cube.Axis;
import nmfunmix.cube.BandUnit;
import nmfunmix.cube.Bands;
import nmfunmix.cube.Cube;
import nmfunmix.cube.Grid;
import nmfunmix.cube.Region;
import nmfunmix.linalg.Workers;
import nmfunmix.sim.CubeValues;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

/** Seeded fuzzing: a damaged file is read or refused in one sentence, quietly and cheaply. */
class DamagedFilesTest {
  private static final int MUTATIONS = Integer.getInteger("mutations", 120);
  private static final long MOST_ALLOCATED = 64 << 20;

  @TempDir static Path made;
  @TempDir Path folder;

  static Stream<Path> files() throws IOException {
    Cube cube = ramp(Grid.of(5, 4), Bands.of(new double[] {500, 510}, BandUnit.NANOMETRE));
    TiffWriter.write(cube, made.resolve("imagej.tif"), List.of(), List.of(), Workers.SERIAL);
    EnviWriter.write(cube, made.resolve("envi.img"), List.of("a", "b"), Workers.SERIAL);
    BufferedImage picture = new BufferedImage(9, 9, BufferedImage.TYPE_INT_RGB);
    ImageIO.write(picture, "png", made.resolve("picture.png").toFile());
    ImageIO.write(picture, "jpg", made.resolve("picture.jpg").toFile());
    Files.write(made.resolve("zeiss.lsm"), ZeissLsmTest.twoChannels());
    Files.write(
        made.resolve("a.roi"),
        RoiEncoder.saveAsByteArray(
            new PolygonRoi(new float[] {0, 9, 3}, new float[] {0, 1, 8}, Roi.POLYGON)));
    return Stream.of(
            ImageFiles.partsOf(fixture("")),
            ImageFiles.partsOf(made),
            List.of(made.resolve("a.roi")))
        .flatMap(List::stream)
        .filter(file -> !file.endsWith("zstd.tif"));
  }

  @ParameterizedTest
  @MethodSource("files")
  void changedBytesNeverCrash(Path original) throws IOException {
    Random random = new Random(1);
    byte[] whole = Files.readAllBytes(original);
    byte[] telling = {0, 1, 2, 0x7f, -128, -1, '9', '-'};
    for (int i = 0; i < MUTATIONS; i++) {
      byte[] bytes = whole.clone();
      for (int changes = 1 + random.nextInt(3); changes > 0; changes--) {
        int at = random.nextInt(random.nextBoolean() ? bytes.length : Math.min(300, bytes.length));
        bytes[at] =
            random.nextBoolean()
                ? telling[random.nextInt(telling.length)]
                : (byte) random.nextInt();
      }
      read(original, bytes);
    }
  }

  @ParameterizedTest
  @MethodSource("files")
  void aCutFileIsRefusedOrLosesNothing(Path original) throws IOException {
    byte[] whole = Files.readAllBytes(original);
    float[][] expected = read(original, whole).orElseThrow();
    for (int length = whole.length - 1; length >= 0; length -= 1 + whole.length / 40) {
      String cut = "cut to " + length;
      read(original, Arrays.copyOf(whole, length))
          .ifPresent(found -> assertThat(found).as(cut).isEqualTo(expected));
    }
  }

  private Optional<float[][]> read(Path original, byte[] bytes) throws IOException {
    Path file = Files.write(folder.resolve(original.getFileName()), bytes);
    if (original.endsWith("envi.hdr")) {
      Files.write(folder.resolve("envi.img"), Files.readAllBytes(made.resolve("envi.img")));
    }
    var threads = (com.sun.management.ThreadMXBean) ManagementFactory.getThreadMXBean();
    long before = threads.getCurrentThreadAllocatedBytes();
    PrintStream out = System.out;
    PrintStream err = System.err;
    ByteArrayOutputStream printed = new ByteArrayOutputStream();
    System.setOut(new PrintStream(printed));
    System.setErr(new PrintStream(printed));
    try {
      return Optional.of(content(file));
    } catch (UnmixException e) {
      assertThat(e.getMessage()).endsWith(".").hasLineCount(1).doesNotContain("null", "Exception");
      return Optional.empty();
    } finally {
      System.setOut(out);
      System.setErr(err);
      assertThat(printed.size()).as("bytes printed").isZero();
      assertThat(threads.getCurrentThreadAllocatedBytes() - before).isLessThan(MOST_ALLOCATED);
    }
  }

  private static float[][] content(Path file) {
    if (file.endsWith("a.roi")) {
      Region region = RoiFiles.read(file, Grid.of(9, 9)).get(0);
      return new float[][] {{LongStream.range(0, 81).filter(region.pixels()).count()}};
    }
    try (Cube cube = ImageFiles.open(file, Axis.C)) {
      return CubeValues.of(cube);
    }
  }
}

package nmfunmix.io.image;

import static nmfunmix.io.image.TestCubes.assertRefused;
import static nmfunmix.io.image.TestCubes.assertSame;
import static nmfunmix.io.image.TestCubes.ramp;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.io.IOException;
import java.io.RandomAccessFile;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.Set;
import nmfunmix.Limits;
import nmfunmix.cube.Axis;
import nmfunmix.cube.BandUnit;
import nmfunmix.cube.Bands;
import nmfunmix.cube.Cube;
import nmfunmix.cube.Geometry;
import nmfunmix.cube.Grid;
import nmfunmix.linalg.Workers;
import nmfunmix.sim.CubeValues;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class EnviTest {
  private static final String SIZES = "ENVI\nsamples = 3\nlines = 2\nbands = 4\n";

  @TempDir Path folder;

  private Path pair(String header, byte[] data) throws IOException {
    Files.write(folder.resolve("a.img"), data);
    return Files.writeString(folder.resolve("a.hdr"), header);
  }

  @ParameterizedTest
  @CsvSource({"2,2", "3,4", "4,4", "5,8", "12,2", "13,4", "14,8", "15,8"})
  void everyTypeOrderAndInterleaveReadsAlike(int type, int size) throws IOException {
    for (String interleave : List.of("bsq", "BIL", "bip")) {
      for (int order = 0; order < 2; order++) {
        ByteBuffer data = ByteBuffer.allocate(5 + 24 * size);
        data.order(order == 0 ? ByteOrder.LITTLE_ENDIAN : ByteOrder.BIG_ENDIAN).position(5);
        for (int i = 0; i < 24; i++) {
          put(
              data,
              type,
              switch (interleave) {
                case "bsq" -> 1000 * (i / 6) + i % 6;
                case "BIL" -> 1000 * (i / 3 % 4) + i / 12 * 3 + i % 3;
                default -> 1000 * (i % 4) + i / 4;
              });
        }
        String fields = "header offset = 5\ndata type = %s\ninterleave = %s\nbyte order = %s\n";
        Path header = pair(SIZES + fields.formatted(type, interleave, order), data.array());
        Cube expected = ramp(Grid.of(3, 2), Bands.numbered(4));
        assertSame(ImageFiles.open(header, Axis.AUTO), expected);
        assertSame(ImageFiles.open(folder.resolve("a.img"), Axis.AUTO), expected);
      }
    }
  }

  private static void put(ByteBuffer data, int type, int value) {
    switch (type) {
      case 2, 12 -> data.putShort((short) value);
      case 3, 13 -> data.putInt(value);
      case 4 -> data.putFloat(value);
      case 5 -> data.putDouble(value);
      default -> data.putLong(value);
    }
  }

  @Test
  void untidyHeaderIsRead() throws IOException {
    String header =
        """
        \uFEFFENVI\r
        ; a comment = {\r
        Description = {lines = 9,
          bands = 9}
        SAMPLES=3
        lines   = 2 ; rows

        bands = 4
        sensor type =
        fwhm = { }
        data type = 1
        wavelength units = Nanometer
        wavelength = {
         40, 50.5,
        ; dropped
         6.1e1, 70,
        }
        bbl = {1, 0, 1.0, 0}
        data ignore value = 255
        """;
    byte[] data = new byte[24];
    data[1] = (byte) 255;
    data[2] = (byte) 254;
    Cube cube = ImageFiles.open(pair(header, data), Axis.AUTO);
    assertThat(cube.bands().positions()).containsExactly(40, 50.5, 61, 70);
    assertThat(cube.bands().unit()).isEqualTo(BandUnit.NANOMETRE);
    assertThat(cube.bands().bad()).containsExactlyInAnyOrder(1, 3);
    assertThat(CubeValues.of(cube)[0]).containsExactly(0, Float.NaN, 254, 0, 0, 0);
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      value = {
        "data type = 12|describes 48 bytes but a.img has 24",
        "bands = 3|describes 18 bytes but a.img has 24",
        "data type = 6|complex",
        "data type = 7|\"data type\"",
        "lines = two|\"lines\" in its header is not a number",
        "lines = -2|whole number",
        "lines = 0|declares a size",
        "lines = 2000000000|past the limit",
        "header offset = 1e30|describes",
        "interleave = xyz|bsq, bil or bip",
        "wavelength = {1, 2}|2 values for 4 bands",
        "wavelength = {1, 2|closing brace",
        "file compression = 1|not supported",
        "file type = ENVI Spectral Library|spectral library"
      })
  void lyingHeaderIsRefusedByCause(String line, String cause) throws IOException {
    assertRefused(pair(SIZES + "data type = 1\n" + line, new byte[24]), cause);
  }

  @Test
  void tooManyBandsAreRefused() throws IOException {
    int bands = Limits.BANDS + 1;
    Path header = pair("ENVI\nsamples=1\nlines=1\ndata type=1\nbands=" + bands, new byte[bands]);
    assertRefused(header, "past the limit of " + Limits.BANDS);
  }

  @Test
  void headerWithTwoDataFilesIsAmbiguous() throws IOException {
    Path header = pair(SIZES + "data type = 1", new byte[24]);
    Files.write(folder.resolve("a.raw"), new byte[24]);
    assertRefused(header, "a.img and a.raw");
  }

  @Test
  void samplesPastFourGibibytesAreReadInPlace() throws IOException {
    String fields = "ENVI\nsamples=40000\nlines=20000\nbands=3\ndata type=12\nbyte order=1\n";
    Path header = pair(fields + "header offset=1\ninterleave=bip", new byte[0]);
    long straddling = (1L << 32) / 6; // Its second sample starts one byte before 4 GiB.
    try (RandomAccessFile sparse = new RandomAccessFile(folder.resolve("a.img").toFile(), "rw")) {
      sparse.setLength(1 + 40_000L * 20_000 * 6);
      sparse.seek(1 + 6 * straddling);
      sparse.write(new byte[] {0, 1, 1, 2, 0, 3, 0, 4});
    }
    float[][] tile = new float[3][3];
    ImageFiles.open(header, Axis.AUTO).read(straddling - 1, 3, tile);
    assertThat(tile).isEqualTo(new float[][] {{0, 1, 4}, {0, 258, 0}, {0, 3, 0}});
  }

  @Test
  void writtenImageKeepsItsMapBandsAndNames() throws IOException {
    Geometry place =
        Geometry.flat(30, 20, "m", Map.of("map info", "{UTM, 1, 1, 5, 6, 30, 20, 33, North}"));
    Bands bands = new Bands(new double[] {650.5, 1e4}, BandUnit.WAVENUMBER, Set.of(1));
    Cube cube = ramp(new Grid(40, 30, 1, 1, place), bands);
    EnviWriter.write(cube, folder.resolve("b.img"), List.of("soil, dry}", "tree"), Workers.SERIAL);
    Cube back = ImageFiles.open(folder.resolve("b.hdr"), Axis.AUTO);
    assertSame(back, cube);
    assertThat(back.bands().bad()).containsExactly(1);
    assertThat(Files.readString(folder.resolve("b.hdr")))
        .contains("band names = {soil  dry , tree}");
  }

  @Test
  void slicesCannotBeWritten() {
    Cube cube = ramp(new Grid(2, 2, 2, 1, Geometry.NONE), Bands.numbered(2));
    assertThatThrownBy(
            () -> EnviWriter.write(cube, folder.resolve("b.img"), List.of(), Workers.SERIAL))
        .hasMessageContaining("TIFF");
    assertThat(folder).isEmptyDirectory();
  }
}

package nmfunmix.bench;

import java.io.IOException;
import java.io.OutputStream;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Locale;
import nmfunmix.sim.Scenes;
import org.apache.commons.io.FileUtils;

/**
 * Times {@code ./unmix run} on 16-bit ENVI files of growing size, in a small heap and in a large
 * one. The arguments are a folder with room for three times the largest file, and then the sizes in
 * MiB.
 */
public final class ScaleBenchmark {
  private static final int SIDE = 1024;
  private static final int ROWS_PER_MIB = 16;

  private ScaleBenchmark() {}

  public static void main(String[] arguments) throws IOException {
    Path folder = Files.createTempDirectory(Path.of(arguments[0]), "scale");
    float[][] values = Scenes.A.build().cube().values();
    System.out.println(
        "| MiB | Seconds, -Xmx200m | Per GiB | Seconds, -Xmx8g | Same files |\n|---|---|---|---|---|");
    try {
      for (String size : List.of(arguments).subList(1, arguments.length)) {
        int mebibytes = Integer.parseInt(size);
        Path header = write(values, mebibytes * ROWS_PER_MIB, folder);
        double small = time("200m", header, folder);
        double large = time("8g", header, folder);
        boolean same =
            Files.mismatch(
                    folder.resolve("200m/abundances.tif"), folder.resolve("8g/abundances.tif"))
                < 0;
        System.out.printf(
            Locale.ROOT,
            "| %d | %.1f | %.1f | %.1f | %s |%n",
            mebibytes,
            small,
            small * 1024 / mebibytes,
            large,
            same ? "yes" : "no");
      }
    } finally {
      FileUtils.deleteDirectory(folder.toFile());
    }
  }

  private static double time(String heap, Path header, Path folder) {
    String options = "-Xmx" + heap + " -Djava.io.tmpdir=" + folder;
    return Clock.best(
        1,
        () ->
            Clock.run(
                options, "./unmix", "run", header, "--out", folder.resolve(heap), "--overwrite"));
  }

  /** Input A over and over, line by line. */
  private static Path write(float[][] values, int rows, Path folder) throws IOException {
    ByteBuffer line =
        ByteBuffer.allocate(values.length * SIDE * Short.BYTES).order(ByteOrder.LITTLE_ENDIAN);
    try (OutputStream out = Files.newOutputStream(folder.resolve("cube.img"))) {
      for (int row = 0; row < rows; row++) {
        for (float[] band : values) {
          for (int x = 0; x < SIDE; x++) {
            line.putShort((short) band[row % SIDE * SIDE + x]);
          }
        }
        out.write(line.clear().array());
      }
    }
    String header =
        "ENVI\nsamples=%s\nlines=%s\nbands=%s\ndata type=12\ninterleave=bil\nbyte order=0\n";
    return Files.writeString(
        folder.resolve("cube.hdr"), header.formatted(SIDE, rows, values.length));
  }
}

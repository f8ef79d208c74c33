package nmfunmix.bench;

import ij.ImagePlus;
import ij.ImageStack;
import java.io.IOException;
import java.io.OutputStream;
import java.lang.management.ManagementFactory;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import java.util.Locale;
import java.util.Random;
import nmfunmix.cube.Axis;
import nmfunmix.cube.Cube;
import nmfunmix.cube.Pass;
import nmfunmix.io.image.ImageFiles;
import nmfunmix.io.image.ImageStacks;
import nmfunmix.io.image.TiffWriter;
import nmfunmix.linalg.Workers;
import org.apache.commons.io.file.PathUtils;

/**
 * Times one thread reading a 16-bit cube of 32 bands in each layout, and writing it as TIFF. The
 * arguments are its size in MiB and a folder with room for three times that.
 */
public final class FileBenchmark {
  private static final int BANDS = 32;
  private static final int WIDTH = 2048;
  private static final int SHORT_RUN = 8;

  private FileBenchmark() {}

  public static void main(String[] arguments) throws IOException {
    int height = (int) ((Long.parseLong(arguments[0]) << 20) / Short.BYTES / BANDS / WIDTH);
    Path folder = Files.createTempDirectory(Path.of(arguments[1]), "cube");
    try {
      run(folder, height);
    } finally {
      PathUtils.deleteDirectory(folder);
    }
  }

  private static void run(Path folder, int height) throws IOException {
    byte[] line = new byte[WIDTH * BANDS * Short.BYTES];
    new Random(1).nextBytes(line);
    try (OutputStream out = Files.newOutputStream(folder.resolve("a.img"))) {
      for (int y = 0; y < height; y++) {
        out.write(line);
      }
    }
    System.out.println("CPU ns a sample: whole pass, scattered runs of " + SHORT_RUN);
    Cube memory =
        ImageStacks.cube(new ImagePlus("", ImageStack.create(WIDTH, 512, BANDS, 16)), Axis.AUTO);
    read("ImageJ stack of 64 MiB", memory);
    for (String interleave : List.of("bip", "bil", "bsq")) {
      String header = "ENVI\nsamples=%s\nlines=%s\nbands=%s\ndata type=12\ninterleave=%s";
      Files.writeString(
          folder.resolve("a.hdr"), header.formatted(WIDTH, height, BANDS, interleave));
      read("ENVI " + interleave, ImageFiles.open(folder.resolve("a.hdr"), Axis.AUTO));
    }
    Cube cube = ImageFiles.open(folder.resolve("a.hdr"), Axis.AUTO);
    Path tiff = folder.resolve("a.tif");
    double write =
        time(1, () -> TiffWriter.write(cube, tiff, List.of(), List.of(), Workers.SERIAL));
    System.out.printf(
        Locale.ROOT, "%-24s%6.2f%n", "Writing 32-bit TIFF", write / cube.grid().pixels());
    read("32-bit TIFF", ImageFiles.open(tiff, Axis.AUTO));
  }

  private static void read(String name, Cube cube) {
    long pixels = cube.grid().pixels();
    Pass.Visitor nothing = (first, count, tile) -> {};
    double pass = time(3, () -> Pass.over(cube, Workers.SERIAL, "", () -> nothing));
    long[] places = new Random(1).longs(20_000, 0, pixels - SHORT_RUN).toArray();
    float[][] run = new float[BANDS][SHORT_RUN];
    double scattered =
        time(3, () -> Arrays.stream(places).forEach(p -> cube.read(p, SHORT_RUN, run)));
    System.out.printf(
        Locale.ROOT,
        "%-24s%6.2f%6.2f%n",
        name,
        pass / pixels,
        scattered / places.length / SHORT_RUN);
  }

  /** The least CPU time of some runs, in nanoseconds a band. */
  private static double time(int runs, Runnable work) {
    long best = Long.MAX_VALUE;
    for (int i = 0; i < runs; i++) {
      long start = ManagementFactory.getThreadMXBean().getCurrentThreadCpuTime();
      work.run();
      best = Math.min(best, ManagementFactory.getThreadMXBean().getCurrentThreadCpuTime() - start);
    }
    return (double) best / BANDS;
  }
}

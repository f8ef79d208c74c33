package nmfunmix.sim;

import java.nio.file.Path;
import java.util.List;
import nmfunmix.cube.ArrayCube;
import nmfunmix.cube.Axis;
import nmfunmix.cube.Cube;
import nmfunmix.io.image.ImageFiles;
import nmfunmix.io.image.TiffWriter;
import nmfunmix.linalg.Workers;

/** Cubes as arrays and files, for tests. */
public final class CubeValues {
  private CubeValues() {}

  /** Every value, as [band][pixel], read in runs that straddle rows and planes. */
  public static float[][] of(Cube cube) {
    int pixels = (int) cube.grid().pixels();
    float[][] values = new float[cube.bands().count()][pixels];
    float[][] run = new float[values.length][97];
    for (int first = 0; first < pixels; first += 97) {
      int count = Math.min(97, pixels - first);
      cube.read(first, count, run);
      for (int band = 0; band < values.length; band++) {
        System.arraycopy(run[band], 0, values[band], first, count);
      }
    }
    return values;
  }

  public static float[][] of(Path file) {
    try (Cube cube = ImageFiles.open(file, Axis.C)) {
      return of(cube);
    }
  }

  /** A copy that a test may change. */
  public static ArrayCube copy(Cube cube) {
    return new ArrayCube(cube.grid(), cube.bands(), of(cube));
  }

  /** A copy with every value multiplied by the factor, and then raised by the level. */
  public static ArrayCube scaled(Cube cube, double factor, double level) {
    ArrayCube copy = copy(cube);
    for (float[] band : copy.values()) {
      for (int i = 0; i < band.length; i++) {
        band[i] = (float) (band[i] * factor + level);
      }
    }
    return copy;
  }

  /** Saves the cube as a TIFF file, making its folder. */
  public static Path save(Cube cube, Path file) {
    file.toFile().getParentFile().mkdirs();
    TiffWriter.write(cube, file, List.of(), List.of(), Workers.SERIAL);
    return file;
  }

  /** ‖found − truth‖ / ‖truth‖. */
  public static double error(float[][] found, float[][] truth) {
    double wrong = 0;
    double total = 0;
    for (int k = 0; k < truth.length; k++) {
      for (int i = 0; i < truth[k].length; i++) {
        wrong += Math.pow(found[k][i] - truth[k][i], 2);
        total += Math.pow(truth[k][i], 2);
      }
    }
    return Math.sqrt(wrong / total);
  }
}

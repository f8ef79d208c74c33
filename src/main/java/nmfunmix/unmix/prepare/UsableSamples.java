package nmfunmix.unmix.prepare;

import java.util.Arrays;
import nmfunmix.cube.Cube;
import nmfunmix.cube.CubeView;
import nmfunmix.cube.Pixels;
import nmfunmix.linalg.Tiles;
import nmfunmix.linalg.Workers;

/**
 * A cube in which all that is not a measurement is NaN. Every stage reads the image through it.
 *
 * @param saturation samples from this level up are clipped
 * @param padded whether a pixel that reads 0 in every band lies outside the image
 */
record UsableSamples(Cube source, float saturation, boolean padded) implements CubeView {
  private static final int INSPECTED_PIXELS = 4096;

  /** Whether an image has pixels that read 0 in all bands, and hardly any that do in only some. */
  static boolean isPadded(Cube cube, Workers workers) {
    int bands = cube.bands().count();
    Tiles values = Pixels.spread(cube, INSPECTED_PIXELS, bands - 1, workers).values();
    int[] zeros = new int[values.columns()];
    for (int band = 0; band < bands; band++) {
      float[] row = values.row(band);
      Arrays.setAll(zeros, i -> zeros[i] + (row[i] == 0 ? 1 : 0));
    }
    long blank = Arrays.stream(zeros).filter(count -> count == bands).count();
    long partly = Arrays.stream(zeros).filter(count -> count > 0).count() - blank;
    return blank > 0 && 100 * partly < zeros.length - blank;
  }

  @Override
  public void read(long first, int count, float[][] into) {
    int bands = bands().count();
    source.read(first, count, into);
    for (int i = 0; padded && i < count; i++) {
      int band = 0;
      while (band < bands && into[band][i] == 0) {
        band++;
      }
      for (int b = 0; band == bands && b < bands; b++) {
        into[b][i] = Float.NaN;
      }
    }
    for (int band = 0; band < bands; band++) {
      float[] row = into[band];
      for (int i = 0; i < count; i++) {
        if (row[i] >= saturation || row[i] == Float.NEGATIVE_INFINITY) {
          row[i] = Float.NaN;
        }
      }
    }
  }
}

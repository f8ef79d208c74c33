package nmfunmix.unmix.prepare;

import java.util.Arrays;
import nmfunmix.UnmixException;
import nmfunmix.cube.Bands;
import nmfunmix.cube.Cube;
import nmfunmix.cube.Grid;
import nmfunmix.linalg.Workers;

/**
 * A dark or white reference, spread over an image. One of the image's size is used pixel by pixel;
 * one of its width alone, as line scanners record, by the mean of each column; any other by its
 * mean spectrum.
 */
final class Reference {
  private Reference() {}

  static Cube over(Cube image, Cube reference, String kind, Workers workers) {
    if (reference.bands().count() != image.bands().count()) {
      throw new UnmixException(
          "The "
              + kind
              + " reference has "
              + reference.bands().count()
              + " bands and the image has "
              + image.bands().count()
              + ": record both with the same settings.");
    }
    Grid own = reference.grid();
    Grid grid = image.grid();
    if (own.width() != grid.width()) {
      double[] means = BandMeans.of(reference, pixel -> true, workers).means();
      float[][] values = new float[means.length][];
      Arrays.setAll(values, band -> new float[] {(float) means[band]});
      return new Repeated(grid, image.bands(), values);
    }
    if (own.height() == grid.height() && own.planes() == grid.planes()) {
      return reference;
    }
    int period = own.height() == grid.height() ? own.planePixels() : own.width();
    return new Repeated(grid, image.bands(), meanOfRepeats(reference, period, workers));
  }

  private static float[][] meanOfRepeats(Cube reference, int period, Workers workers) {
    int bands = reference.bands().count();
    float[][] mean = new float[bands][period];
    float[][] repeat = new float[bands][period];
    for (long n = 0; n < reference.grid().pixels() / period; n++) {
      workers.checkCancelled();
      reference.read(n * period, period, repeat);
      for (int band = 0; band < bands; band++) {
        for (int i = 0; i < period; i++) {
          mean[band][i] += (repeat[band][i] - mean[band][i]) / (float) (n + 1);
        }
      }
    }
    return mean;
  }

  private record Repeated(Grid grid, Bands bands, float[][] values) implements Cube {
    @Override
    public void read(long first, int count, float[][] into) {
      int period = values[0].length;
      for (int band = 0; band < values.length; band++) {
        int at = (int) (first % period);
        for (int i = 0; i < count; i++) {
          into[band][i] = values[band][at];
          at = at + 1 == period ? 0 : at + 1;
        }
      }
    }
  }
}

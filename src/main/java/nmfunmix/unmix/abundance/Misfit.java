package nmfunmix.unmix.abundance;

import java.util.Arrays;
import nmfunmix.linalg.Kernels;
import nmfunmix.linalg.Tiles;

/**
 * The residual of each pixel of a tile, as √(χ² / degrees of freedom). A band counts as a degree of
 * freedom as far as any light is expected in it, and each component above zero takes one away. A
 * pixel with none left, such as one with no photons, has nothing against it and reads 1.
 */
final class Misfit {
  /** Photons added to each variance, so that one stray photon is not a gross misfit. */
  private static final double FLOOR = 0.1;

  /** Per pixel, the misfit. */
  final float[] values = new float[Tiles.WIDTH];

  /** Per pixel, ‖x − offset − W h‖² in the image's units. */
  final float[] squares = new float[Tiles.WIDTH];

  private final WhitenedSystem system;
  private final float floor;
  private final float[] fitted = new float[Tiles.WIDTH];
  private final float[] precision = new float[Tiles.WIDTH];
  private final float[] freedom = new float[Tiles.WIDTH];

  Misfit(WhitenedSystem system) {
    this.system = system;
    floor = system.photons(FLOOR);
  }

  /** {@code usable} is the share of each pixel's bands that were measured. */
  void measure(float[][] y, float[][] h, float[] usable, int count) {
    Arrays.fill(values, 0, count, 0);
    Arrays.fill(squares, 0, count, 0);
    Arrays.fill(freedom, 0, count, system.bands);
    for (int b = 0; b < system.bands; b++) {
      system.fitted(b, h, count, fitted);
      if (floor > 0) {
        addPhotonBand(b, y[b], count);
      } else {
        float toImage = 1 / (system.scale[b] * system.scale[b]);
        addGaussian(y[b], fitted, toImage, 1 / system.intercept[b], count, squares, values);
      }
    }
    Kernels.times(freedom, usable, count, freedom);
    for (float[] row : h) {
      System.arraycopy(row, 0, fitted, 0, count);
      Kernels.step(fitted, count);
      Kernels.addScaled(-1, fitted, count, freedom);
    }
    finish(1 / system.unit, freedom, count, values);
  }

  private void addPhotonBand(int band, float[] y, int count) {
    system.precision(band, fitted, floor, count, precision);
    squareResidual(y, count, fitted, squares);
    // A model without its offset has lost its read noise, for which the floor then stands in.
    addPhoton(fitted, precision, system.intercept[band] < 0 ? 0 : floor, count, values, freedom);
  }

  private static void squareResidual(float[] y, int count, float[] fitted, float[] squares) {
    for (int i = 0; i < count; i++) {
      float residual = y[i] - fitted[i];
      fitted[i] = residual * residual;
      squares[i] += residual * residual;
    }
  }

  private static void addPhoton(
      float[] square, float[] precision, float floor, int count, float[] chi, float[] freedom) {
    for (int i = 0; i < count; i++) {
      chi[i] += square[i] * precision[i];
      freedom[i] -= floor * precision[i];
    }
  }

  private static void addGaussian(
      float[] y,
      float[] fitted,
      float toImage,
      float toNoise,
      int count,
      float[] squares,
      float[] chi) {
    for (int i = 0; i < count; i++) {
      float residual = y[i] - fitted[i];
      float square = residual * residual;
      squares[i] += toImage * square;
      chi[i] += toNoise * square;
    }
  }

  private static void finish(float perUnit, float[] freedom, int count, float[] chi) {
    for (int i = 0; i < count; i++) {
      float left = 0.5f * (freedom[i] + Math.abs(freedom[i]));
      float lacking = 0.5f * (1 - left + Math.abs(1 - left));
      chi[i] = (float) Math.sqrt((chi[i] * perUnit + lacking) / (left + lacking));
    }
  }
}

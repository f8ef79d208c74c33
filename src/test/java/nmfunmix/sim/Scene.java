package nmfunmix.sim;

import java.util.Arrays;
import nmfunmix.cube.ArrayCube;
import nmfunmix.cube.Spectra;
import nmfunmix.unmix.noise.NoiseModel;

/**
 * A simulated image and its truth: cube = spectra × abundances + offset + noise. In a landscape the
 * spectra are the means about which each material varies.
 *
 * @param spectra each sums to 1
 * @param abundances [component][pixel], in the image's units
 */
public record Scene(
    ArrayCube cube, Spectra spectra, float[][] abundances, NoiseModel noise, String description) {
  /**
   * The scene without noise or shade, as a library would state it: each pixel's abundances sum to
   * 1, and the spectra are reflectances, with sums that differ.
   */
  public Scene asFractions() {
    int pixels = abundances[0].length;
    int bands = spectra.bands().count();
    double[][] reflectances = new double[rank()][];
    Arrays.setAll(
        reflectances,
        k -> Arrays.stream(spectra.values()[k]).map(v -> v * bands * (0.3 + 0.1 * k)).toArray());
    float[][] fractions = new float[rank()][pixels];
    float[][] values = new float[bands][pixels];
    for (int i = 0; i < pixels; i++) {
      float total = 0;
      for (float[] map : abundances) {
        total += map[i];
      }
      for (int k = 0; k < rank(); k++) {
        fractions[k][i] = abundances[k][i] / total;
        for (int b = 0; b < bands; b++) {
          values[b][i] += (float) (reflectances[k][b] * fractions[k][i]);
        }
      }
    }
    return new Scene(
        new ArrayCube(cube.grid(), cube.bands(), values),
        new Spectra(spectra.bands(), spectra.names(), reflectances),
        fractions,
        NoiseModel.uniform(bands, 0, 0, 0),
        description);
  }

  public int rank() {
    return spectra.count();
  }

  /** The mean angle, in degrees, from the found spectra, [spectrum][band], to the true ones. */
  public double meanAngle(double[][] found) {
    return Score.meanAngle(found, spectra.values());
  }
}

package nmfunmix.sim;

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
  public int rank() {
    return spectra.count();
  }

  /** The mean angle, in degrees, from the found spectra, [spectrum][band], to the true ones. */
  public double meanAngle(double[][] found) {
    return Score.meanAngle(found, spectra.values());
  }
}

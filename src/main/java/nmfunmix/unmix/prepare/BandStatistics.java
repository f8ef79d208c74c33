package nmfunmix.unmix.prepare;

import nmfunmix.cube.Cube;
import nmfunmix.cube.Pass;
import nmfunmix.linalg.Workers;

/**
 * What one cheap pass tells of every sample of an image.
 *
 * @param min per band, the least finite sample; +∞ if it has none
 * @param max per band, the greatest finite sample; −∞ if it has none
 * @param finite per band, how many samples are finite
 * @param saturation the level at which samples are clipped; infinite if none are
 */
public record BandStatistics(double[] min, double[] max, long[] finite, double saturation) {
  /** Makes the pass. */
  public static BandStatistics of(Cube cube, Workers workers) {
    int bands = cube.bands().count();
    BandTally all = new BandTally(bands);
    Pass.over(cube, workers, "Checking the image", () -> new BandTally(bands)).forEach(all::add);
    return new BandStatistics(all.min, all.max, all.finite, SaturationTest.level(all));
  }
}

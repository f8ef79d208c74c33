package nmfunmix.unmix.noise;

import java.util.List;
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
public record Census(double[] min, double[] max, long[] finite, double saturation) {
  /** Makes the pass. */
  public static Census of(Cube cube, Workers workers) {
    int bands = cube.bands().count();
    return of(Pass.over(cube, workers, "Checking the image", () -> new Tally(bands)));
  }

  /** The census of all that the tallies have seen, for a pass that does other work as well. */
  public static Census of(List<Tally> tallies) {
    Tally all = new Tally(tallies.get(0).min.length);
    tallies.forEach(all::add);
    return new Census(all.min, all.max, all.finite, Clipping.level(all));
  }
}

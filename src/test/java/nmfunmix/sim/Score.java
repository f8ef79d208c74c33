package nmfunmix.sim;

import java.util.Arrays;
import java.util.stream.IntStream;
import nmfunmix.linalg.HungarianMatching;
import nmfunmix.unmix.library.SpectralAngle;

/** How far found spectra are from the true ones. All arrays are [spectrum][band]. */
public final class Score {
  private Score() {}

  /** The mean spectral angle, in degrees, under the best one-to-one matching. */
  public static double meanAngle(double[][] found, double[][] truth) {
    return Arrays.stream(angles(found, truth)).average().orElseThrow();
  }

  /** For each true spectrum, the angle to its match in degrees; 90 where it has none. */
  public static double[] angles(double[][] found, double[][] truth) {
    int[] match = matching(found, truth);
    return IntStream.range(0, truth.length)
        .mapToDouble(k -> match[k] < 0 ? 90 : SpectralAngle.degrees(truth[k], found[match[k]]))
        .toArray();
  }

  /** For each true spectrum, the index of the found one that matches it, or -1. */
  public static int[] matching(double[][] found, double[][] truth) {
    return HungarianMatching.cheapest(SpectralAngle.table(truth, found));
  }
}

package nmfunmix.unmix.auto;

import java.util.Arrays;
import java.util.stream.IntStream;
import nmfunmix.factor.Known;
import nmfunmix.unmix.library.Assignment;
import nmfunmix.unmix.library.SpectralAngle;

/**
 * Which of the blindly found spectra the known ones stand for.
 *
 * @param sources for each endmember of the result, known ones first, the index of its found
 *     spectrum, or -1 if the image holds none for it
 * @param disagreement the largest angle between a known spectrum and its found one, in degrees
 */
record Anchors(int[] sources, double disagreement) {
  /** If the rank leaves room, a known spectrum this far from all found ones is not in the image. */
  private static final double ABSENT = 20;

  static Anchors match(Known known, double[][] found, int rank) {
    double[][] angles = SpectralAngle.table(known.spectra(), found);
    double[][] costs = new double[known.count()][rank];
    for (int k = 0; k < costs.length; k++) {
      Arrays.fill(costs[k], ABSENT);
      System.arraycopy(angles[k], 0, costs[k], 0, found.length);
    }
    int[] matches = Assignment.cheapest(costs);
    IntStream others =
        IntStream.range(0, rank).filter(j -> Arrays.stream(matches).noneMatch(m -> m == j));
    int[] sources =
        IntStream.concat(Arrays.stream(matches), others)
            .map(j -> j < found.length ? j : -1)
            .toArray();
    double disagreement =
        IntStream.range(0, matches.length)
            .filter(k -> sources[k] >= 0)
            .mapToDouble(k -> angles[k][sources[k]])
            .max()
            .orElse(0);
    return new Anchors(sources, disagreement);
  }

  /** The endmembers of the result that are in the image, in order. */
  int[] present() {
    return IntStream.range(0, sources.length).filter(k -> sources[k] >= 0).toArray();
  }
}

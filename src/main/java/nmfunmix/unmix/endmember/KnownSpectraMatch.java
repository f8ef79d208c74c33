package nmfunmix.unmix.endmember;

import java.util.Arrays;
import java.util.List;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import nmfunmix.linalg.HungarianMatching;
import nmfunmix.linalg.Ranking;
import nmfunmix.linalg.Vectors;
import nmfunmix.unmix.library.SpectralAngle;
import nmfunmix.unmix.sample.PixelSample;

/**
 * Tells which known spectra an image shows, and which of its blindly found endmembers they stand
 * for.
 */
public final class KnownSpectraMatch {
  /**
   * A spectrum this many degrees outside the signal subspace is none of the image's own. Empirical.
   */
  private static final double MAX_SUBSPACE_ANGLE = 12;

  private KnownSpectraMatch() {}

  /**
   * The indices of the known spectra that the sample's first directions do not hold, the furthest
   * first. Each is a component besides the image's own, however faint it is there.
   */
  public static List<Integer> outside(double[][] known, PixelSample sample, int directions) {
    SignalSpace signal = SignalSpace.of(sample, directions, new double[0][]);
    double[] angles = Vectors.of(known.length, k -> signal.degreesTo(known[k]));
    // The subspace holds no more spectra than it has directions.
    int surplus = known.length - directions;
    int[] furthestFirst = Ranking.ascending(Vectors.scaled(angles, -1));
    return IntStream.range(0, known.length)
        .filter(i -> i < surplus || angles[furthestFirst[i]] > MAX_SUBSPACE_ANGLE)
        .mapToObj(i -> furthestFirst[i])
        .toList();
  }

  /**
   * The found spectra, with each known one that is not outside in its place, and the rest after
   * them.
   */
  static double[][] arranged(double[][] found, double[][] known, List<Integer> outside) {
    int[] inside = IntStream.range(0, known.length).filter(k -> !outside.contains(k)).toArray();
    int[] matches =
        HungarianMatching.cheapest(
            SpectralAngle.table(
                Arrays.stream(inside).mapToObj(k -> known[k]).toArray(double[][]::new), found));
    double[][] first = known.clone();
    IntStream.range(0, inside.length).forEach(i -> first[inside[i]] = found[matches[i]]);
    Stream<double[]> rest =
        IntStream.range(0, found.length)
            .filter(j -> Arrays.stream(matches).noneMatch(m -> m == j))
            .mapToObj(j -> found[j]);
    return Stream.concat(Arrays.stream(first), rest).toArray(double[][]::new);
  }
}

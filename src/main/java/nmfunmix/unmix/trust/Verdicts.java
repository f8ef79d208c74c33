package nmfunmix.unmix.trust;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.stream.IntStream;
import nmfunmix.factor.likelihood.Dense;
import nmfunmix.factor.likelihood.FacetNoise;
import nmfunmix.factor.likelihood.Point;
import nmfunmix.factor.likelihood.Simplex;
import nmfunmix.linalg.GramNnls;
import nmfunmix.linalg.Matrices;
import nmfunmix.linalg.Ranking;
import nmfunmix.unmix.learn.Endmember;
import nmfunmix.unmix.learn.Verdict;

/**
 * Whether the pixels pin each endmember down. It is if some pixels hold it alone. Otherwise it can
 * be traded against endmember j unless the pixels that lack j surround the centre of their facet,
 * which is necessary for being sufficiently scattered (Gillis, Nonnegative Matrix Factorization,
 * algorithm 4.2). "Alone" and "lack" mean within the noise.
 */
final class Verdicts {
  /** A fraction is zero within this many deviations, plus {@link #TRACE}. */
  private static final double DEVIATIONS = 2;

  private static final double TRACE = 0.01;

  /** A point whose fraction is noisier than this is no evidence that it is zero. */
  private static final double NOISIEST = 0.1;

  private static final int FEWEST_PURE = 3;
  private static final double LEAST_PURITY = 0.9;

  /** The centre e is moved to e + t e_k. In theory t is tiny; here it must outweigh the noise. */
  private static final double NUDGE = 0.2;

  /** The hull of a facet is taken from about this many of its points. */
  private static final int HULL = 150;

  private record Mixture(long pixel, double[] fractions, boolean[] lacks) {}

  private final int rank;
  private final List<Mixture> mixtures = new ArrayList<>();

  Verdicts(Simplex simplex, List<List<Point>> levels) {
    rank = simplex.rank();
    List<FacetNoise> noise =
        IntStream.range(0, rank).mapToObj(k -> new FacetNoise(simplex, k)).toList();
    for (List<Point> points : levels) {
      double[][] fractions = simplex.fractions(points);
      for (int i = 0; i < fractions.length; i++) {
        boolean[] lacks = new boolean[rank];
        for (int k = 0; k < rank; k++) {
          double sigma = Math.sqrt(noise.get(k).variance(points.get(i), fractions[i]));
          lacks[k] = sigma < NOISIEST && Math.abs(fractions[i][k]) < DEVIATIONS * sigma + TRACE;
        }
        mixtures.add(new Mixture(points.get(i).label(), fractions[i], lacks));
      }
    }
  }

  /** Endmember k with its verdict. */
  Endmember judge(int k, double[] spectrum, double[] uncertainty) {
    List<Mixture> pure = mixtures.stream().filter(mixture -> isPure(mixture, k)).toList();
    if (pure.size() >= Math.min(FEWEST_PURE, mixtures.size())) {
      long pixel = pure.get(pure.size() - 1).pixel(); // The last is of the least noisy level.
      return new Endmember(spectrum, uncertainty, Verdict.PURE_PIXELS, -1, pixel);
    }
    int other = -1;
    double widest = 1e-3;
    for (int j = 0; j < rank; j++) {
      double gap = j == k ? 0 : gap(j, k);
      if (gap > widest) {
        widest = gap;
        other = j;
      }
    }
    Verdict verdict = other < 0 ? Verdict.SCATTERED : Verdict.MAY_BE_MIXED;
    return new Endmember(spectrum, uncertainty, verdict, other, -1);
  }

  private boolean isPure(Mixture mixture, int k) {
    return mixture.fractions()[k] > LEAST_PURITY
        && IntStream.range(0, rank).allMatch(j -> j == k || mixture.lacks()[j]);
  }

  /** How far the centre of facet j, nudged towards k, lies outside the cone of its points. */
  private double gap(int j, int k) {
    double[][] hull = hull(j);
    double[] centre = new double[rank];
    Arrays.fill(centre, 1);
    centre[j] = 0;
    centre[k] += NUDGE;
    if (hull.length > 0) {
      double[] gram =
          Arrays.stream(hull).flatMapToDouble(p -> Arrays.stream(Dense.times(hull, p))).toArray();
      double[] weights = new double[hull.length];
      new GramNnls(hull.length).solve(gram, Dense.times(hull, centre), weights);
      Dense.add(centre, -1, Dense.combine(weights, hull));
    }
    return Matrices.norm(centre) + Math.max(0, centre[k]);
  }

  /** Points on facet j: an even selection, and the richest in each endmember. */
  private double[][] hull(int j) {
    List<double[]> on =
        mixtures.stream().filter(m -> m.lacks()[j]).map(Mixture::fractions).toList();
    IntStream chosen = IntStream.iterate(0, i -> i < on.size(), i -> i + 1 + on.size() / HULL);
    for (int k = 0; k < rank; k++) {
      float[] share = new float[on.size()];
      for (int i = 0; i < share.length; i++) {
        share[i] = (float) on.get(i)[k];
      }
      chosen = IntStream.concat(chosen, Arrays.stream(Ranking.largest(share, FEWEST_PURE)));
    }
    double[][] hull =
        chosen.distinct().mapToObj(i -> Dense.clipped(on.get(i))).toArray(double[][]::new);
    Arrays.stream(hull).forEach(point -> point[j] = 0);
    return hull;
  }
}

package nmfunmix.factor.mixture;

import java.util.Arrays;
import java.util.List;
import java.util.function.IntFunction;
import java.util.stream.Stream;
import nmfunmix.linalg.Ranking;
import nmfunmix.linalg.Vectors;
import nmfunmix.linalg.Workers;

/**
 * Finds the likeliest {@link SparseMixture} of a rank. Candidates for an endmember are the centres
 * of clusters, on which moves are also tried out: those that would take up the most misfit, and
 * those that are crowded though the others can mix them. A fit with both a redundant and a missing
 * endmember is mended by adding one and dropping another, for as long as the likelihood rises.
 */
public final class MixtureSearch {
  /** Moves are judged on this many points. Empirical, as are the counts below. */
  public static final int SEARCHED_POINTS = 2000;

  private static final int BASE_CLUSTERS = 40;
  private static final int CLUSTERS_PER_ENDMEMBER = 4;

  /** Candidates of each kind that are tried for one place. */
  private static final int SHORTLIST = 3;

  /** A start is grown this far past its rank and pruned back. */
  private static final int SPARE_ENDMEMBERS = 2;

  private static final int ROUNDS = 4;
  private static final int MAX_SWAPS = 6;

  /** A point gains no more from a nearer endmember than one this many squared deviations away. */
  private static final double MAX_CLUSTER_GAIN = 8;

  private final Directions points;
  private final Directions clusters;
  private final Workers workers;

  /** A search among the points for about this many endmembers. */
  public MixtureSearch(Directions all, int rank, long seed, Workers workers) {
    this.workers = workers;
    points = all.thinned(SEARCHED_POINTS);
    clusters = all.condensed(BASE_CLUSTERS + CLUSTERS_PER_ENDMEMBER * rank, seed);
  }

  /** The points on which fits are compared. */
  public Directions points() {
    return points;
  }

  /** Centres of clusters as a start for this many endmembers. */
  public double[][] start(int rank) {
    SparseMixture mixture =
        SparseMixture.of(new double[][] {clusters.y()[Ranking.largest(clusters.mass())]}, clusters);
    while (mixture.rank() < rank + (rank > 1 ? SPARE_ENDMEMBERS : 0)) {
      mixture = SparseMixture.of(extended(mixture).w(), clusters);
    }
    while (mixture.rank() > rank) {
      mixture = mixture.with(mixture.without(leastUseful(mixture, 0)));
    }
    return mixture.w();
  }

  /** The fit from a start, whose first {@code held} endmembers stay. */
  public SparseMixture fit(double[][] start, int held) {
    return SparseMixture.of(start, points).improved(points, held, 2 * ROUNDS, workers);
  }

  /** The fit after as many swaps of an endmember as make it likelier. */
  public SparseMixture mended(SparseMixture fit, int held) {
    SparseMixture best = fit;
    for (int swap = 0; swap < MAX_SWAPS && best.rank() > 1; swap++) {
      SparseMixture larger = extended(best).improved(points, held, ROUNDS / 2, workers);
      int dropped = leastUseful(larger, held);
      if (dropped == best.rank()) {
        break;
      }
      SparseMixture swapped =
          SparseMixture.of(larger.without(dropped), points).improved(points, held, ROUNDS, workers);
      if (swapped.gainOver(best, points) <= 0) {
        break;
      }
      best = swapped;
    }
    return best;
  }

  /** The fit with one endmember more. */
  public SparseMixture grown(SparseMixture fit) {
    return mended(extended(fit).improved(points, 0, ROUNDS, workers), 0);
  }

  /** The index, from {@code held} on, of the endmember without which the clusters are likeliest. */
  public int leastUseful(SparseMixture mixture, int held) {
    return held + likeliest(mixture.rank() - held, k -> mixture.with(mixture.without(held + k)));
  }

  private SparseMixture extended(SparseMixture mixture) {
    double[][] y = clusters.y();
    double[][] residuals = SparseMixture.residuals(mixture.w(), clusters);
    double[] variances = Vectors.of(y.length, i -> clusters.noise()[i] + mixture.variability());
    double[] squares = Vectors.of(y.length, i -> Vectors.dot(residuals[i], residuals[i]));
    double[] nearest =
        Vectors.of(
            y.length,
            i ->
                Math.min(
                    MAX_CLUSTER_GAIN,
                    (2 - 2 * Vectors.max(Vectors.times(mixture.w(), y[i]))) / variances[i]));
    float[] misfitGains = new float[y.length];
    float[] clusterGains = new float[y.length];
    for (int c = 0; c < y.length; c++) {
      for (int i = 0; i < y.length; i++) {
        double removed =
            Math.pow(Math.max(0, Vectors.dot(residuals[c], residuals[i])), 2)
                / (Math.max(squares[c], squares[i]) + Double.MIN_NORMAL);
        misfitGains[c] +=
            (float)
                (clusters.mass()[i]
                    * (Math.sqrt(4 + squares[i] / variances[i])
                        - Math.sqrt(4 + Math.max(0, squares[i] - removed) / variances[i])));
        clusterGains[c] +=
            (float)
                (clusters.mass()[i]
                    * Math.max(0, nearest[i] - (2 - 2 * Vectors.dot(y[c], y[i])) / variances[i]));
      }
    }
    List<SparseMixture> trials =
        Stream.of(misfitGains, clusterGains)
            .flatMapToInt(gains -> Arrays.stream(Ranking.largest(gains, SHORTLIST)))
            .distinct()
            .mapToObj(
                c ->
                    mixture.with(
                        Stream.concat(Arrays.stream(mixture.w()), Stream.<double[]>of(y[c]))
                            .toArray(double[][]::new)))
            .toList();
    return trials.get(likeliest(trials.size(), trials::get));
  }

  private int likeliest(int count, IntFunction<SparseMixture> trials) {
    List<Double> scores =
        workers.map(
            count,
            k -> {
              SparseMixture trial = trials.apply(k);
              return trial.logLikelihood(clusters, trial.variability());
            });
    return Ranking.largest(Vectors.of(count, scores::get));
  }
}

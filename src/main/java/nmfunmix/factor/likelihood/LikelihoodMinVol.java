package nmfunmix.factor.likelihood;

import java.util.Arrays;
import java.util.List;
import java.util.Optional;
import java.util.stream.IntStream;
import nmfunmix.linalg.Workers;

/**
 * Minimum volume as a likelihood. With fractions h = Q y, it maximises n log |det Q| + Σ log
 * p(h_k), where p is a {@link FractionPrior}. The determinant is the volume term, and the noise
 * takes the place of its weight. It needs no pure pixels, only pixels that lack an endmember.
 *
 * <p>All facets take a step at a time. They first see the points through a blur, which lets them
 * travel far, and which fades to leave the true noise.
 */
public final class LikelihoodMinVol {
  private static final double FIRST_BLUR = 0.03;

  /** What remains of the blur, as a fraction: it keeps noiseless data well conditioned. */
  private static final double LAST_BLUR = 0.001;

  /** Twice as many rounds of either kind change the error by a few percent. */
  private static final int FADING_ROUNDS = 12;

  private static final int FINAL_ROUNDS = 10;

  private static final double FIRST_ABSENT = 0.2;

  /** A step that changes the log-volume by more than this for each vertex is halved. */
  private static final double GREATEST_CHANGE = 0.3;

  private final PointCloud cloud;
  private final int held;
  private final int[] levels;
  private final List<FractionPrior> priors;
  private Simplex simplex;

  private LikelihoodMinVol(
      PointCloud cloud, Simplex simplex, int held, int[] levels, List<FractionPrior> priors) {
    this.cloud = cloud;
    this.simplex = simplex;
    this.held = held;
    this.levels = levels;
    this.priors = priors;
  }

  /** The fit from a given start, whose first {@code held} vertices stay where they are. */
  public static Simplex fit(PointCloud all, Simplex start, int held, Workers workers) {
    PointCloud cloud = all.thinned(start);
    int rank = start.rank();
    List<FractionPrior> priors =
        IntStream.range(0, rank)
            .mapToObj(k -> new FractionPrior(FIRST_ABSENT, 1.0 / rank))
            .toList();
    LikelihoodMinVol fit = new LikelihoodMinVol(cloud, start, held, new int[rank], priors);
    int rounds = rank == 1 ? 0 : FADING_ROUNDS + FINAL_ROUNDS;
    for (int round = 0; round < rounds; round++) {
      workers.report("Fitting the spectra", (double) round / rounds);
      double faded = Math.min(1, (double) round / FADING_ROUNDS);
      double blur = FIRST_BLUR * StrictMath.pow(LAST_BLUR / FIRST_BLUR, faded);
      if (round % 2 == 0 && round <= FADING_ROUNDS + 2 && cloud.levels().size() > 1) {
        fit.chooseLevels(blur, workers);
      }
      fit.improve(blur, workers);
    }
    return fit.simplex;
  }

  private void chooseLevels(double blur, Workers workers) {
    double[][][] fractions =
        cloud.levels().stream().map(simplex::fractions).toArray(double[][][]::new);
    workers.forEach(
        levels.length,
        k -> levels[k] = BinSizeSelection.choose(simplex, k, cloud.levels(), fractions, blur));
  }

  private void improve(double blur, Workers workers) {
    double[][][] fractions = new double[cloud.levels().size()][][];
    Arrays.stream(levels)
        .distinct()
        .forEach(l -> fractions[l] = simplex.fractions(cloud.levels().get(l)));
    List<double[]> steps =
        workers.map(
            levels.length,
            k -> {
              Facet facet = new Facet(simplex, k);
              List<Point> points = cloud.levels().get(levels[k]);
              facet.observe(points, fractions[levels[k]], priors.get(k), blur);
              return facet.step(held);
            });
    double greatest = GREATEST_CHANGE * levels.length;
    for (double length = 1; length > 0.01; length /= 2) {
      Optional<Simplex> next = simplex.turned(steps, length);
      if (next.isPresent() && Math.abs(next.get().logVolume() - simplex.logVolume()) < greatest) {
        simplex = next.get();
        return;
      }
    }
  }
}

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
public final class Fit {
  private static final double FIRST_BLUR = 0.03;

  /** What remains of the blur, as a fraction: it keeps noiseless data well conditioned. */
  private static final double LAST_BLUR = 0.001;

  /** Twice as many rounds of either kind change the error by a few percent. */
  private static final int FADING_ROUNDS = 12;

  private static final int FINAL_ROUNDS = 10;

  /** The start is taken from this level: quiet enough, and still with its corners. */
  private static final int START_LEVEL = 2;

  private static final double FIRST_ABSENT = 0.2;

  /** A step that changes the log-volume by more than this for each vertex is halved. */
  private static final double GREATEST_CHANGE = 0.3;

  private final Cloud cloud;
  private final int held;
  private final int[] levels;
  private final List<FractionPrior> priors;
  private Simplex simplex;

  private Fit(Cloud cloud, Simplex simplex, int held, int[] levels, List<FractionPrior> priors) {
    this.cloud = cloud;
    this.simplex = simplex;
    this.held = held;
    this.levels = levels;
    this.priors = priors;
  }

  /** The fit from the cloud's own corners; empty if the points do not fill their space. */
  public static Optional<Fit> of(Cloud cloud, Workers workers) {
    List<Point> points = cloud.levels().get(Math.min(cloud.levels().size() - 1, START_LEVEL));
    return Simplex.of(cloud.space(), Corners.find(cloud.space(), points))
        .map(start -> of(cloud.thinned(start), start, 0, workers));
  }

  /** The fit from a given start, whose first {@code held} vertices stay where they are. */
  public static Fit of(Cloud cloud, Simplex start, int held, Workers workers) {
    int rank = start.rank();
    List<FractionPrior> priors =
        IntStream.range(0, rank)
            .mapToObj(k -> new FractionPrior(FIRST_ABSENT, 1.0 / rank))
            .toList();
    Fit fit = new Fit(cloud, start, held, new int[rank], priors);
    int rounds = rank == 1 ? 0 : FADING_ROUNDS + FINAL_ROUNDS;
    for (int round = 0; round < rounds; round++) {
      workers.report("Fitting the spectra", (double) round / rounds);
      double faded = Math.min(1, (double) round / FADING_ROUNDS);
      double blur = FIRST_BLUR * StrictMath.pow(LAST_BLUR / FIRST_BLUR, faded);
      if (round % 2 == 0 && round <= FADING_ROUNDS + 2 && cloud.levels().size() > 1) {
        fit.chooseLevels(blur, workers);
      }
      fit.improve(blur, new double[rank], workers);
    }
    return fit;
  }

  public Cloud cloud() {
    return cloud;
  }

  public Simplex simplex() {
    return simplex;
  }

  /** How many leading vertices were not moved. */
  public int held() {
    return held;
  }

  /** For each facet, the level of the cloud that it was fitted to. */
  public int[] levels() {
    return levels.clone();
  }

  /** The same fit, in which endmember k is endmember {@code order[k]} of this one. */
  public Fit reordered(int[] order) {
    return new Fit(
        cloud,
        simplex.reordered(order),
        held,
        Arrays.stream(order).map(k -> levels[k]).toArray(),
        Arrays.stream(order).mapToObj(priors::get).toList());
  }

  /**
   * Where a few more rounds on other points would take the simplex.
   *
   * @param resampled this cloud with some of its points left out
   * @param shifts for each facet, an error in its assumed place, in noise deviations
   */
  public Simplex continued(Cloud resampled, double[] shifts, int rounds, Workers workers) {
    List<FractionPrior> copies = priors.stream().map(FractionPrior::copy).toList();
    Fit fit = new Fit(resampled, simplex, held, levels, copies);
    for (int round = 0; round < rounds; round++) {
      fit.improve(LAST_BLUR, shifts, workers);
    }
    return fit.simplex;
  }

  private void chooseLevels(double blur, Workers workers) {
    double[][][] fractions =
        cloud.levels().stream().map(simplex::fractions).toArray(double[][][]::new);
    workers.forEach(
        levels.length, k -> levels[k] = Level.choose(simplex, k, cloud.levels(), fractions, blur));
  }

  private void improve(double blur, double[] shifts, Workers workers) {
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
              facet.observe(points, fractions[levels[k]], priors.get(k), blur, shifts[k]);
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

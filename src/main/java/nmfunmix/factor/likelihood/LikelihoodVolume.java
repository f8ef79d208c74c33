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
 * <p>All facets take a Newton step at a time. They first see the points through a blur, which lets
 * them travel far, and which fades to leave the true noise.
 */
public final class LikelihoodVolume {
  private static double FIRST_BLUR = 0.03;

  /** What remains of the blur, as a fraction: it keeps noiseless data well conditioned. */
  private static double LAST_BLUR = 0.001;

  private static int FADING_ROUNDS = 14;
  private static int FINAL_ROUNDS = 8;
  private static int START = 2;

  /** A step that changes the log-volume by more than this for each vertex is halved. */
  private static final double GREATEST_CHANGE = 0.3;

  private final Cloud cloud;
  private final List<Facet> facets;
  private final Workers workers;

  private LikelihoodVolume(Cloud cloud, int held, Workers workers) {
    this.cloud = cloud;
    this.workers = workers;
    int rank = cloud.space().rank();
    facets = IntStream.range(0, rank).mapToObj(k -> new Facet(k, rank, held)).toList();
  }

  /** The fit from the cloud's own corners; empty if the points do not fill their space. */
  public static Optional<Fit> fit(Cloud cloud, Workers workers) {
    List<Point> points = cloud.levels().get(Math.min(cloud.levels().size() - 1, START));
    return Simplex.of(cloud.space(), Corners.find(cloud.space(), points))
        .map(start -> fit(cloud.thinned(start), start, 0, workers));
  }

  /** The fit from a given start, whose first {@code held} vertices stay where they are. */
  public static Fit fit(Cloud cloud, Simplex start, int held, Workers workers) {
    LikelihoodVolume model = new LikelihoodVolume(cloud, held, workers);
    Simplex simplex = start;
    int rounds = start.rank() == 1 ? 0 : FADING_ROUNDS + FINAL_ROUNDS;
    for (int round = 0; round < rounds; round++) {
      workers.report("Fitting the spectra", (double) round / rounds);
      double faded = Math.min(1, (double) round / FADING_ROUNDS);
      double blur = FIRST_BLUR * Math.pow(LAST_BLUR / FIRST_BLUR, faded);
      simplex = model.improve(simplex, blur, round <= FADING_ROUNDS + 2);
    }
    return new Fit(
        cloud,
        simplex,
        model.facets.stream().mapToInt(Facet::level).toArray(),
        model.facets.stream().map(Facet::prior).toList(),
        held);
  }

  /**
   * A fit carried a few steps further on other points.
   *
   * @param resampled the cloud of the fit, with some of its points left out
   * @param shifts for each facet, an error in its assumed place, in noise deviations
   */
  public static Simplex refit(
      Fit fit, Cloud resampled, double[] shifts, int rounds, Workers workers) {
    LikelihoodVolume model = new LikelihoodVolume(resampled, fit.held(), workers);
    for (int k = 0; k < shifts.length; k++) {
      model.facets.get(k).resume(fit.levels()[k], fit.priors().get(k), shifts[k]);
    }
    Simplex simplex = fit.simplex();
    for (int round = 0; round < rounds; round++) {
      simplex = model.improve(simplex, LAST_BLUR, false);
    }
    return simplex;
  }

  private Simplex improve(Simplex simplex, double blur, boolean choosing) {
    double[][][] fractions = new double[cloud.levels().size()][][];
    for (int l = 0; l < fractions.length; l++) {
      int level = l;
      boolean needed = choosing || facets.stream().anyMatch(facet -> facet.level() == level);
      fractions[l] = simplex.fractions(needed ? cloud.levels().get(l) : List.of());
    }
    List<double[]> steps =
        workers.map(
            facets.size(),
            k -> {
              Facet facet = facets.get(k);
              if (choosing) {
                facet.chooseLevel(simplex, cloud.levels(), fractions, blur);
              }
              int level = facet.level();
              return facet.step(simplex, cloud.levels().get(level), fractions[level], blur);
            });
    return moved(simplex, steps);
  }

  private static Simplex moved(Simplex simplex, List<double[]> steps) {
    double[][] normals = simplex.normals();
    for (double length = 1; length > 0.01; length /= 2) {
      double[][] turned = Arrays.stream(normals).map(double[]::clone).toArray(double[][]::new);
      for (int k = 0; k < normals.length; k++) {
        Dense.add(turned[k], length, Dense.combine(steps.get(k), normals));
      }
      Optional<Simplex> next = simplex.withNormals(turned);
      if (next.isPresent()
          && Math.abs(next.get().logVolume() - simplex.logVolume())
              < GREATEST_CHANGE * normals.length) {
        return next.get();
      }
    }
    return simplex;
  }
}

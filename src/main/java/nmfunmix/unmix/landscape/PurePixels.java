package nmfunmix.unmix.landscape;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.OptionalInt;
import java.util.SplittableRandom;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import nmfunmix.cube.Grid;
import nmfunmix.factor.Known;
import nmfunmix.factor.Problem;
import nmfunmix.factor.Stopping;
import nmfunmix.factor.archetypal.Corners;
import nmfunmix.factor.archetypal.PurestMeans;
import nmfunmix.unmix.learn.Endmember;
import nmfunmix.unmix.learn.Learnt;
import nmfunmix.unmix.learn.Lesson;
import nmfunmix.unmix.learn.Verdict;
import nmfunmix.unmix.pool.Box;
import nmfunmix.unmix.pool.Extremes;
import nmfunmix.unmix.pool.Pooler;
import nmfunmix.unmix.pool.Signal;
import nmfunmix.unmix.trust.Uncertainty;

/**
 * Learns the {@link PurestMeans} of a sample, trusting most the pixels that lie in even patches.
 */
final class PurePixels {
  private static final int MOST_SITES = 5000;
  private static final int FEWEST_SITES = 600;
  private static final int SAMPLES = 1_000_000;

  /** A band is scaled down once its noise is this many times that of the median band. */
  private static final double NOISY = 10;

  /**
   * A rare material is kept if an endmember is redundant without it, or if the rest is then fitted
   * at no more than this times the misfit.
   */
  private static final double RARE_ALLOWANCE = 1.5;

  /** The directions past the rank within which a pixel is not unusual. */
  private static final int USUAL = 4;

  private static final int REPLICATES = 16;

  /**
   * Resampling cannot see that a material's purest pixels are not quite typical of it. This factor
   * brings the coverage on simulated landscapes to about 95%.
   */
  private static final double WIDENING = 2.5;

  /** Neighbours vary together, so blocks are resampled: this many along each side. */
  private static final int BLOCKS = 4;

  private static final String EXPLANATION =
      "The materials vary from place to place by more than the noise, so each spectrum is the"
          + " average of the purest pixels of its material.";

  private final Lesson lesson;
  private final double[] scales;
  private final List<Site> sites;
  private final List<Site> unusual;

  PurePixels(Lesson lesson) {
    this.lesson = lesson;
    int[] sides = Site.sides(Math.max(1, lesson.pool()));
    Pooler pooler = new Pooler(lesson.cube(), lesson.noise(), sides, lesson.workers());
    int wanted = Math.min(MOST_SITES, SAMPLES / lesson.cube().bands().count());
    List<Box> boxes = pooler.sample(Math.max(FEWEST_SITES, wanted), lesson.seed());
    int side = side(boxes, lesson.pool());
    List<Box> centres = boxes.stream().filter(box -> box.side() == side).toList();
    scales = scales(centres, lesson);
    sites = new ArrayList<>(Site.of(boxes, side, scales));
    Signal usual = Signal.of(centres, lesson.noise(), lesson.rank() + USUAL, lesson.workers());
    unusual = Site.of(Extremes.find(pooler, centres, usual), 1, scales);
  }

  /** The side asked for, or the least at which most places are bright enough to be sampled. */
  private static int side(List<Box> boxes, int asked) {
    Map<Integer, Long> counts =
        boxes.stream().collect(Collectors.groupingBy(Box::side, Collectors.counting()));
    long most = Collections.max(counts.values());
    return counts.containsKey(asked)
        ? asked
        : counts.entrySet().stream()
            .filter(count -> count.getValue() > most / 2)
            .mapToInt(Map.Entry::getKey)
            .min()
            .orElseThrow();
  }

  Learnt learn() {
    PurestMeans fit = withRareMaterials(fit(List.of()));
    double[][] spectra = unscaled(fit.spectra());
    List<double[][]> replicates = lesson.workers().map(REPLICATES, i -> replicate(fit, i));
    double[][] widths = Uncertainty.of(spectra, replicates);
    Arrays.stream(widths).forEach(band -> Arrays.setAll(band, b -> WIDENING * band[b]));
    int[] purest = fit.purest();
    Corners corners = fit.corners();
    List<Endmember> endmembers = new ArrayList<>();
    for (int k = 0; k < spectra.length; k++) {
      endmembers.add(
          k < lesson.known().held()
              ? new Endmember(lesson.known().spectra()[k], new double[0], Verdict.GIVEN, -1, -1)
              : judged(corners, k, spectra[k], widths[k], sites.get(purest[k]).pixel()));
    }
    return new Learnt(endmembers, lesson.noise(), EXPLANATION, List.of());
  }

  private static Endmember judged(
      Corners corners, int k, double[] spectrum, double[] widths, long purest) {
    if (corners.isRedundant(k)) {
      return new Endmember(spectrum, widths, Verdict.REDUNDANT, -1, -1);
    }
    OptionalInt other = corners.mixedWith(k);
    return other.isPresent()
        ? new Endmember(spectrum, widths, Verdict.MAY_BE_MIXED, other.getAsInt(), -1)
        : new Endmember(spectrum, widths, Verdict.PURE_PIXELS, -1, purest);
  }

  /** Adds rare materials to the sample and to the endmembers, for as long as they earn a place. */
  private PurestMeans withRareMaterials(PurestMeans common) {
    PurestMeans fit = common;
    List<double[]> wanted = new ArrayList<>();
    while (lesson.known().count() + wanted.size() < lesson.rank()) {
      List<Site> rare = RareMaterial.find(unusual, sites, fit.spectra());
      if (rare.isEmpty()) {
        break;
      }
      sites.addAll(rare);
      wanted.add(Site.sum(rare));
      PurestMeans trial = fit(wanted);
      if (trial.misfit() > RARE_ALLOWANCE * fit.misfit() && !hasRedundant(fit)) {
        sites.subList(sites.size() - rare.size(), sites.size()).clear();
        break;
      }
      fit = trial;
    }
    return fit;
  }

  private boolean hasRedundant(PurestMeans fit) {
    return IntStream.range(lesson.known().count(), lesson.rank())
        .anyMatch(fit.corners()::isRedundant);
  }

  private PurestMeans fit(List<double[]> wanted) {
    double[][] known =
        Arrays.stream(lesson.known().spectra())
            .map(s -> IntStream.range(0, s.length).mapToDouble(b -> s[b] * scales[b]).toArray())
            .toArray(double[][]::new);
    Problem problem =
        new Problem(
            Site.columns(sites),
            lesson.rank(),
            new Known(known, lesson.known().fixed()),
            lesson.seed(),
            Stopping.DEFAULT,
            lesson.workers());
    return PurestMeans.fit(problem, Site.weights(sites), wanted.toArray(double[][]::new));
  }

  /**
   * A Bayesian bootstrap: each block counts a random, exponentially distributed number of times.
   */
  private double[][] replicate(PurestMeans fit, int number) {
    SplittableRandom random = new SplittableRandom(lesson.seed() * REPLICATES + number);
    double[] blocks =
        IntStream.range(0, BLOCKS * BLOCKS).mapToDouble(b -> random.nextExponential()).toArray();
    Grid grid = lesson.cube().grid();
    float[] counts = new float[sites.size()];
    for (int i = 0; i < counts.length; i++) {
      long pixel = sites.get(i).pixel();
      long row = BLOCKS * pixel / grid.pixels();
      long column = BLOCKS * (pixel % grid.width()) / grid.width();
      counts[i] = (float) blocks[(int) (BLOCKS * row + column)];
    }
    return unscaled(fit.resampled(counts, random));
  }

  private double[][] unscaled(double[][] spectra) {
    for (double[] spectrum : spectra) {
      Arrays.setAll(spectrum, b -> spectrum[b] / scales[b]);
    }
    return spectra;
  }

  /**
   * Variation, not noise, limits the fit, so bands are not whitened: only those that are mostly
   * noise, such as the water-vapour bands, are scaled down. The mean pixel then sums to about 1.
   */
  private static double[] scales(List<Box> pixels, Lesson lesson) {
    int bands = lesson.cube().bands().count();
    double total = pixels.stream().mapToDouble(Box::total).average().orElseThrow();
    double[] variances = new double[bands];
    Arrays.setAll(variances, b -> lesson.noise().variance(b, total / bands));
    double median = Arrays.stream(variances).sorted().toArray()[bands / 2];
    double limit = NOISY * NOISY * median + Double.MIN_NORMAL;
    return Arrays.stream(variances)
        .map(v -> 1 / total / Math.sqrt(Math.max(1, v / limit)))
        .toArray();
  }
}

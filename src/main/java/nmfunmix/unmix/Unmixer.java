package nmfunmix.unmix;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.function.Function;
import nmfunmix.Progress;
import nmfunmix.UnmixException;
import nmfunmix.cube.BandUnit;
import nmfunmix.cube.Cube;
import nmfunmix.cube.Spectra;
import nmfunmix.factor.Known;
import nmfunmix.factor.Model;
import nmfunmix.linalg.Workers;
import nmfunmix.unmix.auto.Auto;
import nmfunmix.unmix.layout.Slices;
import nmfunmix.unmix.learn.Endmember;
import nmfunmix.unmix.learn.Learner;
import nmfunmix.unmix.learn.Learnt;
import nmfunmix.unmix.learn.Lesson;
import nmfunmix.unmix.noise.NoiseModel;
import nmfunmix.unmix.prepare.Prepared;
import nmfunmix.unmix.rank.RankEstimate;
import nmfunmix.unmix.rank.RankEstimator;

/**
 * Unmixes images: learns the endmembers from a bounded summary, then applies them to every pixel.
 * The image is never changed. Bad input throws an {@link UnmixException} with one plain sentence.
 *
 * <pre>{@code
 * try (Result result = new Unmixer(Options.DEFAULT.withRank(4)).run(cube)) {
 *   Spectra endmembers = result.endmembers();
 *   Cube abundances = result.abundances();
 * }
 * }</pre>
 */
public final class Unmixer {
  private final Options options;
  private final Workers workers;

  public Unmixer(Options options) {
    this(options, Progress.NONE);
  }

  public Unmixer(Options options, Progress progress) {
    this.options = options;
    workers = new Workers(options.threads(), progress);
  }

  /** Learns the endmembers of the image and applies them to it. */
  public Result run(Cube cube) {
    Prepared image = Prepared.of(cube, options.preparation(), workers);
    return map(learn(image), image);
  }

  /** Learns the endmembers alone, to {@link #apply(Cube, Solution)} to this or other images. */
  public Solution learn(Cube cube) {
    return learn(Prepared.of(cube, options.preparation(), workers));
  }

  /** Unmixes with known spectra, under the noise that is estimated from this image. */
  public Result apply(Cube cube, Spectra spectra) {
    Learning nothing = Learning.DEFAULT.withKnown(spectra, true);
    Prepared image = Prepared.of(cube, options.preparation(), workers);
    Given given = Given.of(spectra, cube.bands(), image.subset());
    return map(learn(image, given, nothing.withRank(given.count())), image);
  }

  /**
   * Unmixes with an earlier solution's spectra, noise model and abundance step, which reproduces
   * its maps. If the image has other bands (as many without positions count as the same), only the
   * spectra are taken; if the options describe the detector, they replace its noise model.
   */
  public Result apply(Cube cube, Solution solution) {
    Spectra endmembers = solution.endmembers();
    boolean numberedAlike =
        cube.bands().unit() == BandUnit.BAND && cube.bands().count() == endmembers.bands().count();
    if (!numberedAlike && !endmembers.bands().sameAs(cube.bands())) {
      return apply(cube, endmembers);
    }
    Prepared image =
        Prepared.of(
            cube,
            options.preparation(),
            endmembers.bands().bad(),
            solution.noise().saturation(),
            workers);
    Solution adapted = solution.forOtherImages();
    if (options.preparation().describesDetector()) {
      NoiseModel noise = image.noise(image.masked(), workers);
      boolean none =
          !options.preparation().asksForOffset()
              && Arrays.stream(solution.noise().offset()).allMatch(o -> o == 0);
      adapted = adapted.withNoise(image.detector(none ? noise.withoutOffset() : noise));
    }
    return map(withBrightness(adapted, image, new double[0]), image);
  }

  /** How many components the image holds, and the evidence. */
  public RankEstimate estimateRank(Cube cube) {
    Prepared image = Prepared.of(cube, options.preparation(), workers);
    return GapFilling.around(
        image.masked(),
        0,
        workers,
        source -> RankEstimator.estimate(source, image.noise(source, workers), workers));
  }

  private Result map(Solution solution, Prepared image) {
    return new Mapper(solution, image, options.mapping(), workers).map();
  }

  private Solution learn(Prepared image) {
    Learning learning = options.learning();
    return learn(
        image, Given.of(learning.known(), image.whole().bands(), image.subset()), learning);
  }

  private Solution learn(Prepared image, Given given, Learning learning) {
    Cube source = image.masked();
    refuseImpossible(learning, given, source);
    Model model = learning.model();
    Function<Cube, Learnt> learn = cube -> learn(cube, image, given, learning);
    boolean takesGaps = model != null && (model.takesMissing() || model instanceof Slices);
    Learnt learnt =
        takesGaps
            ? learn.apply(source)
            : GapFilling.around(source, learning.rank(), workers, learn);
    Solution solution = new Assembly(learnt, given, learning, image, source).solution();
    boolean allHeld = learning.holdKnown() && given.count() == solution.rank();
    return withBrightness(solution, image, allHeld ? given.sizes() : new double[0]);
  }

  private Learnt learn(Cube source, Prepared image, Given given, Learning learning) {
    NoiseModel noise = image.noise(source, workers);
    int rank = learning.rank();
    String rankReason = "";
    if (rank == 0) {
      RankEstimate estimate = RankEstimator.estimate(source, noise, workers);
      rank = Math.max(estimate.rank(), given.count());
      rankReason = estimate.reason() + " ";
    }
    if (learning.model() != null && !options.preparation().asksForOffset()) {
      noise = noise.withoutOffset();
    }
    Known known = new Known(image.subset().pick(given.shapes()), learning.holdKnown());
    Learner learner = known.held() == rank ? Unmixer::asGiven : learner(learning);
    Learnt found =
        learner.learn(
            new Lesson(source, noise, rank, known, learning.pool(), learning.seed(), workers));
    return new Learnt(
        found.endmembers(),
        found.noise(),
        rankReason + found.explanation(),
        found.warnings(),
        found.extras());
  }

  private Solution withBrightness(Solution solution, Prepared image, double[] sizes) {
    boolean settled = Arrays.stream(solution.units(options.mapping().scale())).allMatch(u -> u > 0);
    return settled ? solution : Brightness.fitted(solution, image, sizes, workers);
  }

  private static Learner learner(Learning learning) {
    Model model = learning.model();
    return model == null
        ? new Auto()
        : new ModelLearner(model, learning.stopping(), learning.whiten());
  }

  private static Learnt asGiven(Lesson lesson) {
    List<Endmember> endmembers = new ArrayList<>();
    for (double[] spectrum : lesson.known().spectra()) {
      endmembers.add(Endmember.of(spectrum));
    }
    return new Learnt(endmembers, lesson.noise(), "All the spectra were given.", List.of());
  }

  private void refuseImpossible(Learning learning, Given given, Cube source) {
    Model model = learning.model();
    int rank = Math.max(learning.rank(), given.count());
    int bands = source.bands().count();
    if (learning.rank() > 0 && learning.rank() < given.count()) {
      throw new UnmixException(
          "There are "
              + given.count()
              + " known spectra but 'rank' is "
              + learning.rank()
              + ": it counts the known ones too, so raise it.");
    }
    if (model != null && given.count() > 0 && !model.takesKnownSpectra()) {
      throw new UnmixException(
          "This method cannot take known spectra: choose auto, minvol or nmf, or leave out 'spectra'.");
    }
    int perPixel = options.mapping().maxComponents();
    boolean sparse = rank == given.count() && perPixel > 0 && perPixel <= bands;
    if (rank > bands && !sparse && (model == null || !model.allowsRankAboveBands())) {
      throw new UnmixException(
          rank
              + " components cannot be told apart in "
              + bands
              + " usable bands: use at most "
              + bands
              + (rank == given.count()
                  ? ", or limit those in one pixel with 'max-components'."
                  : ", or choose the method minvol or onmf, which allow more."));
    }
  }
}

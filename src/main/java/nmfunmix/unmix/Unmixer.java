package nmfunmix.unmix;

import ij.ImagePlus;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.List;
import java.util.function.Supplier;
import net.imglib2.RandomAccessibleInterval;
import nmfunmix.Lazy;
import nmfunmix.Limits;
import nmfunmix.Progress;
import nmfunmix.UnmixException;
import nmfunmix.cube.BandUnit;
import nmfunmix.cube.Bands;
import nmfunmix.cube.Cube;
import nmfunmix.cube.Cubes;
import nmfunmix.cube.Layout;
import nmfunmix.cube.Spectra;
import nmfunmix.factor.KnownSpectra;
import nmfunmix.factor.Trait;
import nmfunmix.io.image.ImageStacks;
import nmfunmix.linalg.Vectors;
import nmfunmix.linalg.Workers;
import nmfunmix.unmix.endmember.Assessment;
import nmfunmix.unmix.endmember.EndmemberEstimate;
import nmfunmix.unmix.endmember.KnownSpectraMatch;
import nmfunmix.unmix.endmember.UnmixingProblem;
import nmfunmix.unmix.endmember.Verdict;
import nmfunmix.unmix.method.Method;
import nmfunmix.unmix.noise.NoiseModel;
import nmfunmix.unmix.prepare.Preparation;
import nmfunmix.unmix.prepare.PreparedImage;
import nmfunmix.unmix.rank.RankEstimate;
import nmfunmix.unmix.rank.RankEstimator;
import nmfunmix.unmix.sample.PixelSample;
import nmfunmix.unmix.sample.SamplingPlan;

/**
 * Unmixes images: learns the endmembers from one bounded sample, then applies them to every pixel.
 * An image is a {@link Cube}, an ImagePlus or an ImgLib2 image, and is never changed. Bad input
 * throws an {@link UnmixException} with one plain sentence.
 *
 * <pre>{@code
 * try (Result result = new Unmixer(Options.DEFAULT.withRank(4)).run(imagePlus)) {
 *   Spectra endmembers = result.endmembers();
 *   ImagePlus maps = result.abundanceImagePlus();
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
    PreparedImage image = prepare(cube);
    return map(learn(image, options), image);
  }

  public Result run(ImagePlus image) {
    return run(cube(image));
  }

  public Result run(RandomAccessibleInterval<?> image) {
    return run(cube(image));
  }

  /** The same for an image with its bands in this dimension, counted from 0. */
  public Result run(RandomAccessibleInterval<?> image, int bandDimension) {
    return run(Cubes.of(image, bandDimension));
  }

  /** Learns the endmembers alone, to {@link #apply(Cube, Solution)} to this or other images. */
  public Solution learn(Cube cube) {
    return learn(prepare(cube), options);
  }

  public Solution learn(ImagePlus image) {
    return learn(cube(image));
  }

  public Solution learn(RandomAccessibleInterval<?> image) {
    return learn(cube(image));
  }

  /** Unmixes with known spectra, under the noise that is estimated from this image. */
  public Result apply(Cube cube, Spectra spectra) {
    PreparedImage image = prepare(cube);
    Options known =
        options.with(
            Learning.DEFAULT
                .withKnown(spectra, true)
                .withRank(Math.min(Limits.RANK, spectra.count())));
    return map(learn(image, known.withLayout(Layout.PIXELS)), image);
  }

  public Result apply(ImagePlus image, Spectra spectra) {
    return apply(cube(image), spectra);
  }

  public Result apply(RandomAccessibleInterval<?> image, Spectra spectra) {
    return apply(cube(image), spectra);
  }

  /**
   * Unmixes with an earlier solution's spectra, noise model and abundance step, which reproduces
   * its maps. If the image has other bands (as many without positions count as the same), only the
   * spectra are taken; if the options describe the detector, they replace its noise model.
   */
  public Result apply(Cube cube, Solution solution) {
    Cube arranged = options.bands().arranged(cube, workers);
    Bands bands = arranged.bands();
    boolean numberedAlike =
        bands.unit() == BandUnit.BAND && bands.count() == solution.bands().count();
    if (!numberedAlike && !solution.bands().sameAs(bands)) {
      return apply(cube, solution.endmembers());
    }
    solution.method().check(options.mapping().constraints());
    Preparation preparation = options.preparation();
    PreparedImage image =
        PreparedImage.of(
            arranged, preparation, solution.bands().bad(), solution.noise().saturation(), workers);
    Supplier<PixelSample> sample =
        Lazy.of(() -> PixelSample.of(image, SamplingPlan.DEFAULT, workers));
    Solution adapted = solution.forOtherImages();
    if (preparation.describesDetector()) {
      NoiseModel noise = sample.get().noise();
      boolean none =
          !preparation.asksForOffset()
              && Arrays.stream(solution.noise().offset()).allMatch(o -> o == 0);
      adapted = adapted.withNoise(image.detector(none ? noise.withoutOffset() : noise));
    }
    return map(
        needsBrightness(adapted)
            ? Brightness.fitted(adapted, image, sample.get(), new double[0], workers)
            : adapted,
        image);
  }

  public Result apply(ImagePlus image, Solution solution) {
    return apply(cube(image), solution);
  }

  public Result apply(RandomAccessibleInterval<?> image, Solution solution) {
    return apply(cube(image), solution);
  }

  /** How many components the image holds, and the evidence. */
  public RankEstimate estimateRank(Cube cube) {
    return RankEstimator.estimate(
        PixelSample.of(prepare(cube), SamplingPlan.DEFAULT, workers), workers);
  }

  public RankEstimate estimateRank(ImagePlus image) {
    return estimateRank(cube(image));
  }

  public RankEstimate estimateRank(RandomAccessibleInterval<?> image) {
    return estimateRank(cube(image));
  }

  private Cube cube(ImagePlus image) {
    return ImageStacks.cube(image, options.bands().axis(), workers);
  }

  private Cube cube(RandomAccessibleInterval<?> image) {
    return Cubes.of(image, options.bands().axis());
  }

  private PreparedImage prepare(Cube cube) {
    return PreparedImage.of(
        options.bands().arranged(cube, workers), options.preparation(), workers);
  }

  private Result map(Solution solution, PreparedImage image) {
    return new AbundanceMaps(solution, image, options.mapping(), workers).solve();
  }

  private Solution learn(PreparedImage image, Options asked) {
    Method method = asked.method();
    Learning learning = asked.learning().withMethod(method);
    List<String> warnings = new ArrayList<>();
    Spectra given =
        learning
            .known()
            .map(known -> SpectraCheck.onBands(known, image, warnings))
            .orElse(new Spectra(image.bands(), List.of(), new double[0][]));
    int bands = image.subset().used().length;
    refuseImpossible(learning, given.count(), bands);
    PixelSample sample = PixelSample.of(image, method.plan(learning.rank(), bands), workers);
    Supplier<RankEstimate> estimate = Lazy.of(() -> RankEstimator.estimate(sample, workers));
    boolean subtracts = method.subtractsOffset() || options.preparation().asksForOffset();
    NoiseModel noise = subtracts ? sample.noise() : sample.noise().withoutOffset();
    KnownSpectra known =
        new KnownSpectra(
            image.subset().pick(Vectors.map(given.values(), Vectors::toUnitSum)),
            learning.holdKnown());
    int rank = learning.rank().orElseGet(() -> withKnown(estimate.get().rank(), known, sample));
    EndmemberEstimate found =
        known.held() == rank
            ? new EndmemberEstimate(
                known.spectra(),
                Collections.nCopies(rank, Assessment.of(Verdict.GIVEN)),
                noise,
                "All the spectra were given.")
            : method.extract(
                new UnmixingProblem(
                    sample, noise, rank, () -> estimate.get().rank(), known, workers));
    Solution solution =
        new Assembly(found, given, learning, image)
            .solution(learning.rank().isPresent() ? "" : estimate.get().reason(), warnings);
    double[] sizes = known.held() == rank ? SpectraCheck.sizes(given) : new double[0];
    return needsBrightness(solution)
        ? Brightness.fitted(solution, image, sample, sizes, workers)
        : solution;
  }

  /**
   * A known spectrum that the image does not show adds a component, and never takes the place of
   * one.
   */
  private static int withKnown(int shown, KnownSpectra known, PixelSample sample) {
    int rank = shown + KnownSpectraMatch.outside(known.spectra(), sample, shown).size();
    return Math.max(
        known.count(), Math.min(rank, Math.min(Limits.RANK, sample.cube().bands().count())));
  }

  private boolean needsBrightness(Solution solution) {
    return Arrays.stream(solution.units(options.mapping().scale())).anyMatch(unit -> unit == 0);
  }

  private void refuseImpossible(Learning learning, int given, int bands) {
    Method method = learning.method();
    method.check(options.mapping().constraints());
    int rank = learning.rank().orElse(given);
    if (rank < given) {
      throw new UnmixException(
          "There are "
              + given
              + " known spectra but 'rank' is "
              + rank
              + ": it counts the known ones too, so raise it.");
    }
    if (given > 0 && !method.has(Trait.KNOWN_SPECTRA)) {
      throw new UnmixException(
          "This method cannot take known spectra: choose auto, minvol or nmf, or leave out 'spectra'.");
    }
    int perPixel = options.mapping().maxComponents();
    boolean sparse = rank == given && perPixel > 0 && perPixel <= bands;
    if (rank > bands && !sparse && !method.has(Trait.RANK_ABOVE_BANDS)) {
      throw new UnmixException(
          rank
              + " components cannot be told apart in "
              + bands
              + " usable bands: use at most "
              + bands
              + (rank == given
                  ? ", or limit those in one pixel with 'max-components'."
                  : ", or choose the method minvol or onmf, which allow more."));
    }
  }
}

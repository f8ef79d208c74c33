package nmfunmix.unmix.sample;

import java.util.List;
import java.util.function.Supplier;
import nmfunmix.Lazy;
import nmfunmix.UnmixException;
import nmfunmix.cube.Cube;
import nmfunmix.cube.Pixels;
import nmfunmix.linalg.Workers;
import nmfunmix.unmix.noise.NoiseEstimator;
import nmfunmix.unmix.noise.NoiseModel;
import nmfunmix.unmix.noise.NoiseOptions;
import nmfunmix.unmix.prepare.PreparedImage;

/**
 * What is learnt from in place of an image. It is drawn once, in two steps: an even spread of
 * pixels gives the noise and the main directions, and one {@link LeverageScan} of the whole image
 * then picks the pixels that say most about those directions, and the outliers. Its size does not
 * depend on the image's. Each part is made when it is first asked for, so it is for one thread.
 */
public final class PixelSample {
  /** Larger bins mix the structures of most specimens more than they cut the noise. Empirical. */
  private static final int[] BIN_SIDES = {1, 3, 5, 7};

  /** The sites that are binned: as many as this many values allow, within limits. Empirical. */
  private static final int SITE_VALUES = 1_200_000;

  private static final int MIN_SITES = 600;
  private static final int MAX_SITES = 6000;

  /**
   * With this many directions above the noise in single pixels, and no cliff, variation outweighs
   * noise and binning gains nothing. Empirical.
   */
  private static final int MIN_VARYING_DIRECTIONS = 10;

  /** The image must hold this many bins of a size for their eigenvalues to be tested. Empirical. */
  private static final int MIN_INDEPENDENT_BINS = 100;

  private final Cube source;
  private final SamplingPlan plan;
  private final Workers workers;
  private final Pixels even;
  private final Supplier<NoiseModel> noise;
  private final Supplier<Cube> completed = Lazy.of(this::complete);
  private final Supplier<Pixels> evenComplete = Lazy.of(this::completeEven);
  private final Supplier<Eigenspectrum> pilot = Lazy.of(this::decomposePilot);
  private final Supplier<ImportanceSample> important = Lazy.of(this::scan);
  private final Supplier<List<Bins>> bins = Lazy.of(this::bin);
  private final Supplier<Eigenspectrum> eigenspectrum = Lazy.of(this::decompose);

  /**
   * Samples a cube in the image's units, in which unusable samples are NaN.
   *
   * @param noise what is known of the detector, for the cube's bands
   */
  public PixelSample(Cube source, NoiseOptions noise, SamplingPlan plan, Workers workers) {
    this.source = source;
    this.plan = plan;
    this.workers = workers;
    int bands = source.bands().count();
    even =
        Pixels.spread(
            source, Math.max(plan.even(), NoiseEstimator.pixelsFor(bands)), bands - 1, workers);
    this.noise = Lazy.of(() -> NoiseEstimator.estimate(source, even, noise, workers));
  }

  /** The sample of a prepared image's masked pixels and used bands. */
  public static PixelSample of(PreparedImage image, SamplingPlan plan, Workers workers) {
    return new PixelSample(image.masked(), image.noiseOptions(workers), plan, workers);
  }

  /** The cube, with any gaps that are scattered through most of its pixels filled in. */
  public Cube cube() {
    return completed.get();
  }

  public NoiseModel noise() {
    return noise.get();
  }

  /** Evenly spread pixels, gaps and all. */
  public Pixels evenWithGaps() {
    return even;
  }

  /** Evenly spread pixels without a gap; there may be none. */
  public Pixels even() {
    return evenComplete.get();
  }

  /** Pixels without a gap, drawn by their leverage, and the outliers. */
  public ImportanceSample important() {
    return important.get();
  }

  /**
   * The lit bins around the most important pixels, by ascending side, as far as neighbours are
   * alike.
   */
  public List<Bins> bins() {
    if (bins.get().isEmpty()) {
      throw new UnmixException(
          "No usable pixel is brighter than the background: check the offset and the mask.");
    }
    return bins.get();
  }

  /** Whether there are any {@link #bins}. */
  public boolean hasLitPixels() {
    return even().count() > 0 && !bins.get().isEmpty();
  }

  /** That of the bins whose size shows the most directions above the noise. */
  public Eigenspectrum eigenspectrum() {
    return eigenspectrum.get();
  }

  /** Whether this many directions stand well clear of the noise and of any variation. */
  public boolean holds(int directions) {
    return eigenspectrum().gapAfter(directions) > Eigenspectrum.MIN_CLEAR_GAP
        || (eigenspectrum().endsInCliff() && eigenspectrum().count() >= directions);
  }

  private Cube complete() {
    return GapFilledCube.ifNeeded(source, even, workers);
  }

  private Pixels completeEven() {
    Pixels filled =
        cube().equals(source)
            ? even
            : new Pixels(
                even.numbers(), Pixels.at(cube(), even.numbers(), workers).values(), even.share());
    return filled.missingAtMost(0);
  }

  private Pixels pilotPixels() {
    Pixels pixels = even().thinned(NoiseEstimator.pixelsFor(source.bands().count()));
    if (pixels.count() == 0) {
      throw new UnmixException(
          "No pixel has a usable value in every band: leave out the faulty bands, or choose the method weighted, which takes pixels with gaps.");
    }
    return pixels;
  }

  private Eigenspectrum decomposePilot() {
    return Eigenspectrum.of(Bins.unbinned(pilotPixels(), noise()), source.grid(), noise(), workers);
  }

  private int sites() {
    return Math.max(MIN_SITES, Math.min(MAX_SITES, SITE_VALUES / source.bands().count()));
  }

  private ImportanceSample scan() {
    return new LeverageScan(pilot.get(), noise())
        .draw(cube(), pilotPixels(), Math.max(sites(), plan.important()), plan.seed(), workers);
  }

  private List<Bins> bin() {
    int[] sides = plan.binSide().isPresent() ? new int[] {plan.binSide().getAsInt()} : BIN_SIDES;
    List<Bins> all =
        new SpatialBinning(cube(), noise(), sides).around(important().first(sites()), workers);
    return Bins.lit(all.subList(0, SpatialCoherence.levels(all, pilot.get(), workers)), noise());
  }

  private Eigenspectrum decompose() {
    long pixels = source.grid().pixels();
    boolean varies = pilot.get().count() >= MIN_VARYING_DIRECTIONS && !pilot.get().endsInCliff();
    Bins chosen = bins().get(0);
    for (Bins level : bins()) {
      chosen =
          !varies && (long) level.side() * level.side() * MIN_INDEPENDENT_BINS <= pixels
              ? level
              : chosen;
    }
    return Eigenspectrum.of(chosen, source.grid(), noise(), workers);
  }
}

package nmfunmix.unmix.method;

import java.util.OptionalInt;
import nmfunmix.UnmixException;
import nmfunmix.cube.Pixels;
import nmfunmix.factor.KnownSpectra;
import nmfunmix.factor.Problem;
import nmfunmix.linalg.Kernels;
import nmfunmix.linalg.Tiles;
import nmfunmix.linalg.Vectors;
import nmfunmix.unmix.endmember.UnmixingProblem;
import nmfunmix.unmix.sample.Bins;
import nmfunmix.unmix.sample.ImportanceSample;
import nmfunmix.unmix.sample.PixelSample;
import nmfunmix.unmix.sample.SamplingPlan;
import nmfunmix.unmix.sample.Whitening;

/**
 * The matrix that a textbook model fits in place of the whole image.
 *
 * @param pixels the pixel of each column
 * @param scales what each band was divided by
 * @param description what the columns are, in words
 * @param standsForImage whether they are a part of the pixels, whose squared error estimates that
 *     of all
 */
record TrainingMatrix(
    Tiles x, long[] pixels, double[] scales, String description, boolean standsForImage) {
  /** With its copies, a matrix of this many values stays under 100 MB. Derived. */
  private static final int MAX_VALUES = 5_000_000;

  private static final int MIN_PIXELS = 1000;

  /** A model that takes gaps still needs this share of a pixel's samples. Empirical. */
  private static final double MIN_PRESENT_SHARE = 0.1;

  /** The plan for a matrix of about this many columns. */
  static SamplingPlan plan(int wanted, int bands, boolean weighted, MethodSettings settings) {
    int size = settings.usesBins() ? 0 : Math.max(MIN_PIXELS, Math.min(wanted, MAX_VALUES / bands));
    OptionalInt side =
        settings.usesBins() ? OptionalInt.of(settings.pool().orElse(1)) : OptionalInt.empty();
    return new SamplingPlan(weighted ? 0 : size, weighted ? size : 0, side, settings.seed());
  }

  /**
   * The columns from the problem's sample.
   *
   * @param weighted whether a column may be scaled to change its weight
   * @param gaps whether the columns may hold NaN
   */
  static TrainingMatrix of(
      UnmixingProblem problem, MethodSettings settings, boolean weighted, boolean gaps) {
    TrainingMatrix matrix =
        settings.usesBins()
            ? binned(problem, settings.whiten(), weighted)
            : weighted ? weighted(problem) : even(problem, gaps);
    if (matrix.x.columns() < problem.rank()) {
      throw new UnmixException(
          "Only "
              + matrix.x.columns()
              + " pixels have a usable value in every band, too few for "
              + problem.rank()
              + " components: lower 'rank', leave out the faulty bands, or choose the method weighted, which takes pixels with gaps.");
    }
    return matrix;
  }

  /** Each pixel is scaled by 1 / √chance, which makes the squared error an unbiased estimate. */
  private static TrainingMatrix weighted(UnmixingProblem problem) {
    ImportanceSample drawn = problem.sample().important();
    Pixels pixels = Pixels.at(problem.sample().cube(), drawn.pixels(), problem.workers());
    Tiles x = pixels.less(problem.noise().offset());
    if (drawn.threshold() == 0) {
      return plain(x, pixels.numbers(), "all " + x.columns() + " usable pixels");
    }
    x.scaleColumns(
        Vectors.floats(Vectors.of(x.columns(), i -> Math.sqrt(pixels.share() / drawn.chance(i)))));
    return new TrainingMatrix(
        x,
        pixels.numbers(),
        Vectors.filled(x.rows(), 1),
        x.columns() + " pixels, weighted to stand for all",
        true);
  }

  private static TrainingMatrix even(UnmixingProblem problem, boolean gaps) {
    PixelSample sample = problem.sample();
    int bands = sample.evenWithGaps().values().rows();
    Pixels pixels =
        gaps
            ? sample.evenWithGaps().missingAtMost((int) ((1 - MIN_PRESENT_SHARE) * bands))
            : sample.even();
    boolean all = pixels.share() == 1;
    if (!all && sample.even().count() > 0) {
      pixels =
          pixels.and(Pixels.at(sample.cube(), sample.important().outliers(), problem.workers()));
    }
    return plain(
        pixels.less(problem.noise().offset()),
        pixels.numbers(),
        all
            ? "all " + pixels.count() + " usable pixels"
            : pixels.count() + " pixels: an even spread, and the most unusual");
  }

  private static TrainingMatrix binned(UnmixingProblem problem, boolean whiten, boolean weighted) {
    Bins lit = problem.sample().bins().get(0);
    Tiles x = lit.means().copy();
    double[] kept = problem.noise().offset().clone();
    Vectors.add(kept, -1, problem.sample().noise().offset());
    for (int t = 0; t < x.count(); t++) {
      Kernels.subtractFromRows(kept, x.width(t), x.tile(t));
    }
    String description =
        lit.size()
            + (lit.side() == 1
                ? " pixels"
                : " boxes of " + lit.side() + " × " + lit.side() + " pixels");
    if (!whiten) {
      return plain(x, lit.pixels(), description);
    }
    Whitening whitening = problem.sample().eigenspectrum().whitening();
    x.scaleRows(Vectors.quotient(Vectors.filled(x.rows(), 1), whitening.scales()));
    if (weighted) {
      x.scaleColumns(whitening.columns(lit).weights());
    }
    return new TrainingMatrix(
        x, lit.pixels(), whitening.scales(), description + ", weighed by their noise", false);
  }

  private static TrainingMatrix plain(Tiles x, long[] pixels, String description) {
    return new TrainingMatrix(x, pixels, Vectors.filled(x.rows(), 1), description, false);
  }

  /** The problem on this matrix. */
  Problem problem(UnmixingProblem asked, MethodSettings settings) {
    KnownSpectra known =
        new KnownSpectra(
            Vectors.map(asked.known().spectra(), spectrum -> Vectors.quotient(spectrum, scales)),
            asked.known().fixed());
    return new Problem(
        x, asked.rank(), known, settings.seed(), settings.stopping(), asked.workers());
  }

  /** A column of W in the image's units. */
  double[] toImage(double[] column) {
    return Vectors.product(column, scales);
  }

  String explanation() {
    return "The spectra were learnt from " + description + ".";
  }
}

package nmfunmix.unmix;

import java.util.Arrays;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import nmfunmix.cube.Cube;
import nmfunmix.factor.Model;
import nmfunmix.factor.nmf.Nmf;
import nmfunmix.linalg.Tiles;
import nmfunmix.unmix.layout.Slices;
import nmfunmix.unmix.learn.Lesson;
import nmfunmix.unmix.learn.Sample;
import nmfunmix.unmix.learn.Sample.Pixel;
import nmfunmix.unmix.learn.Survey;
import nmfunmix.unmix.pool.Box;
import nmfunmix.unmix.pool.Summary;
import nmfunmix.unmix.pool.Whitening;

/**
 * The matrix that a named model fits in place of the whole image.
 *
 * @param pixels the pixel of each column
 * @param scales what each band was divided by
 * @param description what the columns are, in words
 * @param tooFew whether they are a sample that is small for the rank
 */
record Training(Tiles x, long[] pixels, double[] scales, String description, boolean tooFew) {
  /** Fitting n pixels of many raises the error by about rank / 2n: 0.01% at this many per rank. */
  private static final int PIXELS_PER_COMPONENT = 3000;

  private static final int FEWEST_PIXELS = 12_000;

  /** Plain NMF needs no more than this, since it can be polished on all the pixels. */
  private static final int MOST_FOR_NMF = 16_000;

  /** With its copies, a sample of this many values stays under 100 MB. */
  private static final int MOST_VALUES = 5_000_000;

  /** A model that fills gaps still needs most of a pixel. */
  private static final double MOST_MISSING = 0.9;

  static Training of(Lesson lesson, Model model, boolean whiten) {
    return whiten || lesson.pool() > 1 ? pooled(lesson, model, whiten) : plain(lesson, model);
  }

  private static Training plain(Lesson lesson, Model model) {
    int bands = lesson.cube().bands().count();
    int size =
        Math.min(
            Math.max(FEWEST_PIXELS, PIXELS_PER_COMPONENT * lesson.rank()), MOST_VALUES / bands);
    int most =
        model instanceof Slices ? Slices.MOST_PIXELS : model instanceof Nmf ? MOST_FOR_NMF : size;
    size = Math.max(Math.min(size, most), 1000);
    Cube cube = lesson.cube();
    double[] offset = lesson.noise().offset();
    Optional<Survey> survey =
        cube.grid().pixels() > 2L * size
            ? Survey.of(cube, offset, lesson.rank(), lesson.workers())
            : Optional.empty();
    if (survey.isPresent() && model.conic() && !model.takesMissing()) {
      Sample weighted = survey.get().weighted(size);
      boolean tooFew = size < PIXELS_PER_COMPONENT / 2 * lesson.rank();
      return of(weighted, weighted.pixels().size() + " pixels, weighted to stand for all", tooFew);
    }
    int gaps = model.takesMissing() ? (int) (MOST_MISSING * bands) : 0;
    Sample even = Sample.of(cube, offset, size, gaps, lesson.workers());
    if (survey.isEmpty() || even.share() == 1) {
      return of(even, "all " + even.pixels().size() + " usable pixels", false);
    }
    Map<Long, Pixel> joined = new LinkedHashMap<>();
    even.pixels().forEach(pixel -> joined.put(pixel.number(), pixel));
    survey.get().outliers().forEach(pixel -> joined.put(pixel.number(), pixel));
    return of(
        new Sample(List.copyOf(joined.values()), bands, even.share()),
        joined.size() + " pixels: an even spread, and the most unusual",
        false);
  }

  /** The boxes that auto would learn from, at the side that was asked for. */
  private static Training pooled(Lesson lesson, Model model, boolean whiten) {
    int side = Math.max(1, lesson.pool());
    List<List<Box>> levels = Summary.of(lesson.withPool(side)).levels();
    List<Box> boxes = levels.get(levels.size() - 1);
    List<Pixel> pixels = boxes.stream().map(box -> new Pixel(box.pixel(), box.mean())).toList();
    Training pooled =
        of(
            new Sample(pixels, lesson.cube().bands().count(), 1),
            boxes.size() + (side == 1 ? " pixels" : " boxes of " + side + " × " + side + " pixels"),
            false);
    if (!whiten) {
      return pooled;
    }
    Whitening whitening = new Whitening(boxes, lesson.noise());
    Tiles x = model.conic() ? whitening.columns(boxes) : pooled.x;
    if (!model.conic()) {
      x.scaleRows(Arrays.stream(whitening.scales()).map(scale -> 1 / scale).toArray());
    }
    return new Training(
        x,
        pooled.pixels,
        whitening.scales(),
        pooled.description + ", weighed by their noise",
        false);
  }

  private static Training of(Sample sample, String description, boolean tooFew) {
    double[] ones = new double[sample.bands()];
    Arrays.fill(ones, 1);
    long[] pixels = sample.pixels().stream().mapToLong(Pixel::number).toArray();
    return new Training(sample.matrix(), pixels, ones, description, tooFew);
  }

  /** A spectrum in the image's units, as the matrix would hold it. */
  double[] toMatrix(double[] spectrum) {
    double[] scaled = new double[scales.length];
    Arrays.setAll(scaled, band -> spectrum[band] / scales[band]);
    return scaled;
  }

  double[] toImage(double[] column) {
    double[] spectrum = new double[scales.length];
    Arrays.setAll(spectrum, band -> column[band] * scales[band]);
    return spectrum;
  }
}

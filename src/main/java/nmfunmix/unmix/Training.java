package nmfunmix.unmix;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Set;
import java.util.stream.Collectors;
import nmfunmix.factor.Model;
import nmfunmix.linalg.Kernels;
import nmfunmix.linalg.Tiles;
import nmfunmix.unmix.learn.Lesson;
import nmfunmix.unmix.learn.Outliers;
import nmfunmix.unmix.learn.Sample;
import nmfunmix.unmix.learn.Sample.Pixel;
import nmfunmix.unmix.pool.Box;
import nmfunmix.unmix.pool.Summary;
import nmfunmix.unmix.pool.Whitening;

/**
 * The matrix that a named model fits in place of the whole image.
 *
 * @param pixels the pixel of each column
 * @param scales what each band was divided by
 * @param description what the columns are, in words
 */
record Training(Tiles x, long[] pixels, double[] scales, String description) {
  /** Fitting n pixels of many raises the error by about rank / 2n: 0.01% at this many per rank. */
  private static final int PIXELS_PER_COMPONENT = 3000;

  private static final int FEWEST_PIXELS = 12_000;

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
    double[] offset = lesson.noise().offset();
    int gaps = model.takesMissing() ? (int) (MOST_MISSING * bands) : 0;
    Sample sample = Sample.of(lesson.cube(), offset, Math.max(size, 1000), gaps, lesson.workers());
    String description = "all " + sample.pixels().size() + " usable pixels";
    if (sample.share() < 1) {
      sample = withOutliers(sample, lesson, model.conic());
      description = sample.pixels().size() + " pixels, spread evenly but for the most unusual";
    }
    return of(sample, description);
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
            boxes.size()
                + (side == 1 ? " pixels" : " boxes of " + side + " × " + side + " pixels"));
    if (!whiten) {
      return pooled;
    }
    Whitening whitening = new Whitening(boxes, lesson.noise());
    Tiles x = model.conic() ? whitening.columns(boxes) : pooled.x;
    if (!model.conic()) {
      x.scaleRows(Arrays.stream(whitening.scales()).map(scale -> 1 / scale).toArray());
    }
    return new Training(
        x, pooled.pixels, whitening.scales(), pooled.description + ", weighed by their noise");
  }

  private static Training of(Sample sample, String description) {
    double[] ones = new double[sample.bands()];
    Arrays.fill(ones, 1);
    long[] pixels = sample.pixels().stream().mapToLong(Pixel::number).toArray();
    return new Training(sample.matrix(), pixels, ones, description);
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

  /**
   * An outlier stands for itself, and any other pixel for 1 / share of them. Where the model allows
   * it, outliers are dimmed by that ratio, which keeps the sample's loss true to the image's.
   */
  private static Sample withOutliers(Sample even, Lesson lesson, boolean dim) {
    List<Pixel> outliers =
        Outliers.find(lesson.cube(), lesson.noise().offset(), lesson.rank(), lesson.workers());
    Set<Long> taken = outliers.stream().map(Pixel::number).collect(Collectors.toSet());
    List<Pixel> pixels = new ArrayList<>(even.pixels());
    pixels.removeIf(pixel -> taken.contains(pixel.number()));
    for (Pixel outlier : outliers) {
      if (dim) {
        Kernels.scale(
            (float) Math.sqrt(even.share()), outlier.values(), even.bands(), outlier.values());
      }
      pixels.add(outlier);
    }
    return new Sample(pixels, even.bands(), even.share());
  }
}

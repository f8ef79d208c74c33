package nmfunmix.unmix;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.Comparator;
import java.util.List;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import nmfunmix.cube.Cube;
import nmfunmix.factor.Factors;
import nmfunmix.factor.Known;
import nmfunmix.factor.Problem;
import nmfunmix.factor.Stopping;
import nmfunmix.factor.nmf.Nmf;
import nmfunmix.linalg.Nnls;
import nmfunmix.linalg.Products;
import nmfunmix.linalg.Tiles;
import nmfunmix.linalg.Workers;
import nmfunmix.unmix.learn.Lesson;
import nmfunmix.unmix.learn.Sample;
import nmfunmix.unmix.pool.Box;
import nmfunmix.unmix.pool.Signal;
import nmfunmix.unmix.pool.Summary;
import org.ejml.data.DMatrixRMaj;

/** Finds the components of a named method that the image does not need. */
final class Redundancy {
  private static final int PIXELS = 1024;

  /**
   * Nonnegative parts can be needed though they add no dimension. They are if plain NMF with fewer
   * leaves this share of the image unfitted, beyond the noise.
   */
  private static final double NEEDED = 0.05;

  /** The noise of dark pixels has a long tail, so a glance needs this margin over its floor. */
  private static final double CLEAR = 2;

  private Redundancy() {}

  /**
   * The indices of as many spectra as the rank is above the image's own, least useful first. A
   * glance at a few pixels settles most images, and spares them the pooled summary.
   */
  static List<Integer> among(double[][] spectra, Lesson lesson) {
    Cube cube = lesson.cube();
    Workers workers = lesson.workers();
    int dimensions = Math.min(spectra.length, cube.bands().count());
    Sample sample = Sample.of(cube, lesson.noise().offset(), PIXELS, workers);
    List<Box> boxes =
        sample.pixels().stream()
            .map(pixel -> new Box(pixel.number(), 1, 1, pixel.values()))
            .filter(box -> box.total() > 0)
            .toList();
    if (boxes.isEmpty() || standsClear(Signal.of(boxes, lesson.noise(), dimensions, workers))) {
      return List.of();
    }
    int enough =
        Math.max(lesson.known().held(), Summary.of(lesson.withPool(0)).signal().plausible());
    Tiles x = sample.matrix();
    if (enough >= dimensions
        || !fitsWith(enough, x, error(x, spectra, List.of(), workers), workers)) {
      return List.of();
    }
    List<Integer> redundant = new ArrayList<>();
    while (redundant.size() < spectra.length - enough) {
      double[] errors = new double[spectra.length];
      Arrays.setAll(
          errors,
          k ->
              error(x, spectra, Stream.concat(redundant.stream(), Stream.of(k)).toList(), workers));
      redundant.add(
          IntStream.range(lesson.known().held(), spectra.length)
              .boxed()
              .filter(k -> !redundant.contains(k))
              .min(Comparator.comparingDouble(k -> errors[k]))
              .orElseThrow());
    }
    return redundant;
  }

  private static boolean fitsWith(int rank, Tiles x, double error, Workers workers) {
    Factors fewer = Nmf.DEFAULT.fit(new Problem(x, rank, Known.NONE, 0, Stopping.DEFAULT, workers));
    return Products.squaredError(x, fewer.w(), fewer.h(), workers)
        <= 2 * error + NEEDED * NEEDED * Products.squaredNorm(x, workers);
  }

  private static boolean standsClear(Signal signal) {
    return signal.strengths()[signal.strengths().length - 1] > CLEAR * signal.floor();
  }

  private static double error(Tiles x, double[][] spectra, List<Integer> without, Workers workers) {
    double[][] rest =
        IntStream.range(0, spectra.length)
            .filter(k -> !without.contains(k))
            .mapToObj(k -> spectra[k])
            .toArray(double[][]::new);
    DMatrixRMaj w = new Known(rest, true).matrix(x.rows());
    return Products.squaredError(x, w, Nnls.solve(x, w, workers), workers);
  }
}

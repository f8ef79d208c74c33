package nmfunmix.unmix;

import java.util.ArrayList;
import java.util.List;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import nmfunmix.cube.Cube;
import nmfunmix.factor.Known;
import nmfunmix.linalg.Nnls;
import nmfunmix.linalg.Products;
import nmfunmix.linalg.Tiles;
import nmfunmix.linalg.Workers;
import nmfunmix.unmix.learn.Lesson;
import nmfunmix.unmix.learn.Sample;
import nmfunmix.unmix.pool.Box;
import nmfunmix.unmix.pool.Signal;
import nmfunmix.unmix.rank.RankEstimator;
import org.ejml.data.DMatrixRMaj;

/** Finds the components of a named method that the image does not need. */
final class Redundancy {
  private static final int PIXELS = 1024;

  /**
   * Parts can be needed though they add no dimension: those without which this much is unfitted.
   */
  private static final double NEEDED = 0.05;

  private Redundancy() {}

  /**
   * The indices of as many spectra as the rank is above the image's own, least useful first. A
   * glance at a few pixels settles most images, and spares them the full estimate of the rank.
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
    if (boxes.isEmpty()
        || Signal.of(boxes, lesson.noise(), dimensions, workers).supported() == dimensions) {
      return List.of();
    }
    int surplus = dimensions - RankEstimator.estimate(cube, lesson.noise(), workers).rank();
    Tiles x = sample.matrix();
    List<Integer> redundant = new ArrayList<>();
    double allowed =
        error(x, spectra, redundant, workers) + NEEDED * NEEDED * Products.squaredNorm(x, workers);
    while (redundant.size() < surplus) {
      int weakest = -1;
      double least = allowed;
      for (int k = lesson.known().held(); k < spectra.length; k++) {
        if (!redundant.contains(k)) {
          double error =
              error(x, spectra, Stream.concat(redundant.stream(), Stream.of(k)).toList(), workers);
          weakest = error < least ? k : weakest;
          least = Math.min(least, error);
        }
      }
      if (weakest < 0) {
        break;
      }
      redundant.add(weakest);
    }
    return redundant;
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

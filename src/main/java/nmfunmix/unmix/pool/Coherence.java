package nmfunmix.unmix.pool;

import java.util.List;
import nmfunmix.factor.likelihood.Dense;
import nmfunmix.factor.likelihood.Point;
import nmfunmix.factor.likelihood.Space;
import nmfunmix.linalg.Matrices;

/**
 * Whether neighbours hold similar mixtures: the correlation between the spectral direction of a box
 * and that of the ring around it. The two share no pixel, so noise alone gives 0.
 */
final class Coherence {
  /** Below this, a larger box would average the mixtures away as fast as the noise. */
  private static final double LEAST = 0.1;

  private Coherence() {}

  /** Whether it helps to grow the boxes of side {@code inner} to side {@code outer}. */
  static boolean holds(List<Box> boxes, int inner, int outer, Space space) {
    int rank = space.rank();
    double[][] means = new double[2][rank];
    double[] products = new double[3];
    double weights = 0;
    double squaredWeights = 0;
    for (int i = 1; i < boxes.size(); i++) {
      Box core = boxes.get(i - 1);
      Box whole = boxes.get(i);
      if (core.side() != inner || whole.side() != outer || core.pixel() != whole.pixel()) {
        continue;
      }
      Point centre = core.point(space);
      Point all = whole.point(space);
      double inside = centre.brightness() * core.count();
      double around = all.brightness() * whole.count() - inside;
      if (inside > 0 && around > 0.25 * inside) {
        double[] ring = Dense.scaled(all.direction(), (around + inside) / around);
        Dense.add(ring, -inside / around, centre.direction());
        double weight = Math.sqrt(inside * around / (inside + around));
        weights += weight;
        squaredWeights += weight * weight;
        Dense.add(means[0], weight, centre.direction());
        Dense.add(means[1], weight, ring);
        products[0] += weight * Matrices.dot(centre.direction(), centre.direction());
        products[1] += weight * Matrices.dot(ring, ring);
        products[2] += weight * Matrices.dot(centre.direction(), ring);
      }
    }
    double correlation =
        (products[2] - Matrices.dot(means[0], means[1]) / weights)
            / Math.sqrt(
                (products[0] - Matrices.dot(means[0], means[0]) / weights)
                    * (products[1] - Matrices.dot(means[1], means[1]) / weights));
    return correlation > LEAST + 2 * Math.sqrt(squaredWeights) / weights;
  }
}

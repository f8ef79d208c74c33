package nmfunmix.unmix.sample;

import java.util.List;
import nmfunmix.linalg.Products;
import nmfunmix.linalg.Tiles;
import nmfunmix.linalg.Vectors;
import nmfunmix.linalg.Workers;
import org.ejml.data.DMatrixRMaj;

/**
 * Whether neighbours hold similar mixtures: the correlation between the spectral direction of a bin
 * and that of the ring around it. The two share no pixel, so noise alone gives 0.
 */
final class SpatialCoherence {
  /** Below this, a larger bin would average the mixtures away as fast as the noise. Empirical. */
  private static final double MIN_CORRELATION = 0.1;

  private SpatialCoherence() {}

  /** How many of the levels, which have the same sites, are worth using; at least one. */
  static int levels(List<Bins> levels, Eigenspectrum spectrum, Workers workers) {
    DMatrixRMaj filters = spectrum.filters(Math.max(2, spectrum.count()));
    List<Tiles> coordinates =
        levels.stream().map(level -> Products.inner(filters, level.means(), workers)).toList();
    int used = 1;
    while (used < levels.size()
        && holds(
            coordinates.get(used - 1),
            levels.get(used - 1).counts(),
            coordinates.get(used),
            levels.get(used).counts())) {
      used++;
    }
    return used;
  }

  private static boolean holds(Tiles cores, float[] coreCounts, Tiles wholes, float[] wholeCounts) {
    double[][] means = new double[2][cores.rows()];
    double[] products = new double[3];
    double weights = 0;
    double squaredWeights = 0;
    for (int i = 0; i < coreCounts.length; i++) {
      double[] core = Vectors.scaled(cores.column(i), coreCounts[i]);
      double[] ring = Vectors.scaled(wholes.column(i), wholeCounts[i]);
      Vectors.add(ring, -1, core);
      double inside = Vectors.norm(core);
      double around = Vectors.norm(ring);
      if (inside > 0 && around > inside / 4) {
        double weight = Math.sqrt(inside * around / (inside + around));
        weights += weight;
        squaredWeights += weight * weight;
        Vectors.add(means[0], weight / inside, core);
        Vectors.add(means[1], weight / around, ring);
        products[2] += weight * Vectors.dot(core, ring) / (inside * around);
      }
    }
    double correlation =
        (products[2] - Vectors.dot(means[0], means[1]) / weights)
            / Math.sqrt(
                (weights - Vectors.dot(means[0], means[0]) / weights)
                    * (weights - Vectors.dot(means[1], means[1]) / weights));
    return correlation > MIN_CORRELATION + 2 * Math.sqrt(squaredWeights) / weights;
  }
}

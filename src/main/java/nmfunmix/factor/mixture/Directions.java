package nmfunmix.factor.mixture;

import java.util.Arrays;
import java.util.SplittableRandom;
import java.util.stream.IntStream;
import nmfunmix.linalg.Matrices;
import nmfunmix.linalg.Quantiles;
import nmfunmix.linalg.SphericalKMeans;
import nmfunmix.linalg.Tiles;
import nmfunmix.linalg.Vectors;

/**
 * Measured spectra as directions in a whitened subspace: what each is made of, apart from how
 * bright it is.
 *
 * @param y [point][coordinate], each of length 1
 * @param noise per point, the variance that noise gives any one coordinate
 * @param mass per point, how many it stands for
 */
public record Directions(double[][] y, double[] noise, double[] mass) {
  public int size() {
    return y.length;
  }

  public int dimensions() {
    return y[0].length;
  }

  /** At most {@code most} points, spread evenly. */
  public Directions thinned(int most) {
    int kept = Math.min(most, size());
    int[] chosen = IntStream.range(0, kept).map(i -> (int) ((long) i * size() / kept)).toArray();
    return new Directions(
        Arrays.stream(chosen).mapToObj(i -> y[i]).toArray(double[][]::new),
        Vectors.pick(noise, chosen),
        Vectors.pick(mass, chosen));
  }

  /**
   * The centres of about this many clusters, each with the mass and the mean noise of its points.
   */
  Directions condensed(int count, long seed) {
    double typical = Quantiles.median(noise);
    float[] weights = Vectors.floats(Vectors.of(size(), i -> typical / (typical + noise[i])));
    SphericalKMeans clusters =
        SphericalKMeans.of(
            Tiles.of(Matrices.ofColumns(y)),
            weights,
            weights,
            Math.min(count, size()),
            4,
            new SplittableRandom(seed));
    double[][] centres = Matrices.columns(clusters.centres());
    double[][] sums = new double[3][centres.length];
    for (int i = 0; i < size(); i++) {
      int c = clusters.members()[i];
      sums[0][c] += mass[i];
      sums[1][c] += weights[i];
      sums[2][c] += weights[i] * noise[i];
    }
    int[] filled = IntStream.range(0, centres.length).filter(c -> sums[1][c] > 0).toArray();
    return new Directions(
        Arrays.stream(filled).mapToObj(c -> centres[c]).toArray(double[][]::new),
        Vectors.pick(Vectors.quotient(sums[2], sums[1]), filled),
        Vectors.pick(sums[0], filled));
  }
}

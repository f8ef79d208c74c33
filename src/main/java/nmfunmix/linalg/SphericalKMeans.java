package nmfunmix.linalg;

import java.util.random.RandomGenerator;
import org.ejml.data.DMatrixRMaj;

/**
 * Clusters of directions, from the seeding of k-means++ (Arthur and Vassilvitskii 2007).
 *
 * @param centres dimensions × clusters; each of length 1, or 0 if it is empty
 * @param members the cluster of each point
 */
public record SphericalKMeans(DMatrixRMaj centres, int[] members) {
  /**
   * Clusters the columns, each of length 1 or 0.
   *
   * @param odds with which each is drawn as a seed, before its distance to the others is counted
   * @param weights of each in its cluster's mean
   */
  public static SphericalKMeans of(
      Tiles directions,
      float[] odds,
      float[] weights,
      int count,
      int rounds,
      RandomGenerator random) {
    DMatrixRMaj centres = seeds(directions, odds, count, random);
    int[] members = new int[odds.length];
    for (int round = 0; round < rounds; round++) {
      Tiles cosines = Products.inner(centres, directions, Workers.SERIAL);
      double[][] sums = new double[count][directions.rows()];
      for (int i = 0; i < members.length; i++) {
        members[i] =
            Ranking.largest(Kernels.column(cosines.tile(i / Tiles.WIDTH), i % Tiles.WIDTH));
        Vectors.add(sums[members[i]], weights[i], directions.column(i));
      }
      centres = Matrices.ofColumns(sums);
      Matrices.normaliseColumns(centres);
    }
    return new SphericalKMeans(centres, members);
  }

  private static DMatrixRMaj seeds(
      Tiles directions, float[] first, int count, RandomGenerator random) {
    double[][] seeds = new double[count][];
    float[] odds = first.clone();
    for (int c = 0; c < count; c++) {
      seeds[c] = directions.column(draw(odds, random));
      float[] cosines = Products.along(seeds[c], directions, Workers.SERIAL);
      for (int i = 0; i < odds.length; i++) {
        odds[i] = Math.min(odds[i], first[i] * Math.max(0, 1 - cosines[i]));
      }
    }
    return Matrices.ofColumns(seeds);
  }

  private static int draw(float[] odds, RandomGenerator random) {
    double left = Kernels.sum(odds, odds.length) * random.nextDouble();
    int i = 0;
    while (i < odds.length - 1 && left >= odds[i]) {
      left -= odds[i++];
    }
    return i;
  }
}

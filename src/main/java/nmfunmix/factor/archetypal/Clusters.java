package nmfunmix.factor.archetypal;

import java.util.Arrays;
import java.util.random.RandomGenerator;
import nmfunmix.linalg.Matrices;
import nmfunmix.linalg.Products;
import nmfunmix.linalg.Tiles;
import nmfunmix.linalg.Workers;
import org.ejml.data.DMatrixRMaj;

/** Condenses a cloud to a few dozen directions by spherical k-means. */
final class Clusters {
  /** The centres only have to be typical of their pixels, not optimal. */
  private static final int ROUNDS = 2;

  private Clusters() {}

  /** The centres, each with the mass of its pixels. */
  static Cloud of(Cloud cloud, int count, RandomGenerator random) {
    DMatrixRMaj centres = seeds(cloud, count, random);
    float[] mass = new float[count];
    for (int round = 0; round < ROUNDS; round++) {
      Tiles cosines = Products.inner(centres, cloud.directions(), Workers.SERIAL);
      Tiles members = new Tiles(count, cloud.size());
      Arrays.fill(mass, 0);
      for (int i = 0; i < cloud.size(); i++) {
        int nearest = nearest(cosines.tile(i / Tiles.WIDTH), i % Tiles.WIDTH);
        members.set(nearest, i, cloud.trust()[i]);
        mass[nearest] += cloud.mass()[i];
      }
      centres = cloud.sums(members);
      Matrices.normaliseColumns(centres);
    }
    return new Cloud(Tiles.of(centres), mass, mass);
  }

  private static int nearest(float[][] cosines, int column) {
    int nearest = 0;
    for (int c = 1; c < cosines.length; c++) {
      nearest = cosines[c][column] > cosines[nearest][column] ? c : nearest;
    }
    return nearest;
  }

  /** Each seed is drawn with odds of mass × squared distance to the nearest earlier seed. */
  private static DMatrixRMaj seeds(Cloud cloud, int count, RandomGenerator random) {
    DMatrixRMaj seeds = new DMatrixRMaj(cloud.directions().rows(), count);
    float[] odds = cloud.mass().clone();
    for (int c = 0; c < count; c++) {
      double[] seed = cloud.directions().column(draw(odds, random));
      Matrices.setColumn(seeds, c, seed);
      float[] cosines =
          Products.inner(new DMatrixRMaj(seed), cloud.directions(), Workers.SERIAL).row(0);
      for (int i = 0; i < odds.length; i++) {
        odds[i] = Math.min(odds[i], cloud.mass()[i] * Math.max(0, 1 - cosines[i]));
      }
    }
    return seeds;
  }

  private static int draw(float[] odds, RandomGenerator random) {
    double total = 0;
    for (float value : odds) {
      total += value;
    }
    double left = total * random.nextDouble();
    int i = 0;
    while (i < odds.length - 1 && left >= odds[i]) {
      left -= odds[i++];
    }
    return i;
  }
}

package nmfunmix.factor.separable;

import java.util.Arrays;
import java.util.Random;
import nmfunmix.linalg.Orthobasis;
import nmfunmix.linalg.Products;
import nmfunmix.linalg.Ranking;
import nmfunmix.linalg.Tiles;
import nmfunmix.linalg.Workers;

/**
 * Searches for the columns that span the largest volume, on data Y that has as many rows as there
 * are columns to find. Sections are those of Gillis, <i>Nonnegative Matrix Factorization</i>.
 */
final class Vertices {
  private static final double DEPENDENT = 1e-9;

  /** Every pass of N-FINDR gains volume; a few suffice, and this only guards against rounding. */
  private static final int MOST_PASSES = 50;

  private Vertices() {}

  /** Vertex component analysis: the extreme column in a random new direction (section 7.4.3). */
  static int[] vca(Tiles y, int count, Random random, Workers workers) {
    Orthobasis span = new Orthobasis(y.rows(), DEPENDENT);
    int[] chosen = new int[count];
    double[] direction = new double[y.rows()];
    for (int k = 0; k < count; k++) {
      Arrays.setAll(direction, i -> random.nextGaussian());
      chosen[k] = Ranking.largest(distances(span.residual(direction), y, workers));
      span.add(y.column(chosen[k]));
    }
    return chosen;
  }

  /** Fast anchor words: SPA, then one pass of exchanges (section 7.4.2). */
  static int[] faw(Tiles y, int count, Workers workers) {
    int[] chosen = Spa.select(y, count, workers);
    exchange(y, chosen, workers);
    return chosen;
  }

  /** N-FINDR: exchanges from a random start until none gains volume (section 7.5.2). */
  static int[] nfindr(Tiles y, int count, Random random, Workers workers) {
    int[] chosen = vca(y, count, random, workers);
    int pass = 0;
    while (pass < MOST_PASSES && exchange(y, chosen, workers)) {
      pass++;
    }
    return chosen;
  }

  /** Replaces each column by the one furthest from the span of the others; true if any changed. */
  private static boolean exchange(Tiles y, int[] chosen, Workers workers) {
    boolean changed = false;
    for (int k = 0; k < chosen.length; k++) {
      Orthobasis others = new Orthobasis(y.rows(), DEPENDENT);
      for (int l = 0; l < chosen.length; l++) {
        if (l != k) {
          others.add(y.column(chosen[l]));
        }
      }
      if (others.add(y.column(chosen[k]))) {
        float[] distances = distances(others.vector(others.size() - 1), y, workers);
        int furthest = Ranking.largest(distances);
        if (distances[furthest] > distances[chosen[k]]) {
          chosen[k] = furthest;
          changed = true;
        }
      }
    }
    return changed;
  }

  private static float[] distances(double[] normal, Tiles y, Workers workers) {
    float[] along = Products.along(normal, y, workers);
    for (int j = 0; j < along.length; j++) {
      along[j] = Math.abs(along[j]);
    }
    return along;
  }
}

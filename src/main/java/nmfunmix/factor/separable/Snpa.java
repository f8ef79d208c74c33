package nmfunmix.factor.separable;

import java.util.Arrays;
import nmfunmix.linalg.HullProjection;
import nmfunmix.linalg.Products;
import nmfunmix.linalg.Ranking;
import nmfunmix.linalg.Tiles;
import nmfunmix.linalg.Workers;
import org.ejml.data.DMatrixRMaj;

/**
 * The successive nonnegative projection algorithm: takes the column furthest from the convex hull
 * of the origin and the columns so far (Gillis, <i>Nonnegative Matrix Factorization</i>, section
 * 7.4.4). Unlike {@link Spa} it can find more columns than X has dimensions.
 */
final class Snpa {
  /** Squared distances within this share of each other are equal in floats. */
  private static final float TIE = 1e-5f;

  private Snpa() {}

  static int[] select(Tiles x, int count, Workers workers) {
    float[] lengths = Products.columnSquares(x, workers);
    int[] chosen = new int[count];
    for (int k = 0; k < count; k++) {
      DMatrixRMaj w = x.select(Arrays.copyOf(chosen, k)).toMatrix();
      Tiles h = Products.solve(x, k, () -> new HullProjection(w), workers);
      chosen[k] = furthest(Products.residualSquares(x, w, h, workers), lengths);
    }
    return chosen;
  }

  /** A whole edge can be equally far from the hull; the longest of its columns is a vertex. */
  private static int furthest(float[] distances, float[] lengths) {
    int best = Ranking.largest(distances);
    float least = distances[best] * (1 - TIE);
    for (int j = 0; j < distances.length; j++) {
      if (distances[j] >= least && lengths[j] > lengths[best]) {
        best = j;
      }
    }
    return best;
  }
}

package nmfunmix.factor.separable;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.List;
import java.util.Random;
import nmfunmix.factor.Model;
import nmfunmix.factor.Problem;
import nmfunmix.linalg.Matrices;
import nmfunmix.linalg.RandomMatrices;
import nmfunmix.linalg.Tiles;
import org.ejml.data.DMatrixRMaj;

/**
 * The well-conditioned middle-point experiment of Gillis, <i>Nonnegative Matrix Factorization</i>,
 * section 7.4.6: the columns of a random 40 × 20 W, and the midpoints of all pairs pushed outward.
 */
public final class MiddlePoints {
  private static final int BANDS = 40;
  private static final int RANK = 20;

  private MiddlePoints() {}

  /** Whether the model picks exactly the columns of W. */
  public static boolean recovered(Model model, double noise, long seed) {
    Random random = new Random(seed);
    List<int[]> pairs = new ArrayList<>();
    for (int a = 0; a < RANK; a++) {
      for (int b = a; b < RANK; b++) {
        pairs.add(new int[] {a, b});
      }
    }
    Collections.shuffle(pairs, random);
    DMatrixRMaj h = new DMatrixRMaj(RANK, pairs.size());
    for (int j = 0; j < h.numCols; j++) {
      int[] pair = pairs.get(j);
      double push = pair[0] == pair[1] ? 0 : noise;
      for (int k = 0; k < RANK; k++) {
        double middle = (k == pair[0] ? 0.5 : 0) + (k == pair[1] ? 0.5 : 0);
        h.set(k, j, middle + push * (middle - 1.0 / RANK));
      }
    }
    Tiles x = Tiles.of(Matrices.times(RandomMatrices.uniform(BANDS, RANK, random), h));
    int[] picked = model.fit(Problem.of(x, RANK)).pure();
    return Arrays.stream(picked).distinct().mapToObj(pairs::get).filter(p -> p[0] == p[1]).count()
        == RANK;
  }
}

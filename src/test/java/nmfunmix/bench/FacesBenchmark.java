package nmfunmix.bench;

import java.util.List;
import java.util.Locale;
import nmfunmix.factor.Factors;
import nmfunmix.factor.Fits;
import nmfunmix.factor.Problem;
import nmfunmix.factor.nmf.Nmf;
import nmfunmix.linalg.Tiles;

/** Plain NMF of the CBCL faces at rank 49, in both layouts. Gillis's book reports 8.07%. */
public final class FacesBenchmark {
  private FacesBenchmark() {}

  public static void main(String[] args) {
    Tiles faces = Fits.stack("other/cbcl-faces.tif");
    for (Tiles x : List.of(faces, Fits.transposed(faces))) {
      long start = System.nanoTime();
      Factors factors = Nmf.DEFAULT.fit(Problem.of(x, 49));
      double seconds = (System.nanoTime() - start) / 1e9;
      System.out.printf(
          Locale.ROOT,
          "%d x %d: error %.3f%%, %d iterations, %.1f s on one thread%n",
          x.rows(),
          x.columns(),
          100 * Fits.error(x, factors),
          factors.iterations(),
          seconds);
    }
  }
}

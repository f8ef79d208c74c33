package nmfunmix.bench;

import java.util.Locale;
import java.util.stream.LongStream;
import nmfunmix.factor.Model;
import nmfunmix.factor.separable.MiddlePoints;
import nmfunmix.factor.separable.Separable;
import nmfunmix.factor.separable.Separable.Algorithm;

/**
 * The largest noise at which each separable algorithm recovers all of 20 middle-point matrices,
 * beside table 7.2 of Gillis, <i>Nonnegative Matrix Factorization</i>.
 */
public final class SeparableBenchmark {
  private static final int MATRICES = 20;

  /** The book does not give its grid of 30 noise levels; its published limits fit this step. */
  private static final double STEP = 0.6 / 29;

  private SeparableBenchmark() {}

  public static void main(String[] args) {
    System.out.println("algorithm        limit  book");
    print(Algorithm.SPA, "0.14");
    print(Algorithm.VCA, "0");
    print(Algorithm.FAW, "0.22");
    print(Algorithm.SNPA, "0.14");
    print(Algorithm.SPA_SPA, "0.41");
    print(Algorithm.MVE_SPA, "0.43");
  }

  private static void print(Algorithm algorithm, String published) {
    int steps = 0;
    while (recoversAll(Separable.of(algorithm), (steps + 1) * STEP)) {
      steps++;
    }
    System.out.printf(Locale.ROOT, "%-16s %.3f  %s%n", algorithm, steps * STEP, published);
  }

  private static boolean recoversAll(Model model, double noise) {
    return LongStream.range(0, MATRICES).allMatch(s -> MiddlePoints.recovered(model, noise, s));
  }
}

package nmfunmix.bench;

import java.util.Locale;
import java.util.function.LongFunction;
import nmfunmix.cube.Cube;
import nmfunmix.sim.Detector;
import nmfunmix.sim.Recipe;
import nmfunmix.sim.Scene;
import nmfunmix.sim.Scenes;
import nmfunmix.sim.SharedScene;
import nmfunmix.sim.Trial;

/** Prints the tables of docs/rank.md. The noise is estimated, as it is for a user. */
public final class RankBenchmark {
  /** No constant of the estimator was chosen on seeds from here on. */
  private static final long FIRST_SEED = 6000;

  private RankBenchmark() {}

  public static void main(String[] args) {
    System.out.println("| Simulated scenes | Count | Right | Within one |");
    family("Dyes and minerals", 200, Scenes::variedRecipe);
    family("The same without noise", 40, seed -> Scenes.variedRecipe(seed).detector(Detector.NONE));
    family("As many dyes as channels", 40, RankBenchmark::square);
    family("30 photons in a bright pixel", 40, seed -> dyes(seed).detector(Detector.photons(30)));
    family("One dye on 0.05% of the pixels", 40, seed -> dyes(seed).rare());
    family("Materials that vary by 1° to 6°", 40, Scenes::variedLandscape);
    for (String name : SharedScene.NAMES) {
      SharedScene scene = SharedScene.load(name);
      print("| %s | %d | %d |", name, scene.rank(), rank(scene.cube()));
    }
  }

  private static Recipe dyes(long seed) {
    return Recipe.fluorescence().rank(3 + (int) (seed % 3)).seed(seed);
  }

  private static Recipe square(long seed) {
    int channels = 3 + (int) (seed % 4);
    return dyes(seed).bands(channels).rank(channels);
  }

  private static void family(String name, int count, LongFunction<Recipe> recipes) {
    int right = 0;
    int near = 0;
    for (long seed = FIRST_SEED; seed < FIRST_SEED + count; seed++) {
      Scene scene = recipes.apply(seed).build();
      int error = Math.abs(rank(scene.cube()) - scene.rank());
      right += error == 0 ? 1 : 0;
      near += error <= 1 ? 1 : 0;
    }
    print("| %s | %d | %d | %d |", name, count, right, near);
  }

  private static int rank(Cube cube) {
    return Trial.of(cube, 0).estimateRank().rank();
  }

  private static void print(String format, Object... values) {
    System.out.println(String.format(Locale.ROOT, format, values));
  }
}

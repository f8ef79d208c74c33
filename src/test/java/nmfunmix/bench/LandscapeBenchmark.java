package nmfunmix.bench;

import java.util.Arrays;
import java.util.List;
import java.util.Locale;
import java.util.function.UnaryOperator;
import nmfunmix.sim.Recipe;
import nmfunmix.sim.Scene;
import nmfunmix.sim.Scenes;
import nmfunmix.sim.Score;
import nmfunmix.sim.Trial;
import nmfunmix.unmix.Endmember;
import nmfunmix.unmix.endmember.Verdict;

/** Prints the table of docs/accuracy.md on simulated landscapes. */
public final class LandscapeBenchmark {
  /** No constant was chosen on seeds from here on. */
  private static final int FIRST_SEED = 500;

  private static final int SCENES = 16;

  private LandscapeBenchmark() {}

  public static void main(String[] args) {
    System.out.println(
        "| Landscapes | Scenes | Median error | With `MAY_BE_MIXED` | With `REDUNDANT` |"
            + " Last material within 6° |");
    family("With pure pixels", 0, recipe -> recipe);
    family("No fraction above 0.75", 0, recipe -> recipe.purity(0.75));
    family("One component too many asked for", 1, recipe -> recipe);
    family("One material on 0.05% of the pixels", 0, Recipe::rare);
  }

  private static void family(String name, int extra, UnaryOperator<Recipe> change) {
    double[] errors = new double[SCENES];
    int count = 0;
    int mixed = 0;
    int redundant = 0;
    int lastFound = 0;
    for (int seed = FIRST_SEED; seed < FIRST_SEED + SCENES; seed++) {
      Scene scene = change.apply(Scenes.variedLandscape(seed).size(96, 96).bands(48)).build();
      int rank = scene.rank() + extra;
      List<Endmember> found = Trial.of(scene.cube(), rank).learn().components();
      double[][] spectra = found.stream().map(Endmember::spectrum).toArray(double[][]::new);
      errors[count++] = scene.meanAngle(spectra);
      mixed += has(found, Verdict.MAY_BE_MIXED) ? 1 : 0;
      redundant += has(found, Verdict.REDUNDANT) ? 1 : 0;
      lastFound += Score.angles(spectra, scene.spectra().values())[scene.rank() - 1] < 6 ? 1 : 0;
    }
    Arrays.sort(errors, 0, count);
    System.out.printf(
        Locale.ROOT,
        "| %s | %d | %.1f | %d | %d | %d |%n",
        name,
        count,
        errors[count / 2],
        mixed,
        redundant,
        lastFound);
  }

  private static boolean has(List<Endmember> endmembers, Verdict verdict) {
    return endmembers.stream().anyMatch(endmember -> endmember.verdict() == verdict);
  }
}

package nmfunmix.bench;

import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.TreeMap;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import nmfunmix.cube.Cube;
import nmfunmix.factor.Model;
import nmfunmix.factor.divergence.BetaNmf;
import nmfunmix.factor.minvol.MinVol;
import nmfunmix.factor.nmf.Nmf;
import nmfunmix.factor.onmf.Onmf;
import nmfunmix.factor.separable.Separable;
import nmfunmix.sim.Scene;
import nmfunmix.sim.Scenes;
import nmfunmix.sim.Score;
import nmfunmix.sim.SharedScene;
import nmfunmix.unmix.Endmember;
import nmfunmix.unmix.Options;
import nmfunmix.unmix.Solution;
import nmfunmix.unmix.Unmixer;

/**
 * Prints the tables of docs/accuracy.md: the error of auto and of the named methods at their
 * defaults, given the rank, with the offset removed for all. Arguments: the first seed and the
 * number of simulated scenes.
 */
public final class AccuracyBenchmark {
  /** Seeds below 1000 were used in tuning. */
  private static final int FIRST_SEED = 1000;

  private static final int SCENES = 40;
  private static final List<String> NAMES =
      List.of("auto", "minvol", "separable", "onmf", "nmf", "KL nmf");
  private static final List<Model> MODELS =
      List.of(MinVol.DEFAULT, Separable.DEFAULT, Onmf.DEFAULT, Nmf.DEFAULT, BetaNmf.DEFAULT);

  /** Coverage is counted where a spectrum is above this share of its peak; zeros are too easy. */
  private static final double LIT = 0.05;

  /** One spectrum found by auto, and how many of its lit bands hold the truth. */
  private record Found(double angle, int lit, int covered) {}

  private final Map<String, List<Found>> byVerdict = new TreeMap<>();

  private AccuracyBenchmark() {}

  public static void main(String[] args) {
    if (args.length == 0 && Files.isDirectory(Path.of("..", "shared", "scenes"))) {
      header("Scene");
      for (String name : SharedScene.NAMES) {
        SharedScene scene = SharedScene.load(name);
        row(name, errors(solutions(scene.cube(), scene.rank()), scene.spectra().values()));
      }
    }
    new AccuracyBenchmark()
        .simulated(
            args.length > 0 ? Integer.parseInt(args[0]) : FIRST_SEED,
            args.length > 1 ? Integer.parseInt(args[1]) : SCENES);
  }

  private void simulated(int first, int count) {
    header("Simulated scene");
    List<double[]> rows = new ArrayList<>();
    for (int seed = first; seed < first + count; seed++) {
      Scene scene = Scenes.varied(seed);
      List<Solution> solutions = solutions(scene.cube(), scene.rank());
      rows.add(errors(solutions, scene.spectra().values()));
      row(seed + ": " + scene.description(), rows.get(rows.size() - 1));
      tally(solutions.get(0), scene.spectra().values());
    }
    row("Median", quantiles(rows, 0.5));
    row("90th percentile", quantiles(rows, 0.9));
    row("Worst", quantiles(rows, 1));
    double[] best =
        rows.stream().mapToDouble(r -> Arrays.stream(r, 1, r.length).min().orElseThrow()).toArray();
    double[] excess =
        IntStream.range(0, count).mapToDouble(i -> rows.get(i)[0] - best[i]).toArray();
    print("%nThe best named method, picked for each scene: median %.2f.", quantile(best, 0.5));
    print(
        "Auto beats it on %d of %d scenes, and is at most %.2f behind.",
        Arrays.stream(excess).filter(e -> e < 0).count(), count, Math.max(0, quantile(excess, 1)));
    print("%n| Verdict | Spectra | Median error | Worst error | Coverage |%n|---|---|---|---|---|");
    byVerdict.forEach(AccuracyBenchmark::trustRow);
    trustRow("All", byVerdict.values().stream().flatMap(List::stream).toList());
  }

  private static List<Solution> solutions(Cube cube, int rank) {
    Options auto = Options.DEFAULT.withRank(rank);
    List<Solution> solutions = new ArrayList<>(List.of(new Unmixer(auto).learn(cube)));
    MODELS.forEach(
        model ->
            solutions.add(new Unmixer(auto.withModel(model).withEstimatedOffset()).learn(cube)));
    return solutions;
  }

  private static double[] errors(List<Solution> solutions, double[][] truth) {
    return solutions.stream()
        .mapToDouble(s -> Score.meanAngle(s.endmembers().values(), truth))
        .toArray();
  }

  private void tally(Solution solution, double[][] truth) {
    double[][] found = solution.endmembers().values();
    int[] match = Score.matching(found, truth);
    double[] angles = Score.angles(found, truth);
    for (int k = 0; k < truth.length; k++) {
      Endmember component = solution.components().get(match[k]);
      double peak = Arrays.stream(truth[k]).max().orElseThrow();
      int lit = 0;
      int covered = 0;
      for (int b = 0; b < truth[k].length; b++) {
        if (truth[k][b] > LIT * peak) {
          lit++;
          covered +=
              Math.abs(found[match[k]][b] - truth[k][b]) <= component.uncertainty()[b] ? 1 : 0;
        }
      }
      byVerdict
          .computeIfAbsent(component.verdict().name(), verdict -> new ArrayList<>())
          .add(new Found(angles[k], lit, covered));
    }
  }

  private static void trustRow(String verdict, List<Found> found) {
    double[] angles = found.stream().mapToDouble(Found::angle).toArray();
    double coverage =
        found.stream().mapToDouble(f -> 100.0 * f.covered() / f.lit()).average().orElseThrow();
    print(
        "| %s | %d | %.2f | %.2f | %.0f%% |",
        verdict, found.size(), quantile(angles, 0.5), quantile(angles, 1), coverage);
  }

  private static double[] quantiles(List<double[]> rows, double share) {
    return IntStream.range(0, NAMES.size())
        .mapToDouble(m -> quantile(rows.stream().mapToDouble(r -> r[m]).toArray(), share))
        .toArray();
  }

  private static double quantile(double[] values, double share) {
    double[] sorted = Arrays.stream(values).sorted().toArray();
    double at = share * (sorted.length - 1);
    return (sorted[(int) Math.floor(at)] + sorted[(int) Math.ceil(at)]) / 2;
  }

  private static void header(String first) {
    print("%n| %s | %s |%n|%s", first, String.join(" | ", NAMES), "---|".repeat(NAMES.size() + 1));
  }

  private static void row(String name, double[] angles) {
    String cells =
        Arrays.stream(angles)
            .mapToObj(angle -> String.format(Locale.ROOT, "%.2f", angle))
            .collect(Collectors.joining(" | "));
    print("| %s | %s |", name, cells);
  }

  private static void print(String format, Object... values) {
    System.out.println(String.format(Locale.ROOT, format, values));
  }
}

package nmfunmix.bench;

import java.lang.management.ManagementFactory;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Random;
import java.util.function.IntFunction;
import java.util.stream.Stream;
import nmfunmix.Shared;
import nmfunmix.command.Action;
import nmfunmix.command.Jobs;
import nmfunmix.command.Outcome;
import nmfunmix.cube.Axis;
import nmfunmix.cube.Cube;
import nmfunmix.factor.Factors;
import nmfunmix.factor.Fits;
import nmfunmix.factor.Problem;
import nmfunmix.factor.Stopping;
import nmfunmix.factor.nmf.Nmf;
import nmfunmix.factor.nmf.Start;
import nmfunmix.factor.shaped.Curves;
import nmfunmix.factor.shaped.Hoyer;
import nmfunmix.factor.shaped.UnimodalNmf;
import nmfunmix.factor.tensor.Decomposition;
import nmfunmix.factor.tensor.NonnegativeCp;
import nmfunmix.factor.tensor.Tensors;
import nmfunmix.factor.tensor.Unfolding;
import nmfunmix.io.image.ImageFiles;
import nmfunmix.io.spectra.SpectraFiles;
import nmfunmix.linalg.Matrices;
import nmfunmix.linalg.RandomMatrices;
import nmfunmix.linalg.Tiles;
import nmfunmix.sim.CubeValues;
import nmfunmix.sim.Score;
import org.ejml.data.DMatrixRMaj;
import org.ejml.dense.row.RandomMatrices_DDRM;

/**
 * The figures of docs/methods.md that are too slow for a test. Give the names of the parts to run,
 * or none for all. Most need the reference data in {@code ../shared}.
 */
public final class ModelsBenchmark {
  private ModelsBenchmark() {}

  public static void main(String[] args) {
    Map<String, Runnable> parts = new LinkedHashMap<>();
    parts.put("sparse", ModelsBenchmark::sparse);
    parts.put("amino", ModelsBenchmark::amino);
    parts.put("leica", ModelsBenchmark::leica);
    parts.put("unimodal", ModelsBenchmark::unimodal);
    parts.put("her", ModelsBenchmark::extrapolation);
    parts.put("smoothing", ModelsBenchmark::smoothing);
    (args.length == 0 ? parts.keySet() : List.of(args)).forEach(name -> parts.get(name).run());
  }

  private static void sparse() {
    try (Outcome outcome =
        call(Action.RUN, "other/cbcl-faces.tif", "method=sparse sparsity=0.85 rank=49")) {
      float[][] maps = Jobs.image(outcome, "abundances");
      Tiles rows = new Tiles(maps.length, maps[0].length);
      Arrays.setAll(rows.tile(0), k -> Arrays.copyOf(maps[k], Tiles.WIDTH));
      print(
          "CBCL: error %.3f%% at sparsity %.4f",
          100 * outcome.result().relativeError(), Hoyer.sparsity(rows));
    }
  }

  private static void amino() {
    double[][] truth = Fits.columns(Fits.table("other/amino-concentrations.csv"));
    try (Outcome outcome = call(Action.TENSOR, "other/amino-eem.tif", "rank=3")) {
      double[][] found = Jobs.curves(outcome, "axis-1");
      int[] match = Score.matching(found, truth);
      print("%s", outcome.messages().get(0));
      for (int k = 0; k < truth.length; k++) {
        print("  correlation %.5f", Jobs.correlation(found[match[k]], truth[k]));
      }
    }
  }

  private static void leica() {
    try (Outcome tensor = call(Action.TENSOR, "other/leica-3x4.tif", "rank=3 fold=3x4");
        Outcome other = call(Action.TENSOR, "other/leica-3x4.tif", "rank=3 fold=4x3");
        Outcome matrix = call(Action.RUN, "other/leica-3x4.tif", "rank=3 method=nmf")) {
      Stream.of(tensor, other, matrix).forEach(outcome -> print("%s", outcome.messages().get(0)));
    }
  }

  private static void unimodal() {
    for (String method : List.of("nmf", "unimodal")) {
      try (Outcome outcome =
          call(Action.RUN, "other/hplc-tea.tif", "layout=rows rank=4 method=" + method)) {
        List<Integer> peaks =
            Arrays.stream(outcome.result().endmembers().values()).map(Curves::peaks).toList();
        print(
            "Tea, %s: error %.2f%%, peaks %s",
            method, 100 * outcome.result().relativeError(), peaks);
      }
    }
    for (double overlap : new double[] {0.2, 0.3, 0.4}) {
      double[] angles = new double[2];
      for (int seed = 0; seed < 10; seed++) {
        Random random = new Random(100 + seed);
        DMatrixRMaj w = RandomMatrices.peaks(160, 4, overlap);
        DMatrixRMaj h = RandomMatrices_DDRM.rectangle(4, 80, 0.4, 1, random);
        Problem problem =
            Problem.of(Tiles.of(RandomMatrices.noisy(Matrices.times(w, h), 0.005, random)), 4);
        angles[0] += Fits.angle(Nmf.DEFAULT.fit(problem).w(), w) / 10;
        angles[1] += Fits.angle(UnimodalNmf.DEFAULT.fit(problem).w(), w) / 10;
      }
      print("Peaks of width %.1f: nmf %.1f°, unimodal %.1f°", overlap, angles[0], angles[1]);
    }
  }

  private static void extrapolation() {
    for (List<Integer> rows : List.of(List.of(40), List.of(16, 20))) {
      Unfolding axes = new Unfolding(rows, List.of(512));
      race("overlapping peaks", seed -> Tensors.peaked(axes, 6, seed));
      race("raised random factors", seed -> Tensors.random(axes, 6, 0.5, seed));
    }
  }

  /** The time that HER takes to the error of 300 iterations of plain HALS, over theirs. */
  private static void race(String name, IntFunction<Decomposition> truths) {
    Unfolding axes = truths.apply(0).unfolding();
    double[] ratios = new double[5];
    for (int seed = 0; seed < ratios.length; seed++) {
      DMatrixRMaj x = Tensors.matrix(truths.apply(seed)).toMatrix();
      Problem problem = Problem.of(Tiles.of(RandomMatrices.noisy(x, 1e-5, new Random(seed))), 6);
      double target = run(problem, axes, false, 300).error;
      Run quick = run(problem, axes, true, 10);
      for (int limit = 12; quick.error > target && limit < 1200; limit += limit / 4) {
        quick = run(problem, axes, true, limit);
      }
      double plain = run(problem, axes, false, 300).seconds; // Again, now that the code is warm.
      ratios[seed] = quick.error > target ? Double.POSITIVE_INFINITY : quick.seconds / plain;
    }
    Arrays.sort(ratios);
    print(
        "HER, order %d, %s: median %.2f of the time, worst %.2f",
        axes.order(), name, ratios[2], ratios[4]);
  }

  private record Run(double error, double seconds) {}

  private static Run run(Problem problem, Unfolding axes, boolean extrapolate, int iterations) {
    Problem limited = problem.until(new Stopping(iterations, -1));
    long start = ManagementFactory.getThreadMXBean().getCurrentThreadCpuTime();
    Factors found;
    if (axes.order() == 2) {
      found = new Nmf(Start.SEPARABLE, extrapolate).fit(limited);
    } else {
      Decomposition parts = new NonnegativeCp(1, extrapolate).fit(limited, axes);
      found = new Factors(parts.w(), parts.h(), new int[0], 0, true);
    }
    double seconds = (ManagementFactory.getThreadMXBean().getCurrentThreadCpuTime() - start) / 1e9;
    return new Run(Fits.error(problem.x(), found), seconds);
  }

  private static void smoothing() {
    Path folder = Shared.path("scenes/fluo-dim");
    try (Cube truth = ImageFiles.open(folder.resolve("abundances.tif"), Axis.C)) {
      double[][] spectra = SpectraFiles.read(folder.resolve("spectra.csv")).values();
      for (String smooth : List.of("smooth-maps=false", "smooth-maps=true")) {
        try (Outcome outcome = call(Action.RUN, "scenes/fluo-dim/cube.tif", "rank=4 " + smooth)) {
          float[][] maps = Jobs.image(outcome, "abundances");
          int[] match = Score.matching(outcome.result().endmembers().values(), spectra);
          float[][] matched = Arrays.stream(match).mapToObj(k -> maps[k]).toArray(float[][]::new);
          print(
              "fluo-dim, %s: abundance error %.1f%%",
              smooth, 100 * CubeValues.error(matched, CubeValues.of(truth)));
        }
      }
    }
  }

  private static Outcome call(Action action, String file, String options) {
    return Jobs.call(action, Shared.path(file).toFile(), options.split(" "));
  }

  private static void print(String format, Object... values) {
    System.out.println(String.format(Locale.ROOT, format, values));
  }
}

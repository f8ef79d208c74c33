package nmfunmix.bench;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.SplittableRandom;
import java.util.function.Predicate;
import nmfunmix.Progress;
import nmfunmix.command.Action;
import nmfunmix.cube.ArrayCube;
import nmfunmix.cube.Axis;
import nmfunmix.cube.Bands;
import nmfunmix.cube.Cube;
import nmfunmix.cube.CubeBuffer;
import nmfunmix.cube.Pass;
import nmfunmix.cube.Spectra;
import nmfunmix.io.image.ImageStacks;
import nmfunmix.io.results.RunFile;
import nmfunmix.linalg.Kernels;
import nmfunmix.linalg.Workers;
import nmfunmix.sim.Recipe;
import nmfunmix.sim.Scene;
import nmfunmix.sim.Scenes;
import nmfunmix.unmix.Options;
import nmfunmix.unmix.noise.NoiseModel;
import org.apache.commons.io.FileUtils;

/**
 * Times NMF Unmix beside scikit-learn and TensorLy, and then every feature through every interface.
 * Arguments choose parts: "scikit-learn", "others", "features". This Java has no Vector API, like
 * Fiji's.
 */
public final class SpeedBenchmark {
  private static final int WARM = 6;

  /** A ratio of two of our own times needs the JIT to have finished with both. */
  private static final int SETTLED = 20;

  private final Gaps gaps = new Gaps();
  private final Path folder;

  private SpeedBenchmark(Path folder) {
    this.folder = folder;
  }

  public static void main(String[] arguments) throws IOException {
    System.setProperty("java.awt.headless", "true");
    Path folder = Files.createTempDirectory("speed");
    try {
      Input a = Input.of("A", Scenes.A.build(), folder);
      Input c = Input.of("C", Scenes.C.build(), folder);
      Predicate<String> wanted = part -> arguments.length == 0 || List.of(arguments).contains(part);
      if (wanted.test("scikit-learn")) {
        new SpeedBenchmark(folder).scikitLearn(a);
      }
      if (wanted.test("others")) {
        new SpeedBenchmark(folder).others(a, c);
      }
      if (wanted.test("features")) {
        new FeatureTimes(folder).print(c, a);
      }
    } finally {
      FileUtils.deleteDirectory(folder.toFile());
    }
  }

  private void scikitLearn(Input a) {
    againstScikitLearn(a);
    againstScikitLearn(Input.of("B", Scenes.B.build(), folder));
    otherShape("4-bands", Recipe.fluorescence().size(1500, 1500).bands(4).rank(3).seed(71));
    otherShape("2000-bands", Recipe.reflectance().size(110, 130).bands(2000).rank(5).seed(82));
    otherShape("rank-20", Recipe.reflectance().size(240, 280).bands(160).rank(20).seed(83));
    kullbackLeibler(a);
    gaps.print("scikit-learn");
  }

  private void others(Input a, Input c) {
    tensor();
    gaps.add(
        "`apply` on A, warm, against one plain pass",
        a.warm(SETTLED, Action.APPLY, "spectra=" + a.spectra()),
        Clock.best(SETTLED, () -> plainPass(a)),
        0.25);
    gaps.add(
        "`./unmix run` on C, whole process, against 1.5 s",
        Clock.best(5, () -> c.unmix("run")),
        1.5,
        1);
    for (String method : List.of("nmf", "auto")) {
      String[] one = {"method=" + method, "rank=5", "threads=1"};
      String[] two = {"method=" + method, "rank=5", "threads=2"};
      gaps.add(
          "`" + method + "` on A, two threads against one",
          a.warm(SETTLED, Action.RUN, two),
          a.warm(SETTLED, Action.RUN, one),
          1.7);
    }
    gaps.print("Yardstick");
  }

  private void againstScikitLearn(Input input) {
    String on = " on " + input.name();
    double whole = Double.POSITIVE_INFINITY;
    double solve = Double.POSITIVE_INFINITY;
    for (int run = 0; run < 3; run++) {
      whole =
          Math.min(
              whole,
              Clock.best(1, () -> input.unmix("run", "--method", "nmf", "--rank", input.rank())));
      solve = Math.min(solve, RunFile.read(input.results()).seconds().solve());
    }
    double peer = Peer.time("frobenius", input).seconds();
    gaps.add("`nmf`" + on + ", solve in a fresh Java", solve, peer, 5);
    gaps.add("`nmf`" + on + ", whole process", whole, peer, 2);
    gaps.add("`nmf`" + on + ", warm", warm(input, "nmf"), peer, 10);
    for (String method : List.of("minvol", "separable", "onmf")) {
      gaps.add("`" + method + "`" + on + ", warm", warm(input, method), peer, 3);
    }
    gaps.add(
        "`auto`" + on + " with the rank estimate, warm", input.warm(WARM, Action.RUN), peer, 1);
  }

  private void otherShape(String name, Recipe recipe) {
    Input input = Input.of(name, recipe.build(), folder);
    input.unmix("run", "--method", "nmf", "--rank", input.rank());
    gaps.add(
        "`nmf` on " + name + ", warm",
        warm(input, "nmf"),
        Peer.time("frobenius", input).seconds(),
        10);
  }

  private void kullbackLeibler(Input input) {
    input.unmix("run", "--method", "beta", "--rank", input.rank());
    double ours = input.warm(2, Action.RUN, "method=beta", "rank=" + input.rank());
    gaps.add("KL NMF on " + input.name() + ", warm", ours, Peer.time("kl", input).seconds(), 5);
  }

  /**
   * Six excitations of sixteen emission bands: each dye answers each excitation by its own amount.
   */
  private void tensor() {
    Scene dyes = Recipe.fluorescence().size(256, 256).bands(16).rank(4).seed(74).build();
    SplittableRandom random = new SplittableRandom(74);
    double[][] spectra = new double[4][6 * 16];
    float[][] values = new float[6 * 16][256 * 256];
    for (int b = 0; b < values.length; b++) {
      for (int k = 0; k < 4; k++) {
        spectra[k][b] =
            dyes.spectra().values()[k][b % 16] * Math.exp(-Math.pow(b / 16 - 1.5 * k, 2) / 4);
        Kernels.addScaled((float) spectra[k][b], dyes.abundances()[k], values[b].length, values[b]);
      }
      for (int i = 0; i < values[b].length; i++) {
        values[b][i] += (float) (Math.sqrt(values[b][i]) * random.nextGaussian());
      }
    }
    Bands bands = Bands.numbered(values.length);
    Scene scene =
        new Scene(
            new ArrayCube(dyes.cube().grid(), bands, values),
            new Spectra(bands, dyes.spectra().names(), spectra),
            dyes.abundances(),
            NoiseModel.uniform(values.length, 0, 0, 1),
            "tensor");
    Input input = Input.of("tensor", scene, folder);
    input.unmix("tensor", "--fold", "6x16", "--rank", 4);
    gaps.add(
        "`tensor`, warm, against TensorLy",
        input.warm(WARM, Action.TENSOR, "fold=6x16", "rank=4"),
        Peer.time("tensor", input, 6, 16).seconds(),
        5);
  }

  private static double warm(Input input, String method) {
    return input.warm(
        input.rank() < 10 ? WARM : 2, Action.RUN, "method=" + method, "rank=" + input.rank());
  }

  /** Reads every sample as a float, and writes as many maps as {@code apply} does. */
  static void plainPass(Input input) {
    Cube cube = ImageStacks.cube(input.image(), Axis.AUTO);
    try (CubeBuffer maps = CubeBuffer.allocate(cube.grid(), Bands.numbered(input.rank() + 1))) {
      Pass.over(cube, new Workers(Options.DEFAULT.threads(), Progress.NONE), "", () -> maps::write);
    }
  }
}

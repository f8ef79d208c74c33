package nmfunmix.bench;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.stream.IntStream;
import nmfunmix.cube.ArrayCube;
import nmfunmix.cube.Cube;
import nmfunmix.cube.Grid;
import nmfunmix.linalg.Workers;
import nmfunmix.sim.Scene;
import nmfunmix.sim.Scenes;
import nmfunmix.sim.Trial;
import nmfunmix.unmix.abundance.AbundanceEstimator;
import nmfunmix.unmix.abundance.Constraints;
import nmfunmix.unmix.abundance.Maps;
import nmfunmix.unmix.abundance.PoissonOracle;
import nmfunmix.unmix.library.SpectralAngle;
import nmfunmix.unmix.noise.NoiseModel;
import nmfunmix.unmix.noise.NoiseOptions;

/**
 * The figures of docs/noise.md. The arguments choose among the parts {@code detectors} and {@code
 * maps}; with none, both run.
 */
public final class NoiseBenchmark {
  /** The estimator was developed on seeds below this. */
  private static final int FIRST_SEED = 30_000;

  private static final int ORACLE_PIXELS = 1500;

  private NoiseBenchmark() {}

  public static void main(String[] arguments) {
    List<String> parts = List.of(arguments);
    if (parts.isEmpty() || parts.contains("detectors")) {
      detectors();
    }
    if (parts.isEmpty() || parts.contains("maps")) {
      maps();
    }
  }

  /** A column of results, printed as its quantiles. */
  private record Figure(String name, List<Double> values) {
    Figure(String name) {
      this(name, new ArrayList<>());
    }

    void add(double value) {
      values.add(value);
    }

    void count(boolean happened) {
      values.add(happened ? 1.0 : 0.0);
    }

    void print() {
      double[] sorted =
          values.stream().mapToDouble(v -> v).filter(Double::isFinite).sorted().toArray();
      int n = sorted.length;
      if (Arrays.stream(sorted).allMatch(v -> v == 0 || v == 1)) {
        System.out.printf(Locale.ROOT, "%-50s %.0f of %d%n", name, Arrays.stream(sorted).sum(), n);
      } else {
        System.out.printf(
            Locale.ROOT,
            "%-50s least %.3f, 10%% %.3f, median %.3f, 90%% %.3f, most %.3f of %d%n",
            name,
            sorted[0],
            sorted[n / 10],
            sorted[n / 2],
            sorted[n * 9 / 10],
            sorted[n - 1],
            n);
      }
    }
  }

  private static NoiseModel estimate(Cube cube) {
    return Trial.noise(cube, NoiseOptions.DEFAULT, Workers.SERIAL);
  }

  private static void detectors() {
    Figure falseOffset = new Figure("false offset");
    Figure wrongKind = new Figure("photon noise taken for Gaussian, or the reverse");
    Figure offset = new Figure("error of a camera's offset, photons");
    Figure gain = new Figure("relative error of the gain");
    Figure deviation = new Figure("mean relative error of Gaussian noise");
    for (int seed = FIRST_SEED; seed < FIRST_SEED + 240; seed++) {
      Scene scene =
          (seed % 8 == 0 ? Scenes.variedLandscape(seed) : Scenes.variedRecipe(seed)).build();
      NoiseModel truth = scene.noise();
      NoiseModel found = estimate(scene.cube());
      double error =
          Arrays.stream(found.offset())
              .map(o -> Math.abs(o - truth.offset()[0]))
              .max()
              .orElseThrow();
      if (truth.offset()[0] == 0) {
        falseOffset.count(error > 0);
      } else {
        offset.add(error / truth.gain());
      }
      wrongKind.count((truth.gain() > 0) != (found.gain() > 0));
      if (truth.gain() > 0 && found.gain() > 0) {
        gain.add(Math.abs(found.gain() / truth.gain() - 1));
      } else if (truth.gain() == 0) {
        deviation.add(
            IntStream.range(0, truth.offset().length)
                .mapToDouble(
                    b -> Math.abs(Math.sqrt(found.readVariance()[b] / truth.readVariance()[b]) - 1))
                .average()
                .orElseThrow());
      }
    }
    List.of(falseOffset, wrongKind, offset, gain, deviation).forEach(Figure::print);
  }

  private static void maps() {
    Figure ours = new Figure("map error over the exact likelihood's");
    Figure plain = new Figure("the same for NNLS");
    Figure coverage = new Figure("truth within 1.96 standard errors");
    Figure misfit = new Figure("mean residual");
    Figure falseAlarm = new Figure("false alarm of a left-out component");
    Figure found = new Figure("left-out component found");
    Figure angle = new Figure("its angle, degrees");
    for (int seed = FIRST_SEED; seed < FIRST_SEED + 60; seed++) {
      Scene scene = Scenes.varied(seed);
      NoiseModel noise = estimate(scene.cube());
      double[][] spectra = scene.spectra().values();
      Maps maps = solve(spectra, noise, scene.cube());
      coverage.add(maps.coverage(scene.abundances(), 2));
      misfit.add(maps.summary().meanMisfit());
      falseAlarm.count(maps.summary().missing().isPresent());
      Optional<double[]> leftOut =
          solve(Arrays.copyOfRange(spectra, 1, spectra.length), noise, scene.cube())
              .summary()
              .missing();
      found.count(leftOut.isPresent());
      leftOut.ifPresent(spectrum -> angle.add(SpectralAngle.degrees(spectrum, spectra[0])));
      if (scene.noise().gain() > 0 && scene.noise().readVariance()[0] == 0) {
        compareWithOracle(scene, ours, plain);
      }
    }
    List.of(ours, plain, coverage, misfit, falseAlarm, found, angle).forEach(Figure::print);
  }

  private static Maps solve(double[][] spectra, NoiseModel noise, Cube cube) {
    return Maps.of(
        AbundanceEstimator.likelihood(spectra, noise, Constraints.NONE), cube, spectra.length);
  }

  private static void compareWithOracle(Scene scene, Figure ours, Figure plain) {
    double[][] spectra = scene.spectra().values();
    float[][] truth = thinned(scene.abundances());
    ArrayCube cube =
        new ArrayCube(
            Grid.of(ORACLE_PIXELS, 1), scene.cube().bands(), thinned(scene.cube().values()));
    double best = Maps.distance(PoissonOracle.solve(spectra, scene.noise(), cube.values()), truth);
    ours.add(Maps.distance(solve(spectra, scene.noise(), cube).abundances(), truth) / best);
    AbundanceEstimator nnls =
        AbundanceEstimator.leastSquares(spectra, scene.noise(), Constraints.NONE);
    plain.add(Maps.distance(Maps.of(nnls, cube, spectra.length).abundances(), truth) / best);
  }

  private static float[][] thinned(float[][] rows) {
    float[][] thinned = new float[rows.length][ORACLE_PIXELS];
    for (int row = 0; row < rows.length; row++) {
      for (int i = 0; i < ORACLE_PIXELS; i++) {
        thinned[row][i] = rows[row][i * (rows[row].length / ORACLE_PIXELS)];
      }
    }
    return thinned;
  }
}

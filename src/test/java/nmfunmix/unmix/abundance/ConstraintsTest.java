package nmfunmix.unmix.abundance;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import java.util.Arrays;
import java.util.stream.IntStream;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.constraints.IntRange;
import nmfunmix.linalg.Kernels;
import nmfunmix.sim.Detector;
import nmfunmix.sim.Recipe;
import nmfunmix.sim.Scene;
import nmfunmix.sim.Specimen;
import nmfunmix.unmix.noise.NoiseModel;
import org.junit.jupiter.api.Test;

class ConstraintsTest {
  @Test
  void sumToOneProjectsOnTheSimplex() {
    double[][] identity = {{1, 0, 0}, {0, 1, 0}, {0, 0, 1}};
    AbundanceEstimator step =
        AbundanceEstimator.likelihood(
            identity, NoiseModel.uniform(3, 0, 0, 1), new Constraints(true, 0));

    assertThat(step.fit(0, new float[] {0.9f, 0.5f, 0.1f}).abundances())
        .containsExactly(new double[] {0.7, 0.3, 0}, within(1e-5));
    assertThat(step.fit(0, new float[] {0, 0, 0}).abundances())
        .containsExactly(new double[] {1 / 3.0, 1 / 3.0, 1 / 3.0}, within(1e-5));
    assertThat(step.fit(0, new float[] {0.2f, Float.NaN, 0.5f}).abundances())
        .containsExactly(new double[] {0.2, 0.3, 0.5}, within(1e-4));
  }

  @Test
  void fractionsAreCloserToTheTruthAndTheirErrorsCoverIt() {
    for (Detector detector : new Detector[] {Detector.decibels(35), Detector.photons(50_000)}) {
      Scene scene = Recipe.reflectance().size(40, 40).bands(30).detector(detector).build();
      double[][] spectra = inImageUnits(scene);
      float[][] truth = fractions(scene, spectra);

      Maps held =
          Maps.of(
              AbundanceEstimator.likelihood(spectra, scene.noise(), new Constraints(true, 0)),
              scene.cube(),
              4);
      Maps free =
          Maps.of(
              AbundanceEstimator.likelihood(spectra, scene.noise(), Constraints.NONE),
              scene.cube(),
              4);

      assertThat(Arrays.stream(held.summary().totals()).sum()).isCloseTo(1600, within(1e-3));
      assertThat(Maps.distance(held.abundances(), truth))
          .isLessThan(Maps.distance(free.abundances(), truth));
      assertThat(held.coverage(truth, 4)).isBetween(0.93, 0.97);
    }
  }

  /**
   * Each spectrum at the brightness that makes the scene's fractions sum to 1, by least squares.
   */
  private static double[][] inImageUnits(Scene scene) {
    float[][] maps = scene.abundances();
    double[][] rows =
        Arrays.stream(maps)
            .map(m -> IntStream.range(0, m.length).mapToDouble(i -> m[i]).toArray())
            .toArray(double[][]::new);
    float[] ones = new float[maps[0].length];
    Arrays.fill(ones, 1);
    double[] inverse =
        AbundanceEstimator.leastSquares(
                rows, NoiseModel.uniform(ones.length, 0, 0, 1), Constraints.NONE)
            .fit(0, ones)
            .abundances();
    return IntStream.range(0, maps.length)
        .mapToObj(
            k -> Arrays.stream(scene.spectra().values()[k]).map(v -> v / inverse[k]).toArray())
        .toArray(double[][]::new);
  }

  private static float[][] fractions(Scene scene, double[][] spectra) {
    float[][] fractions = new float[spectra.length][];
    Arrays.setAll(
        fractions, k -> Maps.scaled(scene.abundances(), 1 / Arrays.stream(spectra[k]).sum())[k]);
    return fractions;
  }

  @Property(tries = 12, seed = "2")
  void aLimitPicksTheBestOfAllSubsets(
      @ForAll @IntRange(min = 1, max = 3) int limit, @ForAll @IntRange(max = 999) int seed) {
    Scene scene = Recipe.reflectance().size(6, 6).bands(12).rank(6).seed(seed).build();
    double[][] spectra = scene.spectra().values();
    AbundanceEstimator limited =
        AbundanceEstimator.likelihood(spectra, scene.noise(), new Constraints(false, limit));
    AbundanceEstimator[] subsets =
        IntStream.range(0, 64)
            .filter(mask -> Integer.bitCount(mask) == limit)
            .mapToObj(
                mask ->
                    IntStream.range(0, 6)
                        .filter(k -> (mask >> k & 1) == 1)
                        .mapToObj(k -> spectra[k])
                        .toArray(double[][]::new))
            .map(subset -> AbundanceEstimator.likelihood(subset, scene.noise(), Constraints.NONE))
            .toArray(AbundanceEstimator[]::new);

    for (int i = 0; i < 36; i++) {
      float[] x = Kernels.column(scene.cube().values(), i);
      PixelFit fit = limited.fit(i, x);
      double best =
          Arrays.stream(subsets).mapToDouble(s -> squares(s.fit(0, x), x)).min().orElseThrow();
      assertThat(Arrays.stream(fit.abundances()).filter(h -> h > 0).count())
          .isLessThanOrEqualTo(limit);
      assertThat(squares(fit, x) / best).isCloseTo(1, within(2e-3));
    }
  }

  private static double squares(PixelFit fit, float[] x) {
    return IntStream.range(0, x.length).mapToDouble(b -> Math.pow(x[b] - fit.fitted()[b], 2)).sum();
  }

  @Test
  void oneComponentPerPixelFindsTheDyeOfASingleStain() {
    Scene scene =
        Recipe.fluorescence().size(48, 48).specimen(Specimen.BLOBS).crowding(0.5).only(2).build();
    AbundanceEstimator step =
        AbundanceEstimator.likelihood(
            scene.spectra().values(), scene.noise(), new Constraints(false, 1));

    float[][] maps = Maps.of(step, scene.cube(), 4).abundances();

    int[] bright = IntStream.range(0, 48 * 48).filter(i -> scene.abundances()[2][i] > 50).toArray();
    assertThat(bright).hasSizeGreaterThan(20);
    for (int i : bright) {
      double photons = Arrays.stream(scene.cube().values()).mapToDouble(band -> band[i]).sum();
      assertThat(Kernels.column(maps, i))
          .containsExactly(new float[] {0, 0, (float) photons, 0}, within(1f));
    }
  }
}

package nmfunmix.unmix.abundance;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.within;

import java.util.Arrays;
import java.util.List;
import java.util.Random;
import java.util.stream.IntStream;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.constraints.IntRange;
import nmfunmix.Progress;
import nmfunmix.UnmixException;
import nmfunmix.cube.ArrayCube;
import nmfunmix.cube.Bands;
import nmfunmix.cube.Grid;
import nmfunmix.linalg.Kernels;
import nmfunmix.linalg.Matrices;
import nmfunmix.linalg.Nnls;
import nmfunmix.linalg.Ranking;
import nmfunmix.linalg.Workers;
import nmfunmix.sim.Detector;
import nmfunmix.sim.Recipe;
import nmfunmix.sim.Scene;
import nmfunmix.sim.Specimen;
import nmfunmix.unmix.noise.NoiseModel;
import org.ejml.data.DMatrixRMaj;
import org.junit.jupiter.api.Test;

class AbundanceEstimatorTest {
  private static final Recipe DYES =
      Recipe.fluorescence().size(56, 50).bands(14).specimen(Specimen.BLOBS);
  private static final Recipe MINERALS = Recipe.reflectance().size(40, 40).bands(30);
  private static final Detector CAMERA = Detector.photons(400).gain(16).offset(100).readNoise(6);

  private static AbundanceEstimator step(Scene scene) {
    return AbundanceEstimator.likelihood(scene.spectra().values(), scene.noise(), Constraints.NONE);
  }

  private static Maps solve(Scene scene) {
    return Maps.of(step(scene), scene.cube(), scene.rank());
  }

  private static ArrayCube cube(float[][] values) {
    return new ArrayCube(Grid.of(values[0].length, 1), Bands.numbered(values.length), values);
  }

  private static double size(float[][] maps) {
    return Maps.distance(maps, new float[maps.length][maps[0].length]);
  }

  @Test
  void photonMapsAreAsCloseToTheTruthAsTheExactLikelihoodAndCloserThanLeastSquares() {
    for (Detector detector : List.of(Detector.photons(40), Detector.photons(2000), CAMERA)) {
      Scene scene = DYES.crowding(0.3).detector(detector).build();
      double[][] spectra = scene.spectra().values();
      float[][] exact = PoissonOracle.solve(spectra, scene.noise(), scene.cube().values());
      float[][] ours = solve(scene).abundances();
      Maps plain =
          Maps.of(
              AbundanceEstimator.leastSquares(spectra, scene.noise(), Constraints.NONE),
              scene.cube(),
              4);

      double best = Maps.distance(exact, scene.abundances());
      assertThat(Maps.distance(ours, scene.abundances())).isLessThan(1.01 * best);
      assertThat(Maps.distance(ours, exact)).isLessThan(0.15 * best);
      assertThat(Maps.distance(plain.abundances(), scene.abundances())).isGreaterThan(1.03 * best);
    }
  }

  @Test
  void aNoisyBandCountsForLess() {
    double[][] flat = {{1, 1}};
    NoiseModel noise =
        new NoiseModel(new double[] {10, 20}, 0, new double[] {1, 4}, Double.POSITIVE_INFINITY);
    AbundanceEstimator step = AbundanceEstimator.likelihood(flat, noise, Constraints.NONE);

    Maps maps = Maps.of(step, cube(new float[][] {{15}, {30}}), 1);

    assertThat(maps.abundances()[0][0]).isCloseTo(6, within(1e-5f));
    assertThat(maps.errors()[0][0]).isCloseTo((float) Math.sqrt(0.8), within(1e-5f));
    assertThat(maps.residual()[0]).isCloseTo((float) Math.sqrt(1 + 16 / 4.0), within(1e-5f));
    assertThat(maps.summary().relativeError()).isCloseTo(Math.sqrt(17 / 1125.0), within(1e-6));
    assertThat(maps.summary().totals()[0]).isCloseTo(6, within(1e-5));
  }

  @Test
  void aGoodFitHasAResidualOfOneAndErrorsThatCoverTheTruth() {
    for (Recipe recipe :
        List.of(
            DYES.detector(CAMERA), DYES, MINERALS.detector(Detector.decibels(40).bandSpread(3)))) {
      Scene scene = recipe.build();
      Maps maps = solve(scene);

      assertThat(maps.summary().meanMisfit()).isBetween(0.9, 1.05);
      assertThat(maps.coverage(scene.abundances(), 4)).isBetween(0.93, 0.97);
      assertThat(maps.summary().missing()).isEmpty();
    }
  }

  @Test
  void leastSquaresReportsItsOwnWiderErrors() {
    Scene scene = MINERALS.detector(Detector.decibels(40).bandSpread(5)).build();
    Maps plain =
        Maps.of(
            AbundanceEstimator.leastSquares(
                scene.spectra().values(), scene.noise(), Constraints.NONE),
            scene.cube(),
            4);

    assertThat(plain.coverage(scene.abundances(), 4)).isBetween(0.93, 0.97);
    assertThat(size(plain.errors())).isGreaterThan(1.3 * size(solve(scene).errors()));
  }

  @Test
  void nearlyIdenticalDyesGetWideErrors() {
    double[][] spectra = {{0.5, 0.3, 0.2, 0}, {0.49, 0.31, 0.2, 0}, {0, 0, 0.2, 0.8}};
    AbundanceEstimator step =
        AbundanceEstimator.likelihood(spectra, NoiseModel.uniform(4, 0, 1, 0), Constraints.NONE);

    float[][] errors = Maps.of(step, cube(new float[][] {{500}, {300}, {400}, {800}}), 3).errors();

    assertThat(errors[2][0]).isBetween(30f, 40f);
    assertThat(errors[0][0]).isGreaterThan(1000);
    assertThat(errors[1][0]).isGreaterThan(1000);
  }

  @Test
  void exactDataLeaveATinyErrorAtAnyScale() {
    Scene scene = MINERALS.detector(Detector.NONE).build();
    for (double scale : new double[] {1e-9, 1, 1e6}) {
      ArrayCube cube = cube(Maps.scaled(scene.cube().values(), scale));
      for (NoiseModel noise :
          List.of(
              NoiseModel.uniform(30, 0, 0, scale * scale), NoiseModel.uniform(30, 0, scale, 0))) {
        Maps maps =
            Maps.of(
                AbundanceEstimator.likelihood(scene.spectra().values(), noise, Constraints.NONE),
                cube,
                4);

        float[][] truth = Maps.scaled(scene.abundances(), scale);
        assertThat(Maps.distance(maps.abundances(), truth)).isLessThan(2e-5 * size(truth));
        assertThat(maps.summary().relativeError()).isLessThan(1e-6);
        assertThat(size(maps.errors()) / scale).isBetween(1.0, 1e5);
      }
    }
  }

  @Property(tries = 40, seed = "1")
  void aPixelWithGapsIsSolvedAsIfThoseBandsWereNotThere(
      @ForAll @IntRange(min = 1, max = 12) int rank, @ForAll boolean photons, @ForAll long seed) {
    Random random = new Random(seed);
    int bands = rank + 5 + random.nextInt(9);
    double[][] spectra = new double[rank][];
    Arrays.setAll(spectra, k -> random.doubles(bands).map(u -> u * u * u + 0.02).toArray());
    float[][] values = new float[bands][60];
    for (int i = 0; i < 60; i++) {
      double[] h = random.doubles(rank).map(u -> Math.max(0, 4000 * u - 1000) + 30).toArray();
      for (int b = 0; b < bands; b++) {
        int band = b;
        double mean = IntStream.range(0, rank).mapToDouble(k -> h[k] * spectra[k][band]).sum();
        values[b][i] = (float) (mean + Math.sqrt(mean) * random.nextGaussian());
      }
    }
    Arrays.fill(values[0], Float.NaN);
    Arrays.fill(values[1], Float.NEGATIVE_INFINITY);
    double gain = photons ? 1 : 0;
    double[][] rest =
        Arrays.stream(spectra).map(s -> Arrays.copyOfRange(s, 2, bands)).toArray(double[][]::new);

    Maps gaps =
        Maps.of(
            AbundanceEstimator.likelihood(
                spectra, NoiseModel.uniform(bands, 0, gain, 9), Constraints.NONE),
            cube(values),
            rank);
    Maps without =
        Maps.of(
            AbundanceEstimator.likelihood(
                rest, NoiseModel.uniform(bands - 2, 0, gain, 9), Constraints.NONE),
            cube(Arrays.copyOfRange(values, 2, bands)),
            rank);

    assertThat(Maps.distance(gaps.abundances(), without.abundances()))
        .isLessThan(0.02 * size(without.errors()));
    assertThat(Maps.distance(gaps.errors(), without.errors()))
        .isLessThan(0.01 * size(without.errors()));
    assertThat(gaps.summary().relativeError() / without.summary().relativeError())
        .isCloseTo(1, within(0.01));
    assertThat(gaps.summary().meanMisfit() / without.summary().meanMisfit())
        .isCloseTo(1, within(0.01));
  }

  @Test
  void aClippedSampleIsLeftOutAndAPixelWithTooFewIsNaN() {
    double[][] spectra = {{2, 1, 0}, {0, 1, 2}};
    float[][] values = {
      {100, 100, Float.NaN, 20}, {70, 100, Float.NaN, 20}, {20, 20, Float.NaN, 20}
    };
    NoiseModel noise = new NoiseModel(new double[3], 1, new double[3], 100);

    Maps maps =
        Maps.of(AbundanceEstimator.likelihood(spectra, noise, Constraints.NONE), cube(values), 2);

    assertThat(maps.abundances()[0])
        .containsExactly(new float[] {60, Float.NaN, Float.NaN, 10}, within(1e-2f));
    assertThat(maps.residual()[1]).isNaN();
    assertThat(maps.errors()[1][2]).isNaN();
    assertThat(maps.summary().solvedPixels()).isEqualTo(2);
    assertThat(maps.summary().totals()).containsExactly(new double[] {70, 20}, within(1e-2));
    assertThat(maps.summary().relativeError()).isLessThan(1e-4);
  }

  @Test
  void moreSpectraThanBandsAndAZeroSpectrumStillFit() {
    double[][] spectra = {{1, 0}, {0, 0}, {1, 1}, {0, 1}, {2, 2}};
    for (double gain : new double[] {0, 1}) {
      AbundanceEstimator step =
          AbundanceEstimator.likelihood(
              spectra, NoiseModel.uniform(2, 0, gain, 1), Constraints.NONE);

      Maps maps = Maps.of(step, cube(new float[][] {{5, 0, 70}, {9, 0, 70}}), 5);

      assertThat(maps.summary().relativeError()).isLessThan(1e-4);
      assertThat(maps.abundances()[1]).containsOnly(0);
      assertThat(size(maps.errors())).isFinite();
    }
  }

  @Test
  void aModelsOwnSolverAndGivenMapsAgreeWithLeastSquares() {
    Scene scene = DYES.detector(CAMERA).build();
    scene.cube().values()[3][700] = Float.NaN;
    double[][] spectra = scene.spectra().values();
    DMatrixRMaj w = Matrices.transpose(new DMatrixRMaj(spectra));
    Maps plain =
        Maps.of(
            AbundanceEstimator.leastSquares(spectra, scene.noise(), Constraints.NONE),
            scene.cube(),
            4);

    for (AbundanceEstimator step :
        List.of(
            AbundanceEstimator.solvedBy(spectra, scene.noise(), () -> new Nnls(w)),
            AbundanceEstimator.given(spectra, scene.noise(), cube(plain.abundances())))) {
      Maps maps = Maps.of(step, scene.cube(), 4);
      assertThat(Maps.distance(maps.abundances(), plain.abundances())).isLessThan(0.01);
      assertThat(maps.residual()).containsExactly(plain.residual(), within(1e-2f));
    }
  }

  @Test
  void anOffsetCountedAsSignalKeepsTheResidualInUnitsOfTheNoise() {
    Scene scene = DYES.detector(CAMERA).build();
    double[][] spectra = Arrays.copyOf(scene.spectra().values(), 5);
    spectra[4] = new double[14];
    Arrays.fill(spectra[4], 1);

    Maps maps =
        Maps.of(
            AbundanceEstimator.leastSquares(
                spectra, scene.noise().withoutOffset(), Constraints.NONE),
            scene.cube(),
            5);

    assertThat(maps.summary().meanMisfit()).isBetween(0.85, 1.2);
  }

  @Test
  void onePixelIsSolvedAsInTheWholeImage() {
    Scene scene = DYES.detector(CAMERA).build();
    Maps maps = solve(scene);
    int pixel = Ranking.largest(scene.abundances()[1]);

    PixelFit fit = step(scene).fit(pixel, Kernels.column(scene.cube().values(), pixel));

    double fitted = 100;
    for (int k = 0; k < 4; k++) {
      assertThat(fit.abundances()[k]).isCloseTo(maps.abundances()[k][pixel], within(0.05));
      fitted += fit.abundances()[k] * scene.spectra().values()[k][5];
    }
    assertThat(fit.fitted()[5]).isCloseTo(fitted, within(0.01));
    assertThat(fit.misfit()).isCloseTo(maps.residual()[pixel], within(1e-3));
  }

  @Test
  void resultsAreTheSameOnAnyNumberOfThreads() {
    Scene scene = DYES.size(130, 130).detector(CAMERA.clipAt(900)).build();

    Maps many = Maps.of(step(scene), scene.cube(), 4, new Workers(4, Progress.NONE));

    assertThat(many)
        .usingRecursiveComparison()
        .ignoringFields("abundances", "errors", "residual")
        .isEqualTo(solve(scene));
    assertThat(Arrays.deepEquals(many.abundances(), solve(scene).abundances())).isTrue();
  }

  @Test
  void spectraOnOtherBandsAreRefused() {
    assertThatThrownBy(
            () ->
                AbundanceEstimator.likelihood(
                    new double[1][3], NoiseModel.uniform(4, 0, 1, 0), Constraints.NONE))
        .isInstanceOf(UnmixException.class)
        .hasMessageContaining("4 bands");
  }
}

package nmfunmix.unmix.rank;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.util.Arrays;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import nmfunmix.Progress;
import nmfunmix.UnmixException;
import nmfunmix.cube.ArrayCube;
import nmfunmix.cube.Bands;
import nmfunmix.cube.Cube;
import nmfunmix.cube.Grid;
import nmfunmix.linalg.Workers;
import nmfunmix.sim.Detector;
import nmfunmix.sim.Recipe;
import nmfunmix.sim.Scene;
import nmfunmix.sim.SharedScene;
import nmfunmix.sim.Specimen;
import nmfunmix.unmix.noise.NoiseEstimator;
import nmfunmix.unmix.noise.NoiseModel;
import nmfunmix.unmix.noise.NoiseOptions;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;
import org.junit.jupiter.params.provider.ValueSource;

class RankEstimatorTest {
  private static final Recipe DYES = Recipe.fluorescence().size(80, 80).bands(16);

  static Stream<Recipe> linearScenes() {
    return Stream.of(
        DYES,
        DYES.bands(4),
        DYES.bands(2).rank(2),
        DYES.rare(),
        DYES.detector(Detector.NONE),
        DYES.detector(Detector.photons(300).gain(16).offset(100).readNoise(6)),
        Recipe.reflectance().rank(6),
        Recipe.reflectance().size(400, 1),
        Recipe.reflectance().size(20, 20).bands(2000));
  }

  @ParameterizedTest
  @MethodSource("linearScenes")
  void countsTheComponentsWhoseEvidenceIsAboveTheFloor(Recipe recipe) {
    Scene scene = recipe.build();

    RankEstimate estimate = estimate(scene);

    assertThat(estimate.rank()).isEqualTo(scene.rank());
    assertThat(IntStream.range(0, estimate.evidence().length))
        .allMatch(k -> estimate.evidence()[k] > estimate.floor()[k] == k < scene.rank());
  }

  @Test
  void countsOneInASingleStain() {
    assertThat(estimate(DYES.only(1).build()).rank()).isEqualTo(1);
  }

  @Test
  void poolsNeighboursWhereSinglePixelsAreTooNoisy() {
    Recipe dim = Recipe.reflectance().specimen(Specimen.PATCHES).size(128, 128).bands(16);

    RankEstimate estimate = estimate(dim.detector(Detector.decibels(12)).build());

    assertThat(estimate.rank()).isEqualTo(4);
    assertThat(estimate.reason()).contains("pooled");
  }

  @Test
  void copesWhereNoSinglePixelIsBrighterThanTheNoise() {
    NoiseModel noise = NoiseModel.uniform(5, 0, 0, 100);

    assertThat(RankEstimator.estimate(constant(30, 7), noise, Workers.SERIAL).rank()).isEqualTo(1);
  }

  @ParameterizedTest
  @ValueSource(floats = {1e-9f, 1e6f})
  void ignoresScaleMissingSamplesAndHotPixels(float scale) {
    ArrayCube cube = DYES.build().cube();
    for (int i = 1; i <= 20; i++) {
      cube.values()[i % 16][300 * i] = 1e5f;
      cube.values()[i % 16][301 * i] = Float.NaN;
    }
    for (float[] band : cube.values()) {
      IntStream.range(0, band.length).forEach(pixel -> band[pixel] *= scale);
    }
    NoiseModel noise = NoiseModel.uniform(16, 0, scale, 0);

    assertThat(RankEstimator.estimate(cube, noise, Workers.SERIAL).rank()).isEqualTo(4);
  }

  @Test
  void givesTheSameEvidenceOnAnyNumberOfThreads() {
    Scene scene = DYES.build();
    Workers three = new Workers(3, Progress.NONE);

    assertThat(RankEstimator.estimate(scene.cube(), scene.noise(), three).evidence())
        .isEqualTo(estimate(scene).evidence());
  }

  @ParameterizedTest
  @ValueSource(ints = {1, 2, 30})
  void countsOneInAConstantImage(int side) {
    NoiseModel noise = NoiseModel.uniform(5, 0, 0, 0);

    RankEstimate estimate = RankEstimator.estimate(constant(side, 7), noise, Workers.SERIAL);

    assertThat(estimate.rank()).isEqualTo(1);
    assertThat(Arrays.stream(estimate.evidence())).allMatch(e -> e > 0 && Double.isFinite(e));
  }

  @Test
  void refusesAnImageWithoutSignal() {
    NoiseModel noise = NoiseModel.uniform(5, 0, 0, 1);

    assertThatThrownBy(() -> RankEstimator.estimate(constant(8, Float.NaN), noise, Workers.SERIAL))
        .isInstanceOf(UnmixException.class)
        .hasMessageContaining("No usable pixel");
  }

  @ParameterizedTest
  @ValueSource(strings = {"samson", "jasper", "urban", "cells"})
  void isWithinOneOnRealScenes(String name) {
    SharedScene scene = SharedScene.load(name);

    assertThat(estimate(scene.cube()).rank()).isBetween(scene.rank() - 1, scene.rank() + 1);
  }

  private static RankEstimate estimate(Scene scene) {
    return RankEstimator.estimate(scene.cube(), scene.noise(), Workers.SERIAL);
  }

  private static RankEstimate estimate(Cube cube) {
    NoiseModel noise = NoiseEstimator.estimate(cube, NoiseOptions.DEFAULT, Workers.SERIAL);
    return RankEstimator.estimate(cube, noise, Workers.SERIAL);
  }

  private static Cube constant(int side, float value) {
    float[][] values = new float[5][side * side];
    Arrays.stream(values).forEach(band -> Arrays.fill(band, value));
    return new ArrayCube(Grid.of(side, side), Bands.numbered(5), values);
  }
}

package nmfunmix.unmix.rank;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.util.Arrays;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import nmfunmix.UnmixException;
import nmfunmix.cube.ArrayCube;
import nmfunmix.cube.Bands;
import nmfunmix.cube.Cube;
import nmfunmix.cube.Grid;
import nmfunmix.sim.Detector;
import nmfunmix.sim.Recipe;
import nmfunmix.sim.Scene;
import nmfunmix.sim.SharedScene;
import nmfunmix.sim.Specimen;
import nmfunmix.sim.Trial;
import nmfunmix.unmix.noise.NoiseModel;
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
  }

  @Test
  void copesWhereNoSinglePixelIsBrighterThanTheNoise() {
    NoiseModel noise = NoiseModel.uniform(5, 0, 0, 100);

    assertThat(Trial.of(constant(30, 7), noise, 0).estimateRank().rank()).isEqualTo(1);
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

    assertThat(Trial.of(cube, noise, 0).estimateRank().rank()).isEqualTo(4);
  }

  @Test
  void givesTheSameEvidenceOnAnyNumberOfThreads() {
    Scene scene = DYES.build();

    assertThat(Trial.of(scene).onThreads(3).estimateRank().evidence())
        .isEqualTo(estimate(scene).evidence());
  }

  @ParameterizedTest
  @ValueSource(ints = {1, 2, 30})
  void countsOneInAConstantImage(int side) {
    NoiseModel noise = NoiseModel.uniform(5, 0, 0, 0);

    RankEstimate estimate = Trial.of(constant(side, 7), noise, 0).estimateRank();

    assertThat(estimate.rank()).isEqualTo(1);
    assertThat(Arrays.stream(estimate.evidence())).allMatch(e -> e > 0 && Double.isFinite(e));
  }

  @Test
  void refusesAnImageWithoutSignal() {
    NoiseModel noise = NoiseModel.uniform(5, 0, 0, 1);

    assertThatThrownBy(() -> Trial.of(constant(8, Float.NaN), noise, 0).estimateRank())
        .isInstanceOf(UnmixException.class)
        .hasMessageContaining("Every sample");
  }

  @ParameterizedTest
  @ValueSource(strings = {"samson", "jasper", "urban", "cells"})
  void isWithinOneOnRealScenes(String name) {
    SharedScene scene = SharedScene.load(name);

    assertThat(estimate(scene.cube()).rank()).isBetween(scene.rank() - 1, scene.rank() + 1);
  }

  private static RankEstimate estimate(Scene scene) {
    return Trial.of(scene.cube(), scene.noise(), 0).estimateRank();
  }

  private static RankEstimate estimate(Cube cube) {
    return Trial.of(cube, 0).estimateRank();
  }

  private static Cube constant(int side, float value) {
    float[][] values = new float[5][side * side];
    Arrays.stream(values).forEach(band -> Arrays.fill(band, value));
    return new ArrayCube(Grid.of(side, side), Bands.numbered(5), values);
  }
}

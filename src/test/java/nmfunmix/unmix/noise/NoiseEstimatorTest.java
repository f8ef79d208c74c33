package nmfunmix.unmix.noise;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.within;
import static org.assertj.core.api.Assertions.withinPercentage;

import java.util.Arrays;
import java.util.List;
import java.util.Random;
import java.util.stream.IntStream;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.constraints.IntRange;
import nmfunmix.UnmixException;
import nmfunmix.UsageException;
import nmfunmix.cube.ArrayCube;
import nmfunmix.cube.Bands;
import nmfunmix.cube.Cube;
import nmfunmix.cube.Grid;
import nmfunmix.linalg.Vectors;
import nmfunmix.linalg.Workers;
import nmfunmix.sim.Detector;
import nmfunmix.sim.Recipe;
import nmfunmix.sim.Scene;
import nmfunmix.sim.Scenes;
import nmfunmix.sim.SharedScene;
import nmfunmix.sim.Specimen;
import nmfunmix.sim.Trial;
import nmfunmix.unmix.sample.PixelSample;
import nmfunmix.unmix.sample.SamplingPlan;
import org.junit.jupiter.api.Test;

class NoiseEstimatorTest {
  private static final Detector CAMERA = Detector.photons(400).gain(16).offset(100).readNoise(6);
  private static final Recipe DYES = Recipe.fluorescence().size(96, 96).bands(12).detector(CAMERA);
  private static final Recipe MINERALS = Recipe.reflectance().size(48, 48).bands(40);

  private interface Change {
    double of(int band, int pixel, float value);
  }

  private static NoiseModel estimate(Cube cube) {
    return estimate(cube, NoiseOptions.DEFAULT);
  }

  private static NoiseModel estimate(Cube cube, NoiseOptions options) {
    return Trial.noise(cube, options, Workers.SERIAL);
  }

  private static ArrayCube changed(Recipe recipe, Change change) {
    ArrayCube cube = recipe.build().cube();
    for (int b = 0; b < cube.values().length; b++) {
      float[] band = cube.values()[b];
      for (int i = 0; i < band.length; i++) {
        band[i] = (float) change.of(b, i, band[i]);
      }
    }
    return cube;
  }

  private static void assertOffset(NoiseModel noise, double offset, double tolerance) {
    for (double found : noise.offset()) {
      assertThat(found).isCloseTo(offset, within(tolerance));
    }
  }

  private static void assertCamera(NoiseModel noise, double scale) {
    assertThat(noise.gain()).isCloseTo(16 * scale, withinPercentage(10));
    assertOffset(noise, 100 * scale, 0.8 * scale);
    assertThat(Math.sqrt(noise.readVariance()[0])).isCloseTo(6 * scale, withinPercentage(15));
  }

  @Test
  void findsACameraAtAnyScale() {
    for (double scale : new double[] {1e-9, 1, 1e6}) {
      assertCamera(estimate(changed(DYES, (b, i, x) -> scale * x)), scale);
    }
  }

  @Test
  void needsNoSpareBands() {
    assertCamera(estimate(DYES.bands(4).specimen(Specimen.BLOBS).build().cube()), 1);
    assertCamera(estimate(DYES.bands(2).rank(2).specimen(Specimen.BLOBS).build().cube()), 1);
  }

  @Test
  void aSmallImageInWhichOnlyTheGroundIsSmoothStillShowsPhotonNoise() {
    for (int bands : new int[] {4, 6}) {
      Cube cube = DYES.size(32, 28).bands(bands).detector(Detector.photons(3000)).build().cube();

      assertThat(estimate(cube).gain()).isBetween(0.5, 3.0);
    }
  }

  @Test
  void dimCountsWithNeitherSpareBandsNorCoherenceGetNoOffset() {
    Recipe recipe =
        DYES.bands(6).rank(6).specimen(Specimen.INDEPENDENT).detector(Detector.photons(32));

    assertThat(estimate(recipe.build().cube()).offset()).containsOnly(0);
  }

  @Test
  void findsTheOffsetOfANoisyCameraUnderAHaze() {
    Detector noisy = Detector.photons(600).gain(0.5).offset(100).readNoise(8);

    assertOffset(estimate(DYES.bands(8).background(0.1).detector(noisy).build().cube()), 100, 2);
  }

  @Test
  void theFewPatchesThatClippingLeavesWholeDoNotOutvoteTheBands() {
    NoiseModel noise = estimate(Scenes.varied(20_014).cube());

    assertThat(noise.gain()).isCloseTo(13.1, withinPercentage(10));
    assertOffset(noise, 190, 2 * 13.1);
  }

  @Test
  void aBandThatNoDyeReachesDoesNotHideThePhotonNoise() {
    NoiseModel noise = estimate(Scenes.varied(7078).cube());

    assertThat(noise.gain()).isCloseTo(2.75, withinPercentage(10));
    assertOffset(noise, 81, 0.1);
  }

  @Test
  void evenlyLitCountsAreKnownByAVarianceThatEqualsTheMean() {
    Recipe even = DYES.bands(4).specimen(Specimen.INDEPENDENT);

    assertThat(estimate(even.detector(Detector.photons(1000)).build().cube()).gain()).isEqualTo(1);
    Cube gaussian =
        changed(even.detector(Detector.decibels(30)), (b, i, x) -> Math.abs(Math.rint(x)));
    assertThat(estimate(gaussian).gain()).isZero();
  }

  @Test
  void needsNoSpatialCoherence() {
    ArrayCube cube = DYES.build().cube();
    assertCamera(
        estimate(changed(DYES, (b, i, x) -> cube.values()[b][(int) (i * 4099L % (96 * 96))])), 1);
  }

  @Test
  void readsALineOrAColumnOfPixels() {
    ArrayCube cube = DYES.bands(4).specimen(Specimen.BLOBS).build().cube();
    for (Grid grid : List.of(Grid.of(96 * 96, 1), Grid.of(1, 96 * 96))) {
      assertCamera(estimate(new ArrayCube(grid, cube.bands(), cube.values())), 1);
    }
  }

  @Test
  void ignoresMissingSamplesDeadBandsHotPixelsAndPadding() {
    Random random = new Random(1);
    for (Change damage :
        List.<Change>of(
            (b, i, x) -> random.nextDouble() < 0.1 ? Double.NaN : x,
            (b, i, x) -> b == 3 ? 0 : b == 7 ? Double.NaN : x,
            (b, i, x) -> random.nextDouble() < 5e-4 ? x + 20_000 + 30_000 * random.nextDouble() : x,
            (b, i, x) -> i % 96 < 20 ? 0 : x,
            (b, i, x) -> Math.min(x, 1023))) {
      assertCamera(estimate(changed(DYES, damage)), 1);
    }
  }

  @Test
  void cosmicRaysDoNotCountAsNoise() {
    Random random = new Random(2);
    Recipe map = MINERALS.bands(200).detector(Detector.decibels(40));
    Cube cube =
        changed(
            map, (b, i, x) -> random.nextDouble() < 3e-4 ? x + 2e4 * random.nextExponential() : x);

    NoiseModel noise = estimate(cube);

    assertThat(noise.kind()).isEqualTo(NoiseKind.READ);
    assertThat(noise.readVariance()[0])
        .isCloseTo(map.build().noise().readVariance()[0], withinPercentage(10));
  }

  @Test
  void findsASmallRegionInALargeMask() {
    ArrayCube cube =
        changed(
            DYES.size(400, 400).bands(8).detector(Detector.decibels(30)),
            (b, i, x) -> i / 400 > 370 && i % 400 < 30 ? x : Double.NaN);
    double truth =
        DYES.size(400, 400)
            .bands(8)
            .detector(Detector.decibels(30))
            .build()
            .noise()
            .readVariance()[0];

    assertThat(estimate(cube).readVariance()[0]).isCloseTo(truth, withinPercentage(15));
  }

  @Test
  void findsAnOffsetForEachBand() {
    NoiseModel noise = estimate(changed(DYES, (b, i, x) -> x + 30 * (b % 3)));

    assertThat(noise.offset())
        .containsExactly(
            IntStream.range(0, 12).mapToDouble(b -> 100 + 30 * (b % 3)).toArray(), within(1.5));
    assertThat(noise.gain()).isCloseTo(16, withinPercentage(5));
  }

  @Test
  void findsAnOffsetThatIsNegativeOrHasNoPhotonNoiseToShowIt() {
    assertOffset(estimate(changed(DYES, (b, i, x) -> x - 130)), -30, 0.8);
    assertOffset(estimate(changed(DYES, (b, i, x) -> x - 100)), 0, 0);
    NoiseModel gaussian =
        estimate(DYES.detector(Detector.decibels(30).offset(2000)).build().cube());
    assertThat(gaussian.kind()).isEqualTo(NoiseKind.READ);
    assertOffset(gaussian, 2000, 0.1 * Math.sqrt(gaussian.readVariance()[0]));
  }

  @Test
  void findsTheOffsetWhereNoPixelIsDark() {
    Recipe covered = DYES.bands(32).specimen(Specimen.INDEPENDENT);
    assertOffset(estimate(covered.build().cube()), 100, 16);
  }

  @Test
  void aBandThatNoDyeReachesShowsTheOffsetOfANoisyCameraWithNoDarkPixel() {
    Detector noisy = Detector.photons(400).gain(2).offset(100).readNoise(24);
    Recipe covered = DYES.rank(3).seed(12).specimen(Specimen.INDEPENDENT).detector(noisy);

    assertOffset(estimate(covered.build().cube()), 100, 2);
  }

  @Test
  void plainCountsHaveNoOffsetEvenWithNoEmptyBackground() {
    Recipe counts = DYES.detector(Detector.photons(2000));
    for (Recipe recipe :
        List.of(
            counts,
            counts.background(0.25),
            counts.specimen(Specimen.INDEPENDENT),
            MINERALS.specimen(Specimen.PATCHES).detector(Detector.photons(4000)))) {
      NoiseModel noise = estimate(recipe.build().cube());

      assertThat(noise.offset()).containsOnly(0);
      assertThat(noise.gain()).isEqualTo(1);
      assertThat(noise.readVariance()).containsOnly(0);
    }
  }

  @Test
  void tellsEvenNoiseFromNoiseThatDiffersByBand() {
    for (double spread : new double[] {1, 3}) {
      Scene scene = MINERALS.detector(Detector.decibels(30).bandSpread(spread)).build();
      NoiseModel noise = estimate(scene.cube());

      assertThat(noise.kind()).isEqualTo(spread == 1 ? NoiseKind.READ : NoiseKind.PER_BAND);
      assertThat(noise.offset()).containsOnly(0);
      for (int b = 0; b < 40; b++) {
        assertThat(noise.readVariance()[b])
            .isCloseTo(scene.noise().readVariance()[b], withinPercentage(20));
      }
    }
  }

  @Test
  void copesWithFarMoreBandsThanPixels() {
    for (int side : new int[] {1, 3, 6}) {
      Scene scene = MINERALS.size(side, side).bands(2000).build();

      assertThat(Vectors.mean(estimate(scene.cube()).readVariance()))
          .isCloseTo(scene.noise().readVariance()[0], withinPercentage(20));
    }
  }

  @Test
  void exactDataHaveNextToNoNoiseAndKeepTheirOffset() {
    for (double offset : new double[] {0, 300}) {
      NoiseModel noise = estimate(DYES.detector(Detector.NONE.offset(offset)).build().cube());

      assertThat(noise.gain()).isZero();
      assertThat(noise.readVariance()[0]).isStrictlyBetween(0.0, 0.1);
      assertOffset(noise, offset, offset / 1000);
    }
  }

  @Property(tries = 150, seed = "3")
  void anyImageGetsAUsableModel(
      @ForAll @IntRange(min = 1, max = 40) int width,
      @ForAll @IntRange(min = 1, max = 14) int height,
      @ForAll @IntRange(min = 1, max = 9) int bands,
      @ForAll @IntRange(max = 6) int content,
      @ForAll NoiseKind kind) {
    Random random = new Random(width);
    float[][] values = new float[bands][width * height];
    for (float[] band : values) {
      for (int i = 0; i < band.length; i++) {
        float noise = (float) random.nextGaussian();
        float[] choices = {
          0, 7, Float.NaN, noise, i % 2, noise > 0 ? Float.NaN : noise, noise > 2 ? 9 : 0
        };
        band[i] = choices[content];
      }
    }

    NoiseModel noise =
        unprepared(
            new ArrayCube(Grid.of(width, height), Bands.numbered(bands), values),
            NoiseOptions.DEFAULT.withKind(kind));

    assertThat(Arrays.stream(noise.offset())).hasSize(bands).allMatch(Double::isFinite);
    for (int b = 0; b < bands; b++) {
      assertThat(noise.variance(b, 1)).isPositive().isFinite();
    }
  }

  @Test
  void whatIsGivenIsKeptAndTheRestEstimated() {
    Cube cube = DYES.build().cube();
    NoiseOptions none = NoiseOptions.DEFAULT;

    assertThat(estimate(cube, none.withOffset(99.5)).offset()).containsOnly(99.5);
    assertThat(estimate(cube, none.withGain(15)).gain()).isEqualTo(15);
    assertThat(estimate(cube, none.withReadNoise(6.5)).readVariance()).containsOnly(42.25);
    assertThat(estimate(cube, none.withSaturation(900)).saturation()).isEqualTo(900);
    for (NoiseOptions options :
        List.of(
            none.withOffset(99.5),
            none.withGain(15),
            none.withReadNoise(6.5),
            none.withSaturation(900))) {
      assertCamera(estimate(cube, options), 1);
    }
    for (NoiseKind kind : List.of(NoiseKind.PHOTON, NoiseKind.READ, NoiseKind.PER_BAND)) {
      assertThat(estimate(cube, none.withKind(kind)).kind()).isEqualTo(kind);
    }
  }

  @Test
  void impossibleOptionsAreRefused() {
    assertThatThrownBy(() -> NoiseOptions.DEFAULT.withGain(-1)).isInstanceOf(UsageException.class);
    assertThatThrownBy(() -> NoiseOptions.DEFAULT.withKind(NoiseKind.READ).withGain(2))
        .isInstanceOf(UsageException.class);
    assertThatThrownBy(() -> estimate(DYES.build().cube(), NoiseOptions.DEFAULT.withOffset(1, 2)))
        .isInstanceOf(UnmixException.class)
        .hasMessageContaining("has 2 values and the image has 12 bands");
  }

  @Test
  void recordedScenesGetTheirOffsets() {
    assertCamera(ofScene("fluo-camera"), 1);
    for (String name :
        List.of("samson", "jasper", "urban", "minerals-patches", "cells", "fluo-colocalised")) {
      assertThat(ofScene(name).offset()).as(name).containsOnly(0);
    }
  }

  private static NoiseModel ofScene(String name) {
    return estimate(SharedScene.load(name).cube());
  }

  private static NoiseModel unprepared(Cube cube, NoiseOptions options) {
    return new PixelSample(cube, options, SamplingPlan.DEFAULT, Workers.SERIAL).noise();
  }
}

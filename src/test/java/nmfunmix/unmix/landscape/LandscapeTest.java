package nmfunmix.unmix.landscape;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.Arrays;
import java.util.List;
import java.util.Random;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import nmfunmix.Progress;
import nmfunmix.cube.Cube;
import nmfunmix.factor.Known;
import nmfunmix.linalg.Workers;
import nmfunmix.sim.Detector;
import nmfunmix.sim.Materials;
import nmfunmix.sim.Recipe;
import nmfunmix.sim.Scene;
import nmfunmix.sim.Scenes;
import nmfunmix.sim.Score;
import nmfunmix.sim.SharedScene;
import nmfunmix.sim.Specimen;
import nmfunmix.unmix.learn.Endmember;
import nmfunmix.unmix.learn.Learnt;
import nmfunmix.unmix.learn.Lesson;
import nmfunmix.unmix.learn.Verdict;
import nmfunmix.unmix.library.SpectralAngle;
import nmfunmix.unmix.noise.NoiseEstimator;
import nmfunmix.unmix.noise.NoiseModel;
import nmfunmix.unmix.noise.NoiseOptions;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.MethodSource;
import org.junit.jupiter.params.provider.ValueSource;

class LandscapeTest {
  private static final Recipe LAND =
      Recipe.reflectance()
          .specimen(Specimen.LANDSCAPE)
          .bands(32)
          .rank(3)
          .variability(0.04)
          .detector(Detector.decibels(36));

  static Stream<Recipe> linearScenes() {
    Recipe dyes = Recipe.fluorescence().size(64, 64);
    return Stream.of(
        dyes.detector(Detector.photons(30)),
        dyes.detector(Detector.photons(5000)),
        dyes.detector(Detector.NONE),
        dyes.bands(4),
        Recipe.reflectance().detector(Detector.decibels(50)),
        Recipe.reflectance().specimen(Specimen.PATCHES));
  }

  @ParameterizedTest
  @MethodSource("linearScenes")
  void leavesFixedSpectraToTheLinearModelEvenIfTheRankIsTooLow(Recipe recipe) {
    Scene scene = recipe.build();
    for (int rank = scene.rank() - 1; rank <= scene.rank(); rank++) {
      assertThat(Landscape.learn(lesson(scene.cube(), scene.noise(), rank))).isEmpty();
    }
  }

  @Test
  void doesNotTakePhotonNoiseThatTheModelMissesForVariation() {
    Scene scene = Recipe.fluorescence().bands(8).detector(Detector.photons(50)).build();

    assertThat(Landscape.learn(lesson(scene.cube(), NoiseModel.uniform(8, 0, 0, 0.01), 4)))
        .isEmpty();
  }

  @Test
  void seesVariationOfSpectraWithDistinctPeaks() {
    Scene scene = LAND.materials(Materials.DYES).variability(0.3).build();

    assertThat(Landscape.learn(lesson(scene.cube(), scene.noise(), 3))).isPresent();
  }

  @Test
  void seesVariationThatIsBelowTheNoiseOfOnePixel() {
    Scene scene = LAND.size(96, 96).detector(Detector.decibels(22)).build();

    assertThat(scene.meanAngle(spectra(learn(scene, Known.NONE)))).isLessThan(2);
  }

  @Test
  void findsEachMaterialAndAPixelInWhichItIsPure() {
    Scene scene = LAND.build();

    Learnt learnt = learn(scene, Known.NONE);

    assertThat(scene.meanAngle(spectra(learnt))).isLessThan(1.5);
    int[] found = Score.matching(spectra(learnt), scene.spectra().values());
    for (int k = 0; k < found.length; k++) {
      Endmember endmember = learnt.endmembers().get(found[k]);
      int pixel = (int) endmember.purePixel();
      double total = Arrays.stream(scene.abundances()).mapToDouble(map -> map[pixel]).sum();
      assertThat(endmember.verdict()).isEqualTo(Verdict.PURE_PIXELS);
      assertThat(scene.abundances()[k][pixel] / total).isGreaterThan(0.9);
    }
  }

  @Test
  void saysThatMaterialsWhichAreNeverPureMayBeMixed() {
    List<Endmember> found = learn(LAND.purity(0.7).build(), Known.NONE).endmembers();

    assertThat(found).extracting(Endmember::verdict).contains(Verdict.MAY_BE_MIXED);
    for (int k = 0; k < found.size(); k++) {
      if (found.get(k).verdict() == Verdict.MAY_BE_MIXED) {
        assertThat(found.get(k).other()).isBetween(0, 2).isNotEqualTo(k);
        assertThat(found.get(k).purePixel()).isNegative();
      }
    }
  }

  @Test
  void callsTheSecondShadeOfAMaterialRedundant() {
    Scene scene = Scenes.variedLandscape(1).size(64, 64).build();

    Learnt learnt =
        Landscape.learn(lesson(scene.cube(), scene.noise(), scene.rank() + 1)).orElseThrow();

    assertThat(learnt.endmembers())
        .extracting(Endmember::verdict)
        .containsOnlyOnce(Verdict.REDUNDANT);
  }

  @Test
  void keepsARareMaterialThatIsOnlyALittleOdderThanTheVariation() {
    Scene scene = Scenes.variedLandscape(6).size(110, 110).bands(32).rare().build();

    assertThat(scene.meanAngle(spectra(learn(scene, Known.NONE)))).isLessThan(3);
  }

  @Test
  void uncertaintyBandsHoldMostOfTheTruth() {
    int inside = 0;
    double width = 0;
    for (int seed = 0; seed < 4; seed++) {
      Scene scene = LAND.seed(seed).build();
      Learnt learnt = learn(scene, Known.NONE);
      int[] found = Score.matching(spectra(learnt), scene.spectra().values());
      for (int k = 0; k < found.length; k++) {
        Endmember endmember = learnt.endmembers().get(found[k]);
        double total = Arrays.stream(endmember.spectrum()).sum();
        for (int b = 0; b < 32; b++) {
          double error = total * scene.spectra().values()[k][b] - endmember.spectrum()[b];
          inside += Math.abs(error) <= endmember.uncertainty()[b] ? 1 : 0;
        }
        width += Arrays.stream(endmember.uncertainty()).sum() / total;
      }
    }
    assertThat(inside / (4.0 * 3 * 32)).isGreaterThan(0.85);
    assertThat(width / (4 * 3)).isLessThan(0.1);
  }

  @Test
  void holdsAKnownSpectrumOrStartsFromIt() {
    Scene scene = LAND.build();
    double[][] truth = scene.spectra().values();
    double[] rough =
        IntStream.range(0, 32).mapToDouble(b -> 3 * truth[2][b] + truth[0][b]).toArray();

    Learnt held = learn(scene, new Known(new double[][] {truth[2]}, true));
    Learnt started = learn(scene, new Known(new double[][] {rough}, false));

    assertThat(spectra(held)[0]).isEqualTo(truth[2]);
    assertThat(held.endmembers().get(0).verdict()).isEqualTo(Verdict.GIVEN);
    assertThat(scene.meanAngle(spectra(held))).isLessThan(1.5);
    assertThat(SpectralAngle.degrees(spectra(started)[0], truth[2]))
        .isLessThan(SpectralAngle.degrees(rough, truth[2]) / 2);
  }

  @Test
  void keepsADistinctMaterialThatTheSampleMisses() {
    Scene scene = LAND.size(200, 200).build();
    double[] rare = IntStream.range(0, 32).mapToDouble(b -> 2000 + 3000 * (b / 8 % 2)).toArray();
    for (int b = 0; b < 32; b++) {
      for (int pixel : new int[] {9050, 9051, 9250, 9251}) {
        scene.cube().values()[b][pixel] = (float) rare[b];
      }
    }

    double[][] spectra =
        spectra(Landscape.learn(lesson(scene.cube(), scene.noise(), 4)).orElseThrow());

    assertThat(Score.meanAngle(spectra, new double[][] {rare})).isLessThan(1);
    assertThat(scene.meanAngle(spectra)).isLessThan(1.5);
  }

  @ParameterizedTest
  @ValueSource(floats = {1e-9f, 1e6f})
  void ignoresScaleHotPixelsMissingSamplesAndABandOfNoise(float scale) {
    Scene scene = LAND.build();
    double[][] expected = spectra(learn(scene, Known.NONE));
    float[][] values = scene.cube().values();
    for (int i = 1; i <= 20; i++) {
      values[i][190 * i] = 1e6f;
      values[i][191 * i] = Float.NaN;
    }
    Random random = new Random(1);
    IntStream.range(0, 64 * 64)
        .forEach(p -> values[31][p] += (float) (8000 * random.nextGaussian()));
    for (float[] band : values) {
      IntStream.range(0, band.length).forEach(pixel -> band[pixel] *= scale);
    }

    double[][] found = spectra(Landscape.learn(lesson(scene.cube(), 3)).orElseThrow());

    assertThat(Score.meanAngle(withoutLastBand(found), withoutLastBand(expected))).isLessThan(0.5);
  }

  @Test
  void givesIdenticalResultsOnAnyNumberOfThreads() {
    Scene scene = LAND.build();
    Lesson threaded =
        new Lesson(scene.cube(), scene.noise(), 3, Known.NONE, 0, 0, new Workers(3, Progress.NONE));

    assertThat(Landscape.learn(threaded).orElseThrow())
        .usingRecursiveComparison()
        .isEqualTo(learn(scene, Known.NONE));
  }

  @ParameterizedTest
  @CsvSource({"samson, 1.3", "jasper, 3.0", "urban, 4.0"})
  void reachesTheTargetOnRealLandscapes(String name, double degrees) {
    SharedScene scene = SharedScene.load(name);

    Learnt learnt = Landscape.learn(lesson(scene.cube(), scene.rank())).orElseThrow();

    assertThat(scene.meanAngle(spectra(learnt))).isLessThan(degrees);
  }

  @Test
  void leavesRealDyesToTheLinearModel() {
    assertThat(Landscape.learn(lesson(SharedScene.load("cells").cube(), 4))).isEmpty();
  }

  private static Learnt learn(Scene scene, Known known) {
    return Landscape.learn(
            new Lesson(scene.cube(), scene.noise(), scene.rank(), known, 0, 0, Workers.SERIAL))
        .orElseThrow();
  }

  private static Lesson lesson(Cube cube, int rank) {
    return lesson(cube, NoiseEstimator.estimate(cube, NoiseOptions.DEFAULT, Workers.SERIAL), rank);
  }

  private static Lesson lesson(Cube cube, NoiseModel noise, int rank) {
    return new Lesson(cube, noise, rank, Known.NONE, 0, 0, Workers.SERIAL);
  }

  private static double[][] spectra(Learnt learnt) {
    return learnt.endmembers().stream().map(Endmember::spectrum).toArray(double[][]::new);
  }

  private static double[][] withoutLastBand(double[][] spectra) {
    return Arrays.stream(spectra).map(s -> Arrays.copyOf(s, s.length - 1)).toArray(double[][]::new);
  }
}

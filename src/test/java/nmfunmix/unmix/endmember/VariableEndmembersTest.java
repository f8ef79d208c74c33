package nmfunmix.unmix.endmember;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import java.util.Arrays;
import java.util.List;
import java.util.Random;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import nmfunmix.factor.KnownSpectra;
import nmfunmix.sim.Detector;
import nmfunmix.sim.Materials;
import nmfunmix.sim.Recipe;
import nmfunmix.sim.Scene;
import nmfunmix.sim.Scenes;
import nmfunmix.sim.Score;
import nmfunmix.sim.SharedScene;
import nmfunmix.sim.Specimen;
import nmfunmix.sim.Trial;
import nmfunmix.unmix.Endmember;
import nmfunmix.unmix.Solution;
import nmfunmix.unmix.library.SpectralAngle;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;
import org.junit.jupiter.params.provider.ValueSource;

class VariableEndmembersTest {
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
      assertThat(varies(Trial.of(scene.cube(), scene.noise(), rank))).isFalse();
    }
  }

  @Test
  void doesNotTakePhotonNoiseForVariation() {
    Scene scene = Recipe.fluorescence().bands(8).detector(Detector.photons(50)).build();

    assertThat(varies(Trial.of(scene.cube(), 4))).isFalse();
  }

  @Test
  void seesVariationOfSpectraWithDistinctPeaks() {
    Scene scene = LAND.materials(Materials.DYES).variability(0.3).build();

    assertThat(varies(Trial.of(scene.cube(), scene.noise(), 3))).isTrue();
  }

  @Test
  void seesVariationThatIsBelowTheNoiseOfOnePixel() {
    Scene scene = LAND.size(96, 96).detector(Detector.decibels(22)).build();

    assertThat(scene.meanAngle(spectra(learn(scene, KnownSpectra.NONE)))).isLessThan(2);
  }

  @Test
  void findsEachMaterialAndAPixelInWhichItIsPure() {
    Scene scene = LAND.build();

    Solution learnt = learn(scene, KnownSpectra.NONE);

    assertThat(scene.meanAngle(spectra(learnt))).isLessThan(1.5);
    int[] found = Score.matching(spectra(learnt), scene.spectra().values());
    for (int k = 0; k < found.length; k++) {
      Endmember endmember = learnt.components().get(found[k]);

      assertThat(endmember.verdict()).isEqualTo(Verdict.PURE_PIXELS);
      assertThat(Trial.purity(scene, k, endmember)).isGreaterThan(0.9);
    }
  }

  @Test
  void doubtsMaterialsThatAreNeverPure() {
    List<Endmember> found = learn(LAND.purity(0.7).build(), KnownSpectra.NONE).components();

    assertThat(found).anyMatch(endmember -> endmember.verdict() != Verdict.PURE_PIXELS);
  }

  @Test
  void callsTheSecondShadeOfAMaterialRedundant() {
    Scene scene = Scenes.variedLandscape(1).size(64, 64).build();

    Solution learnt = Trial.of(scene.cube(), scene.noise(), scene.rank() + 1).learn();

    assertThat(learnt.components())
        .extracting(Endmember::verdict)
        .containsOnlyOnce(Verdict.REDUNDANT);
  }

  @Test
  void keepsARareMaterialThatIsOnlyALittleOdderThanTheVariation() {
    Scene scene = Scenes.variedLandscape(6).size(110, 110).bands(32).rare().build();

    assertThat(scene.meanAngle(spectra(learn(scene, KnownSpectra.NONE)))).isLessThan(3);
  }

  @Test
  void uncertaintyBandsHoldMostOfTheTruth() {
    int inside = 0;
    double width = 0;
    for (int seed = 0; seed < 4; seed++) {
      Scene scene = LAND.seed(seed).build();
      Solution learnt = learn(scene, KnownSpectra.NONE);
      int[] found = Score.matching(spectra(learnt), scene.spectra().values());
      for (int k = 0; k < found.length; k++) {
        Endmember endmember = learnt.components().get(found[k]);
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

    Solution held = learn(scene, new KnownSpectra(new double[][] {truth[2]}, true));
    Solution started = learn(scene, new KnownSpectra(new double[][] {rough}, false));

    assertThat(spectra(held)[0]).containsExactly(truth[2], within(1e-12));
    assertThat(held.components().get(0).verdict()).isEqualTo(Verdict.GIVEN);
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

    double[][] spectra = spectra(Trial.of(scene.cube(), scene.noise(), 4).learn());

    assertThat(Score.meanAngle(spectra, new double[][] {rare})).isLessThan(1);
    assertThat(scene.meanAngle(spectra)).isLessThan(1.5);
  }

  @ParameterizedTest
  @ValueSource(floats = {1e-9f, 1e6f})
  void ignoresScaleHotPixelsMissingSamplesAndABandOfNoise(float scale) {
    Scene scene = LAND.build();
    double[][] expected = spectra(learn(scene, KnownSpectra.NONE));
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

    double[][] found = spectra(Trial.of(scene.cube(), 3).learn());

    assertThat(Score.meanAngle(withoutLastBand(found), withoutLastBand(expected))).isLessThan(0.5);
  }

  @Test
  void givesIdenticalResultsOnAnyNumberOfThreads() {
    Scene scene = LAND.build();
    Trial threaded = Trial.of(scene).onThreads(3);

    assertThat(threaded.learn())
        .usingRecursiveComparison()
        .isEqualTo(learn(scene, KnownSpectra.NONE));
  }

  @Test
  void leavesRealDyesToTheLinearModel() {
    assertThat(varies(Trial.of(SharedScene.load("cells").cube(), 4))).isFalse();
  }

  private static Solution learn(Scene scene, KnownSpectra known) {
    return Trial.of(scene, scene.rank(), known).learn();
  }

  private static boolean varies(Trial trial) {
    return trial.learn().explanation().contains("materials vary");
  }

  private static double[][] spectra(Solution solution) {
    return Trial.spectra(solution);
  }

  private static double[][] withoutLastBand(double[][] spectra) {
    return Arrays.stream(spectra).map(s -> Arrays.copyOf(s, s.length - 1)).toArray(double[][]::new);
  }
}

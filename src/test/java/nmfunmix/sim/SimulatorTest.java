package nmfunmix.sim;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import java.util.Arrays;
import java.util.DoubleSummaryStatistics;
import java.util.stream.IntStream;
import nmfunmix.cube.Cube;
import nmfunmix.unmix.noise.NoiseModel;
import org.junit.jupiter.api.Test;

class SimulatorTest {
  @Test
  void samplesScatterAboutTheTruthAsTheNoiseModelSays() {
    for (Detector detector :
        new Detector[] {
          Detector.photons(30),
          Detector.photons(3000).gain(16).offset(100).readNoise(6),
          Detector.decibels(25).bandSpread(3)
        }) {
      double[] scores =
          standardScores(
              Recipe.fluorescence().size(64, 64).background(0.3).detector(detector).build());
      assertThat(Arrays.stream(scores).average().orElseThrow()).isCloseTo(0, within(0.01));
      assertThat(Arrays.stream(scores).map(z -> z * z).average().orElseThrow())
          .isCloseTo(1, within(0.03));
    }
  }

  @Test
  void variedScenesAreFiniteAndRepeatable() {
    for (int seed = 0; seed < 40; seed++) {
      Recipe recipe = seed < 36 ? Scenes.variedRecipe(seed) : Scenes.variedLandscape(seed);
      Scene scene = recipe.size(24, 17).build();
      assertThat(
              Arrays.deepEquals(scene.cube().values(), recipe.size(24, 17).build().cube().values()))
          .isTrue();
      for (float[] map : scene.abundances()) {
        assertThat(statistics(map).getMin()).as(scene.description()).isNotNegative();
        assertThat(statistics(map).getMax()).as(scene.description()).isFinite().isPositive();
      }
    }
  }

  @Test
  void noPixelIsPurerThanTheCap() {
    Scene scene =
        Recipe.fluorescence().size(40, 40).specimen(Specimen.INDEPENDENT).purity(0.7).build();
    double purest =
        Arrays.stream(scene.abundances())
            .mapToDouble(m -> statistics(m).getMax())
            .max()
            .orElseThrow();
    assertThat(purest / 500).isBetween(0.68, 0.7001);
  }

  @Test
  void aRareMaterialCoversOnePixelInTwoThousand() {
    float[] map = Recipe.reflectance().size(100, 100).bands(4).rare().build().abundances()[3];
    assertThat(IntStream.range(0, map.length).filter(pixel -> map[pixel] > 0)).hasSize(5);
  }

  @Test
  void aStreamedCubeStartsWithTheBuiltScene() {
    Recipe recipe = Recipe.fluorescence().size(20, 20).bands(5);
    Cube streamed = recipe.streamed(3);
    float[][] part = new float[5][100];
    streamed.read(300, 100, part);
    assertThat(streamed.grid().pixels()).isEqualTo(1200);
    assertThat(part[2]).isEqualTo(Arrays.copyOfRange(recipe.build().cube().values()[2], 300, 400));
  }

  @Test
  void theScoreIgnoresOrderAndScale() {
    double[][] truth = {{1, 0, 0}, {0, 1, 0}};
    assertThat(Score.meanAngle(new double[][] {{0, 5, 5}, {2, 0, 0}}, truth))
        .isCloseTo(22.5, within(1e-12));
    assertThat(Score.matching(new double[][] {{0, 1, 0}}, truth)).containsExactly(-1, 0);
  }

  private static DoubleSummaryStatistics statistics(float[] map) {
    return IntStream.range(0, map.length).mapToDouble(pixel -> map[pixel]).summaryStatistics();
  }

  private static double[] standardScores(Scene scene) {
    NoiseModel noise = scene.noise();
    float[][] values = scene.cube().values();
    double[] signal = new double[values.length];
    double[] scores = new double[values.length * values[0].length];
    for (int pixel = 0; pixel < values[0].length; pixel++) {
      Exposure.light(scene.spectra().values(), scene.abundances(), pixel, signal);
      for (int band = 0; band < signal.length; band++) {
        scores[pixel * signal.length + band] =
            (values[band][pixel] - noise.offset()[band] - signal[band])
                / Math.sqrt(noise.gain() * signal[band] + noise.readVariance()[band]);
      }
    }
    return scores;
  }
}

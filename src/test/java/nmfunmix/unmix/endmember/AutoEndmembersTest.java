package nmfunmix.unmix.endmember;

import static nmfunmix.sim.Trial.error;
import static nmfunmix.sim.Trial.spectra;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.within;

import java.util.Arrays;
import java.util.Random;
import java.util.concurrent.CancellationException;
import java.util.stream.IntStream;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.constraints.IntRange;
import nmfunmix.Progress;
import nmfunmix.UnmixException;
import nmfunmix.factor.KnownSpectra;
import nmfunmix.sim.Detector;
import nmfunmix.sim.Recipe;
import nmfunmix.sim.Scene;
import nmfunmix.sim.Score;
import nmfunmix.sim.Specimen;
import nmfunmix.sim.Trial;
import nmfunmix.unmix.Endmember;
import nmfunmix.unmix.Options;
import nmfunmix.unmix.Solution;
import nmfunmix.unmix.Unmixer;
import nmfunmix.unmix.noise.NoiseModel;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class AutoEndmembersTest {
  private static final Recipe DYES =
      Recipe.fluorescence().size(96, 96).bands(16).rank(3).specimen(Specimen.BLOBS);
  private static final Recipe MINERALS =
      Recipe.reflectance().size(64, 64).bands(32).rank(4).specimen(Specimen.INDEPENDENT);

  @Test
  void poolsDyesWhoseNeighboursAreAlike() {
    Scene scene = DYES.build();
    Solution learnt = learn(Trial.of(scene));
    assertThat(scene.meanAngle(spectra(learnt))).isLessThan(0.75);
    assertThat(learnt.explanation()).contains("photon noise", "boxes");
  }

  @Test
  void needsNeitherPurePixelsNorCoherence() {
    Scene scene = MINERALS.purity(0.7).build();
    Solution learnt = learn(Trial.of(scene));
    assertThat(scene.meanAngle(spectra(learnt))).isLessThan(0.8);
    assertThat(learnt.explanation()).contains("single pixels");
  }

  @Test
  void findsAsManyDyesAsChannels() {
    assertThat(error(DYES.bands(4).rank(4).build())).isLessThan(0.75);
  }

  @Test
  void isNearlyExactWithoutNoise() {
    assertThat(error(MINERALS.purity(0.8).detector(Detector.NONE).build())).isLessThan(0.1);
    assertThat(error(DYES.detector(Detector.NONE).build())).isLessThan(0.1);
  }

  @Test
  void anEvenBackgroundOfAllTheMaterialsDoesNotDrawTheFitIn() {
    Scene scene = MINERALS.size(100, 100).purity(0.75).detector(Detector.NONE).build();
    Random random = new Random(1);
    for (float[] band : scene.cube().values()) {
      double mean =
          IntStream.range(0, band.length).mapToDouble(i -> band[i]).average().orElseThrow();
      Arrays.fill(band, 500, band.length, (float) mean);
    }
    double sigma = 0.01 * scene.cube().values()[16][500];
    for (float[] band : scene.cube().values()) {
      IntStream.range(0, band.length)
          .forEach(i -> band[i] += (float) (sigma * random.nextGaussian()));
    }
    NoiseModel noise = NoiseModel.uniform(32, 0, 0, sigma * sigma);
    assertThat(scene.meanAngle(spectra(learn(Trial.of(scene.cube().values(), 100, noise, 4)))))
        .isLessThan(1);
  }

  @Test
  void keepsARareMaterial() {
    for (Recipe recipe : new Recipe[] {DYES.rank(4).size(400, 400), MINERALS.size(300, 300)}) {
      Scene scene = recipe.rare().build();
      double[] angles = Score.angles(spectra(learn(Trial.of(scene))), scene.spectra().values());
      assertThat(Arrays.stream(angles).max().orElseThrow()).as(scene.description()).isLessThan(3);
    }
  }

  @Test
  void findsASpecimenInACornerOfADarkImage() {
    Scene scene = DYES.build();
    float[][] values = new float[16][600 * 600];
    for (int b = 0; b < 16; b++) {
      for (int y = 0; y < 96; y++) {
        System.arraycopy(scene.cube().values()[b], y * 96, values[b], y * 600, 96);
      }
    }
    assertThat(scene.meanAngle(spectra(learn(Trial.of(values, 600, scene.noise(), 3)))))
        .isLessThan(0.75);
  }

  @ParameterizedTest
  @ValueSource(ints = {4, 16})
  void ignoresHotSamplesAndHotPixels(int bands) {
    Scene scene = DYES.bands(bands).rank(4).build();
    float[][] values = scene.cube().values();
    Random random = new Random(1);
    for (int i = 0; i < 25; i++) {
      values[random.nextInt(bands)][random.nextInt(96 * 96)] = 65535;
      int pixel = random.nextInt(96 * 96);
      Arrays.stream(values).forEach(band -> band[pixel] = 30000);
    }
    assertThat(error(scene)).isLessThan(1);
  }

  @Test
  void fitsBackgroundSubtractedData() {
    assertThat(error(DYES.detector(Detector.photons(500).readNoise(3).offset(40)).build()))
        .isLessThan(0.8);
  }

  @ParameterizedTest
  @ValueSource(doubles = {0.01, 0.15})
  void worksAroundMissingSamples(double share) {
    Scene scene = DYES.bands(48).build();
    Random random = new Random(1);
    for (float[] band : scene.cube().values()) {
      random.ints((int) (share * band.length), 0, band.length).forEach(i -> band[i] = Float.NaN);
    }
    assertThat(error(scene)).isLessThan(1.2);
  }

  @ParameterizedTest
  @ValueSource(floats = {1e-9f, 1e6f})
  void givesTheSameSpectraOnAnyScale(float scale) {
    Scene scene = DYES.build();
    double[][] plain = spectra(learn(Trial.of(scene)));
    for (float[] band : scene.cube().values()) {
      for (int i = 0; i < band.length; i++) {
        band[i] *= scale;
      }
    }
    NoiseModel noise = NoiseModel.uniform(16, 0, scale * scene.noise().gain(), 0);
    double[][] scaled = spectra(learn(Trial.of(scene.cube().values(), 96, noise, 3)));
    assertThat(Score.meanAngle(scaled, plain)).isLessThan(0.01);
  }

  @Test
  void givesTheSameResultOnAnyNumberOfThreads() {
    Scene scene = DYES.build();
    Trial trial = Trial.of(scene).onThreads(5);
    assertThat(learn(trial)).usingRecursiveComparison().isEqualTo(learn(Trial.of(scene)));
  }

  @Test
  void stopsWhenCancelled() {
    Progress cancelling =
        new Progress() {
          private boolean fitting;

          @Override
          public void report(String stage, double fraction) {
            fitting = stage.startsWith("Fitting");
          }

          @Override
          public boolean cancelled() {
            return fitting;
          }
        };
    Scene scene = DYES.build();
    assertThatThrownBy(
            () -> new Unmixer(Options.DEFAULT.withRank(3), cancelling).learn(scene.cube()))
        .isInstanceOf(CancellationException.class);
  }

  @Test
  void knownSpectraStayFixedAndLeaveTheOthersNoWorse() {
    Scene scene = DYES.rank(4).colocalised(0.25).crowding(0.6).build();
    double[][] truth = scene.spectra().values();
    double[] blind = Score.angles(spectra(learn(Trial.of(scene))), truth);
    for (int k = 0; k < 4; k++) {
      Solution learnt =
          learn(Trial.of(scene, 4, new KnownSpectra(new double[][] {truth[k]}, true)));
      assertThat(learnt.components().get(0).spectrum()).containsExactly(truth[k], within(1e-12));
      assertThat(learnt.components().get(0).verdict()).isEqualTo(Verdict.GIVEN);
      assertThat(Arrays.stream(Score.angles(spectra(learnt), truth)).sum())
          .isLessThan(Arrays.stream(blind).sum() - blind[k] + 0.1);
    }
  }

  @Test
  void aKnownSpectrumThatIsNotInTheImageDisplacesNothing() {
    Scene scene = DYES.build();
    double[] flat = new double[16];
    Arrays.fill(flat, 1);
    Solution learnt = learn(Trial.of(scene, 4, new KnownSpectra(new double[][] {flat}, true)));
    assertThat(scene.meanAngle(Arrays.copyOfRange(spectra(learnt), 1, 4))).isLessThan(0.75);
  }

  @Test
  void aRoughStartIsCorrectedAndKeepsItsPlace() {
    Scene scene = DYES.build();
    double[][] truth = scene.spectra().values();
    double[] rough = new double[16];
    Arrays.setAll(rough, b -> truth[2][b] + 0.2 * truth[0][b]);
    double[][] found =
        spectra(learn(Trial.of(scene, 3, new KnownSpectra(new double[][] {rough}, false))));
    assertThat(Score.matching(found, truth)[2]).isZero();
    assertThat(scene.meanAngle(found)).isLessThan(0.75);
  }

  @Test
  void refusesAnImageWithoutSignal() {
    Scene scene = DYES.build();
    assertThatThrownBy(() -> new Unmixer(Options.DEFAULT.withOffset(1e6)).learn(scene.cube()))
        .isInstanceOf(UnmixException.class)
        .hasMessageContaining("brighter than the background");
  }

  @Property(tries = 150, seed = "7")
  void givesFiniteSpectraForAnyTinyImage(
      @ForAll @IntRange(min = 1, max = 9) int width,
      @ForAll @IntRange(min = 1, max = 9) int height,
      @ForAll @IntRange(min = 2, max = 6) int bands,
      @ForAll @IntRange(min = 1, max = 6) int rank,
      @ForAll @IntRange(min = 1, max = 60) int values,
      @ForAll boolean photons) {
    Random random = new Random(values);
    float[][] image = new float[bands][width * height];
    for (int b = 0; b < bands; b++) {
      for (int i = 0; i < image[b].length; i++) {
        image[b][i] = b == 1 && values % 2 == 0 ? 0 : 1 + random.nextInt(values);
      }
    }
    NoiseModel noise = NoiseModel.uniform(bands, 0, photons ? 1 : 0, photons ? 0 : 1e-3);
    int asked = Math.min(rank, Math.max(1, bands - 2));
    Solution learnt = learn(Trial.of(image, width, noise, asked));
    assertThat(learnt.components()).hasSize(asked);
    for (Endmember endmember : learnt.components()) {
      assertThat(Arrays.stream(endmember.spectrum()).min().orElseThrow()).isNotNegative();
      assertThat(Arrays.stream(endmember.spectrum()).sum()).isPositive().isFinite();
      assertThat(Arrays.stream(endmember.uncertainty()).sum()).isFinite();
    }
  }

  private static Solution learn(Trial trial) {
    return trial.learn();
  }
}

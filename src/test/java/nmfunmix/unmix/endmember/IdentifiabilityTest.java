package nmfunmix.unmix.endmember;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.Arrays;
import java.util.Random;
import nmfunmix.factor.KnownSpectra;
import nmfunmix.sim.Detector;
import nmfunmix.sim.Recipe;
import nmfunmix.sim.Scene;
import nmfunmix.sim.Score;
import nmfunmix.sim.Specimen;
import nmfunmix.sim.Trial;
import nmfunmix.unmix.Endmember;
import nmfunmix.unmix.Solution;
import nmfunmix.unmix.noise.NoiseModel;
import org.junit.jupiter.api.Test;

class IdentifiabilityTest {
  private static final Recipe DYES =
      Recipe.fluorescence().size(96, 96).bands(16).rank(3).specimen(Specimen.BLOBS);
  private static final double[][] THREE = {{9, 7, 4, 3, 3}, {3, 4, 9, 5, 3}, {4, 3, 3, 6, 9}};

  @Test
  void namesAPixelThatHoldsEachPureDye() {
    Scene scene = DYES.build();
    Solution learnt = learn(Trial.of(scene));
    int[] match = Score.matching(Trial.spectra(learnt), scene.spectra().values());
    for (int k = 0; k < 3; k++) {
      Endmember endmember = learnt.components().get(match[k]);
      assertThat(endmember.verdict()).isEqualTo(Verdict.PURE_PIXELS);

      assertThat(Trial.purity(scene, k, endmember)).isGreaterThan(0.9);
    }
  }

  @Test
  void mixturesAlongEveryEdgeAreScattered() {
    double w = 0.3; // The book's H(ω), which is sufficiently scattered below 0.5.
    double[][] mixtures = {{w, 1, 0}, {1, w, 0}, {1, 0, w}, {w, 0, 1}, {0, w, 1}, {0, 1, w}};
    Solution learnt = learn(THREE, mixtures);
    assertThat(Score.meanAngle(Trial.spectra(learnt), THREE)).isLessThan(0.2);
    assertThat(learnt.components()).extracting(Endmember::verdict).containsOnly(Verdict.SCATTERED);
  }

  @Test
  void aMaterialThatIsAlwaysAMinorityMayBeMixed() {
    double[][] mixtures = {{1, 0, 0}, {0, 1, 0}, {0.7, 0, 0.3}, {0, 0.7, 0.3}};
    Solution learnt = learn(THREE, mixtures);
    int minor = Score.matching(Trial.spectra(learnt), THREE)[2];
    assertThat(learnt.components().get(minor).verdict()).isEqualTo(Verdict.MAY_BE_MIXED);
    assertThat(learnt.components().get(minor).trust())
        .contains("Component")
        .doesNotContain("Component " + (minor + 1));
  }

  @Test
  void aComponentBeyondTheTrueRankIsRedundantAndHarmless() {
    for (int seed = 0; seed < 4; seed++) {
      Scene scene = DYES.size(64, 64).detector(Detector.photons(3000)).seed(seed).build();
      Solution learnt = learn(Trial.of(scene, 4, KnownSpectra.NONE));
      assertThat(learnt.components()).filteredOn(e -> e.verdict() == Verdict.REDUNDANT).hasSize(1);
      assertThat(scene.meanAngle(Trial.spectra(learnt))).isLessThan(0.6);
    }
  }

  @Test
  void nearlyIdenticalSpectraHaveWideBands() {
    double[][] twins = {THREE[0], THREE[1], {3, 4, 8.97, 5.04, 3}};
    double[][] mixtures = {{1, 0, 0}, {0, 1, 0}, {0, 0, 1}, {1, 1, 0}, {1, 0, 1}, {1, 1, 1}};
    assertThat(widest(learn(twins, mixtures))).isGreaterThan(3 * widest(learn(THREE, mixtures)));
  }

  @Test
  void theBandsCoverMostOfTheTruthAndAreNotVast() {
    int covered = 0;
    for (int seed = 0; seed < 8; seed++) {
      Scene scene = DYES.seed(seed).build();
      Solution learnt = learn(Trial.of(scene));
      int[] match = Score.matching(Trial.spectra(learnt), scene.spectra().values());
      assertThat(widest(learnt)).isLessThan(0.02);
      for (int k = 0; k < 3; k++) {
        Endmember found = learnt.components().get(match[k]);
        double total = Arrays.stream(found.spectrum()).sum();
        for (int b = 0; b < 16; b++) {
          double error = found.spectrum()[b] - total * scene.spectra().values()[k][b];
          covered += Math.abs(error) <= found.uncertainty()[b] ? 1 : 0;
        }
      }
    }
    assertThat(covered / (8.0 * 3 * 16)).isGreaterThan(0.87);
  }

  /** The greatest half-width, for spectra that sum to 1. */
  private static double widest(Solution learnt) {
    return learnt.components().stream()
        .mapToDouble(
            e ->
                Arrays.stream(e.uncertainty()).max().orElseThrow()
                    / Arrays.stream(e.spectrum()).sum())
        .max()
        .orElseThrow();
  }

  /** Learns from pixels that each hold one of the mixtures, at a random brightness. */
  private static Solution learn(double[][] spectra, double[][] mixtures) {
    Random random = new Random(1);
    float[][] values = new float[5][1600];
    for (int i = 0; i < 1600; i++) {
      double[] h = mixtures[random.nextInt(mixtures.length)];
      double brightness = random.nextDouble(1, 2);
      for (int b = 0; b < 5; b++) {
        double signal = h[0] * spectra[0][b] + h[1] * spectra[1][b] + h[2] * spectra[2][b];
        values[b][i] = (float) (brightness * signal + 0.03 * random.nextGaussian());
      }
    }
    return learn(Trial.of(values, 40, NoiseModel.uniform(5, 0, 0, 0.03 * 0.03), 3));
  }

  private static Solution learn(Trial trial) {
    return trial.learn();
  }
}

package nmfunmix.unmix.trust;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import java.util.Arrays;
import java.util.List;
import java.util.Random;
import nmfunmix.factor.Known;
import nmfunmix.sim.Detector;
import nmfunmix.sim.Recipe;
import nmfunmix.sim.Scene;
import nmfunmix.sim.Score;
import nmfunmix.sim.Specimen;
import nmfunmix.unmix.auto.Lessons;
import nmfunmix.unmix.learn.Endmember;
import nmfunmix.unmix.learn.Learnt;
import nmfunmix.unmix.learn.Verdict;
import nmfunmix.unmix.noise.NoiseModel;
import org.junit.jupiter.api.Test;

class TrustTest {
  private static final Recipe DYES =
      Recipe.fluorescence().size(96, 96).bands(16).rank(3).specimen(Specimen.BLOBS);
  private static final double[][] THREE = {{9, 7, 4, 3, 3}, {3, 4, 9, 5, 3}, {4, 3, 3, 6, 9}};

  @Test
  void namesAPixelThatHoldsEachPureDye() {
    Scene scene = DYES.build();
    Learnt learnt = Lessons.learn(Lessons.of(scene));
    int[] match = Score.matching(Lessons.spectra(learnt), scene.spectra().values());
    for (int k = 0; k < 3; k++) {
      Endmember endmember = learnt.endmembers().get(match[k]);
      assertThat(endmember.verdict()).isEqualTo(Verdict.PURE_PIXELS);
      int pixel = (int) endmember.purePixel();
      double total = Arrays.stream(scene.abundances()).mapToDouble(map -> map[pixel]).sum();
      assertThat(scene.abundances()[k][pixel] / total).isGreaterThan(0.9);
    }
  }

  @Test
  void mixturesAlongEveryEdgeAreScattered() {
    double w = 0.3; // The book's H(ω), which is sufficiently scattered below 0.5.
    double[][] mixtures = {{w, 1, 0}, {1, w, 0}, {1, 0, w}, {w, 0, 1}, {0, w, 1}, {0, 1, w}};
    Learnt learnt = learn(THREE, mixtures);
    assertThat(Score.meanAngle(Lessons.spectra(learnt), THREE)).isLessThan(0.2);
    assertThat(learnt.endmembers()).extracting(Endmember::verdict).containsOnly(Verdict.SCATTERED);
  }

  @Test
  void aMaterialThatIsAlwaysAMinorityMayBeMixed() {
    double[][] mixtures = {{1, 0, 0}, {0, 1, 0}, {0.7, 0, 0.3}, {0, 0.7, 0.3}};
    Learnt learnt = learn(THREE, mixtures);
    int minor = Score.matching(Lessons.spectra(learnt), THREE)[2];
    assertThat(learnt.endmembers().get(minor).verdict()).isEqualTo(Verdict.MAY_BE_MIXED);
    assertThat(learnt.endmembers().get(minor).other()).isBetween(0, 2).isNotEqualTo(minor);
  }

  @Test
  void aComponentBeyondTheTrueRankIsRedundantAndHarmless() {
    for (int seed = 0; seed < 4; seed++) {
      Scene scene = DYES.size(64, 64).detector(Detector.photons(3000)).seed(seed).build();
      Learnt learnt = Lessons.learn(Lessons.of(scene, 4, Known.NONE));
      assertThat(learnt.endmembers()).filteredOn(e -> e.verdict() == Verdict.REDUNDANT).hasSize(1);
      assertThat(scene.meanAngle(Lessons.spectra(learnt))).isLessThan(0.6);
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
      Learnt learnt = Lessons.learn(Lessons.of(scene));
      int[] match = Score.matching(Lessons.spectra(learnt), scene.spectra().values());
      assertThat(widest(learnt)).isLessThan(0.02);
      for (int k = 0; k < 3; k++) {
        Endmember found = learnt.endmembers().get(match[k]);
        double total = Arrays.stream(found.spectrum()).sum();
        for (int b = 0; b < 16; b++) {
          double error = found.spectrum()[b] - total * scene.spectra().values()[k][b];
          covered += Math.abs(error) <= found.uncertainty()[b] ? 1 : 0;
        }
      }
    }
    assertThat(covered / (8.0 * 3 * 16)).isGreaterThan(0.87);
  }

  @Test
  void aBandIsTheSpreadOfTheReplicatesOnTheSpectrumsScale() {
    List<double[][]> replicates = List.of(new double[][] {{6, 14}}, new double[][] {{1, 1}});
    assertThat(Uncertainty.of(new double[][] {{4, 6}}, replicates)[0])
        .containsExactly(new double[] {2.1, 2.1}, within(1e-12));
  }

  /** The greatest half-width, for spectra that sum to 1. */
  private static double widest(Learnt learnt) {
    return learnt.endmembers().stream()
        .mapToDouble(
            e ->
                Arrays.stream(e.uncertainty()).max().orElseThrow()
                    / Arrays.stream(e.spectrum()).sum())
        .max()
        .orElseThrow();
  }

  /** Learns from pixels that each hold one of the mixtures, at a random brightness. */
  private static Learnt learn(double[][] spectra, double[][] mixtures) {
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
    return Lessons.learn(Lessons.of(values, 40, NoiseModel.uniform(5, 0, 0, 0.03 * 0.03), 3));
  }
}

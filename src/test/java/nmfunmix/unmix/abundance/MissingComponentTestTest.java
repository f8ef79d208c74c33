package nmfunmix.unmix.abundance;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.Arrays;
import java.util.Optional;
import nmfunmix.sim.Detector;
import nmfunmix.sim.Recipe;
import nmfunmix.sim.Scene;
import nmfunmix.unmix.library.SpectralAngle;
import org.junit.jupiter.api.Test;

class MissingComponentTestTest {
  private static final Recipe DYES = Recipe.fluorescence().size(96, 96).bands(16);

  private static Optional<double[]> leftOut(Scene scene, int used) {
    double[][] spectra = Arrays.copyOf(scene.spectra().values(), used);
    AbundanceEstimator step =
        AbundanceEstimator.likelihood(spectra, scene.noise(), Constraints.NONE);
    return Maps.of(step, scene.cube(), used).summary().missing();
  }

  private static double angleToFourth(Recipe recipe) {
    Scene scene = recipe.build();
    return SpectralAngle.degrees(leftOut(scene, 3).orElseThrow(), scene.spectra().values()[3]);
  }

  @Test
  void fourDyesFittedWithThreeShowTheFourth() {
    assertThat(angleToFourth(DYES)).isLessThan(6);
  }

  @Test
  void aRareDyeIsFound() {
    assertThat(angleToFourth(DYES.size(160, 160).rare())).isLessThan(15);
  }

  @Test
  void aFaintBackgroundIsFound() {
    assertThat(angleToFourth(DYES.background(0.1))).isLessThan(15);
  }

  @Test
  void aLeftOutMineralIsFound() {
    assertThat(angleToFourth(Recipe.reflectance().bands(40))).isLessThan(4);
  }

  @Test
  void neitherDimLightNorHotPixelsRaiseAnAlarm() {
    Scene scene = DYES.detector(Detector.photons(20)).build();
    assertThat(leftOut(scene, 4)).isEmpty();

    for (int spike = 0; spike < 12; spike++) {
      scene.cube().values()[spike][700 * spike] += 500;
    }
    assertThat(leftOut(scene, 4)).isEmpty();
  }
}

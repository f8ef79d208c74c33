package nmfunmix.unmix;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.SplittableRandom;
import nmfunmix.cube.ArrayCube;
import nmfunmix.factor.separable.Separable;
import nmfunmix.sim.CubeValues;
import nmfunmix.sim.Detector;
import nmfunmix.sim.Recipe;
import nmfunmix.sim.Scene;
import org.junit.jupiter.api.Test;

class GapFillingTest {
  @Test
  void autoAndNamedMethodsLearnThoughNoPixelIsWhole() {
    Scene scene =
        Recipe.fluorescence()
            .size(48, 48)
            .bands(48)
            .rank(3)
            .detector(Detector.photons(5000))
            .seed(6)
            .build();
    ArrayCube gappy = CubeValues.copy(scene.cube());
    SplittableRandom random = new SplittableRandom(1);
    for (float[] band : gappy.values()) {
      for (int i = 0; i < band.length; i++) {
        band[i] = random.nextInt(4) == 0 ? Float.NaN : band[i];
      }
    }
    Unmixer unmixer = new Unmixer(Options.DEFAULT.withModel(Separable.DEFAULT).withRank(3));
    double intact = scene.meanAngle(unmixer.learn(scene.cube()).endmembers().values());
    assertThat(scene.meanAngle(unmixer.learn(gappy).endmembers().values())).isLessThan(intact + 1);
    Solution auto = new Unmixer(Options.DEFAULT.withRank(3)).learn(gappy);
    assertThat(scene.meanAngle(auto.endmembers().values())).isLessThan(1);
  }
}

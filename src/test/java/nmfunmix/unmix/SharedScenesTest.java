package nmfunmix.unmix;

import static org.assertj.core.api.Assertions.assertThat;

import nmfunmix.sim.SharedScene;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class SharedScenesTest {
  @ParameterizedTest
  @CsvSource({
    "samson, 1.3",
    "jasper, 3.0",
    "urban, 4.0",
    "cells, 3.9",
    "fluo-bright, 0.5",
    "fluo-dim, 2.0",
    "fluo-fine, 1.5",
    "fluo-colocalised, 1.0",
    "fluo-camera, 0.6",
    "fluo-four-channel, 0.6",
    "minerals-mixed, 0.6",
    "minerals-patches, 2.4"
  })
  void theDefaultsReachTheTarget(String name, double degrees) {
    SharedScene scene = SharedScene.load(name);
    Unmixer unmixer = new Unmixer(Options.DEFAULT.withRank(scene.rank()));
    assertThat(scene.meanAngle(unmixer.learn(scene.cube()).endmembers().values()))
        .isLessThan(degrees);
  }
}

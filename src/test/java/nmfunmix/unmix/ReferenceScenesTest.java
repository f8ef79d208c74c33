package nmfunmix.unmix;

import static org.assertj.core.api.Assertions.assertThat;

import nmfunmix.cube.ArrayCube;
import nmfunmix.factor.Factors;
import nmfunmix.factor.Known;
import nmfunmix.factor.Model;
import nmfunmix.factor.Problem;
import nmfunmix.factor.Stopping;
import nmfunmix.factor.minvol.MinVol;
import nmfunmix.factor.nmf.Nmf;
import nmfunmix.factor.onmf.Onmf;
import nmfunmix.factor.separable.Separable;
import nmfunmix.linalg.Products;
import nmfunmix.linalg.Tiles;
import nmfunmix.linalg.Workers;
import nmfunmix.sim.Recipe;
import nmfunmix.sim.SharedScene;
import nmfunmix.unmix.learn.Sample;
import org.junit.jupiter.api.Test;

class ReferenceScenesTest {
  @Test
  void namedMethodsMatchTheBooksCodeOnSamson() {
    SharedScene samson = SharedScene.load("samson");
    check(samson, MinVol.DEFAULT, 4.7, 0.06);
    check(samson, Separable.DEFAULT, 3.4, 0.08);
    check(samson, Onmf.DEFAULT, 4.1, 0.10);
    check(samson, Nmf.DEFAULT, 90, 0.026);
  }

  @Test
  void plainNmfOnASampleIsWithinATenthOfAPercentOfTheFitToAllPixels() {
    ArrayCube cube =
        Recipe.fluorescence().size(320, 320).bands(16).rank(4).rare().seed(9).build().cube();
    Tiles x = Sample.of(cube, new double[16], 320 * 320, Workers.SERIAL).matrix();
    Factors all =
        Nmf.DEFAULT.fit(new Problem(x, 4, Known.NONE, 0, new Stopping(500, 1e-7), Workers.SERIAL));
    double best =
        Math.sqrt(
            Products.squaredError(x, all.w(), all.h(), Workers.SERIAL)
                / Products.squaredNorm(x, Workers.SERIAL));
    try (Result result =
        new Unmixer(Options.DEFAULT.withRank(4).withModel(Nmf.DEFAULT)).run(cube)) {
      assertThat(result.relativeError()).isLessThan(1.001 * best);
    }
  }

  private static void check(SharedScene scene, Model model, double degrees, double error) {
    try (Result result =
        new Unmixer(Options.DEFAULT.withRank(3).withModel(model)).run(scene.cube())) {
      assertThat(scene.meanAngle(result.endmembers().values()))
          .as("%s", model)
          .isLessThanOrEqualTo(degrees);
      assertThat(result.relativeError()).as("%s", model).isLessThanOrEqualTo(error);
    }
  }
}

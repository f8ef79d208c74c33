package nmfunmix.unmix;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.stream.Stream;
import nmfunmix.cube.ArrayCube;
import nmfunmix.cube.Cube;
import nmfunmix.cube.Pixels;
import nmfunmix.factor.Factors;
import nmfunmix.factor.KnownSpectra;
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
import nmfunmix.sim.Scene;
import nmfunmix.sim.SharedScene;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

class ReferenceScenesTest {
  @Test
  void namedMethodsMatchTheBooksCodeOnSamson() {
    SharedScene samson = SharedScene.load("samson");
    check(samson, MinVol.DEFAULT, 4.7, 0.06);
    check(samson, Separable.DEFAULT, 3.4, 0.08);
    check(samson, Onmf.DEFAULT, 4.1, 0.10);
    check(samson, Nmf.DEFAULT, 14, 0.026);
  }

  static Stream<Recipe> largeScenes() {
    return Stream.of(
        Recipe.fluorescence().size(320, 320).bands(16).rank(4).rare().seed(9),
        Recipe.reflectance().size(90, 90).bands(2000).rank(6).seed(9));
  }

  @ParameterizedTest
  @MethodSource("largeScenes")
  void plainNmfOnASampleIsWithinATenthOfAPercentOfTheFitToAllPixels(Recipe recipe) {
    Scene scene = recipe.build();
    ArrayCube cube = scene.cube();
    Tiles x = Pixels.spread(cube, 320 * 320, 0, Workers.SERIAL).values();
    Factors all =
        Nmf.DEFAULT.fit(
            new Problem(
                x, scene.rank(), KnownSpectra.NONE, 0, new Stopping(500, 1e-6), Workers.SERIAL));
    double best =
        Math.sqrt(
            Products.squaredError(x, all.w(), all.h(), Workers.SERIAL)
                / Products.squaredNorm(x, Workers.SERIAL));
    try (Result result =
        new Unmixer(Options.DEFAULT.withRank(scene.rank()).withModel(Nmf.DEFAULT)).run(cube)) {
      assertThat(result.relativeError()).isLessThan(1.001 * best);
    }
  }

  @Test
  void manySimilarMineralsAreNotTakenForRedundant() {
    Cube cube = Recipe.reflectance().size(48, 48).bands(60).rank(14).seed(5).build().cube();
    Options options = Options.DEFAULT.withRank(14).withModel(Separable.DEFAULT);
    assertThat(new Unmixer(options).learn(cube).warnings()).isEmpty();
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

package nmfunmix.unmix.smooth;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import java.util.Arrays;
import nmfunmix.cube.ArrayCube;
import nmfunmix.cube.Bands;
import nmfunmix.cube.Cube;
import nmfunmix.cube.CubeBuffer;
import nmfunmix.cube.Grid;
import nmfunmix.linalg.Workers;
import nmfunmix.sim.CubeValues;
import nmfunmix.sim.Detector;
import nmfunmix.sim.Recipe;
import nmfunmix.sim.Scene;
import nmfunmix.unmix.Mapping;
import nmfunmix.unmix.Options;
import nmfunmix.unmix.Result;
import nmfunmix.unmix.Unmixer;
import nmfunmix.unmix.noise.NoiseModel;
import org.junit.jupiter.api.Test;

class TotalVariationTest {
  private static final Options SMOOTH =
      Options.DEFAULT.with(
          new Mapping(Mapping.Scale.INTENSITY, 0, false, TotalVariation.DEFAULT_STRENGTH));

  @Test
  void lowersTheErrorOfADimImage() {
    Scene scene = scene(30, 96);
    assertThat(CubeValues.error(maps(scene, SMOOTH), scene.abundances()))
        .isLessThan(0.85 * CubeValues.error(maps(scene, Options.DEFAULT), scene.abundances()));
  }

  /** Each side of a step moves inwards by λ σ over its length, also across a seam at x = 224. */
  @Test
  void shrinksAStepByTheExactAmount() {
    float[][] step = new float[1][232];
    Arrays.fill(step[0], Float.NaN);
    Arrays.fill(step[0], 220, 224, 10);
    Arrays.fill(step[0], 224, 232, 30);
    Grid grid = Grid.of(232, 1);
    Cube maps = new ArrayCube(grid, Bands.numbered(1), step);
    NoiseModel noise = NoiseModel.uniform(1, 0, 0, 4);
    try (CubeBuffer out = CubeBuffer.allocate(grid, Bands.numbered(1))) {
      new TotalVariation(2)
          .smooth(
              new TotalVariation.Maps(new double[][] {{1}}, noise, maps, new double[] {20}),
              out::write,
              Workers.SERIAL);
      float[] smoothed = CubeValues.of(out)[0];
      assertThat(smoothed[219]).isNaN();
      assertThat(smoothed[221]).isCloseTo(11, within(0.02f));
      assertThat(smoothed[228]).isCloseTo(29.5f, within(0.02f));
    }
  }

  @Test
  void givesIdenticalMapsOnAnyNumberOfThreads() {
    Scene scene = scene(100, 260);
    assertThat(maps(scene, SMOOTH.withThreads(3)))
        .isDeepEqualTo(maps(scene, SMOOTH.withThreads(1)));
  }

  private static Scene scene(double photons, int width) {
    return Recipe.fluorescence()
        .size(width, 64)
        .bands(12)
        .rank(3)
        .detector(Detector.photons(photons))
        .build();
  }

  private static float[][] maps(Scene scene, Options options) {
    try (Result result = new Unmixer(options).apply(scene.cube(), scene.spectra())) {
      return CubeValues.of(result.abundances());
    }
  }
}

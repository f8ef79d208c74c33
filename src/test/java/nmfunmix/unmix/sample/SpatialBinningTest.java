package nmfunmix.unmix.sample;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.withinPercentage;

import java.util.Arrays;
import java.util.List;
import nmfunmix.cube.ArrayCube;
import nmfunmix.cube.Bands;
import nmfunmix.cube.Geometry;
import nmfunmix.cube.Grid;
import nmfunmix.cube.Pixels;
import nmfunmix.linalg.Kernels;
import nmfunmix.linalg.Vectors;
import nmfunmix.linalg.Workers;
import nmfunmix.sim.Recipe;
import nmfunmix.sim.Specimen;
import nmfunmix.unmix.noise.NoiseModel;
import nmfunmix.unmix.noise.NoiseOptions;
import org.junit.jupiter.api.Test;

class SpatialBinningTest {
  private static final NoiseModel NOISE = NoiseModel.uniform(3, 100, 0, 1);

  /** Two planes in which every band reads 1100 plus the pixel's number. */
  private static ArrayCube ramp(int width, int height) {
    float[][] values = new float[3][2 * width * height];
    for (float[] band : values) {
      for (int i = 0; i < band.length; i++) {
        band[i] = 1100 + i;
      }
    }
    return new ArrayCube(new Grid(width, height, 2, 1, Geometry.NONE), Bands.numbered(3), values);
  }

  private static Bins bin(ArrayCube cube, NoiseModel noise, int side, long pixel) {
    ImportanceSample site =
        new ImportanceSample(List.of(new ImportanceSample.Pick(pixel, 1, 1)), 0);
    return new SpatialBinning(cube, noise, new int[] {side}).around(site, Workers.SERIAL).get(0);
  }

  private static Bins box(ArrayCube cube, int side, long pixel) {
    return bin(cube, NOISE, side, pixel);
  }

  @Test
  void aBinIsTheMeanOfItsPixelsWithoutTheOffset() {
    assertThat(box(ramp(10, 10), 3, 44).means().column(0)).containsOnly(1044);
    assertThat(box(ramp(10, 10), 2, 44).means().column(0)).containsOnly(1049.5f);
  }

  @Test
  void aBinStopsAtTheEdgesOfItsPlane() {
    Bins corner = box(ramp(10, 10), 3, 100);
    assertThat(corner.counts()[0]).isEqualTo(4);
    assertThat(corner.means().column(0)).containsOnly(1105.5f);
  }

  @Test
  void aBinLeavesOutMissingAndHotPixels() {
    ArrayCube cube = ramp(10, 10);
    cube.values()[0][33] = Float.NaN;
    cube.values()[1][55] = 60000;
    assertThat(box(cube, 3, 44).counts()[0]).isEqualTo(7);
    assertThat(box(cube, 3, 44).means().column(0)).containsOnly(1044);
  }

  @Test
  void aLoneBrightPixelWithABroadPeakIsNotHot() {
    float[][] values = new float[8][25];
    Arrays.stream(values).forEach(band -> Arrays.fill(band, 1));
    values[2][12] = 500;
    values[3][12] = 900;
    values[4][12] = 400;
    ArrayCube cube = new ArrayCube(Grid.of(5, 5), Bands.numbered(8), values);
    assertThat(bin(cube, NoiseModel.uniform(8, 0, 1, 0), 1, 12).counts()).containsExactly(1);
  }

  @Test
  void theSampleIsBoundedForAnyShape() {
    for (ArrayCube cube : List.of(ramp(300, 300), ramp(50_000, 1), ramp(1, 50_000))) {
      PixelSample sample =
          new PixelSample(
              cube, NoiseOptions.DEFAULT.withOffset(100), SamplingPlan.DEFAULT, Workers.SERIAL);
      assertThat(sample.bins().get(0).size()).isBetween(5000, 6000);
    }
  }

  @Test
  void theImportanceSampleEstimatesTheImagesSumWithoutBias() {
    ArrayCube cube = Recipe.fluorescence().size(300, 300).specimen(Specimen.PUNCTA).build().cube();
    ImportanceSample drawn =
        new PixelSample(cube, NoiseOptions.DEFAULT, SamplingPlan.DEFAULT, Workers.SERIAL)
            .important();
    float[] totals = Pixels.at(cube, drawn.pixels(), Workers.SERIAL).values().columnSums();
    double all =
        Arrays.stream(cube.values()).mapToDouble(band -> Kernels.sum(band, band.length)).sum();
    assertThat(Vectors.sum(Vectors.of(totals.length, i -> totals[i] / drawn.chance(i))))
        .isCloseTo(all, withinPercentage(3));
  }
}

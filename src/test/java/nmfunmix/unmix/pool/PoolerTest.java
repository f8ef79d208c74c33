package nmfunmix.unmix.pool;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.Arrays;
import java.util.List;
import nmfunmix.cube.ArrayCube;
import nmfunmix.cube.Bands;
import nmfunmix.cube.Geometry;
import nmfunmix.cube.Grid;
import nmfunmix.linalg.Workers;
import nmfunmix.unmix.noise.NoiseModel;
import org.junit.jupiter.api.Test;

class PoolerTest {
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

  private static Box box(ArrayCube cube, int side, long pixel) {
    return new Pooler(cube, NOISE, new int[] {side}, Workers.SERIAL)
        .around(new long[] {pixel})
        .get(0);
  }

  @Test
  void aBoxIsTheMeanOfItsPixelsWithoutTheOffset() {
    assertThat(box(ramp(10, 10), 3, 44).mean()).containsOnly(1044);
    assertThat(box(ramp(10, 10), 2, 44).mean()).containsOnly(1049.5f);
  }

  @Test
  void aBoxStopsAtTheEdgesOfItsPlane() {
    Box corner = box(ramp(10, 10), 3, 100);
    assertThat(corner.count()).isEqualTo(4);
    assertThat(corner.mean()).containsOnly(1105.5f);
  }

  @Test
  void aBoxLeavesOutMissingAndHotPixels() {
    ArrayCube cube = ramp(10, 10);
    cube.values()[0][33] = Float.NaN;
    cube.values()[1][55] = 60000;
    assertThat(box(cube, 3, 44).count()).isEqualTo(7);
    assertThat(box(cube, 3, 44).mean()).containsOnly(1044);
  }

  @Test
  void aLoneBrightPixelWithABroadPeakIsNotHot() {
    float[][] values = new float[8][25];
    Arrays.stream(values).forEach(band -> Arrays.fill(band, 1));
    values[2][12] = 500;
    values[3][12] = 900;
    values[4][12] = 400;
    ArrayCube cube = new ArrayCube(Grid.of(5, 5), Bands.numbered(8), values);
    Pooler pooler = new Pooler(cube, NoiseModel.uniform(8, 0, 1, 0), new int[] {1}, Workers.SERIAL);
    assertThat(pooler.isUsable(12)).isTrue();
  }

  @Test
  void theSampleIsBoundedForAnyShape() {
    for (ArrayCube cube : List.of(ramp(300, 300), ramp(50_000, 1), ramp(1, 50_000))) {
      assertThat(new Pooler(cube, NOISE, new int[] {1}, Workers.SERIAL).sample(1000, 0))
          .hasSizeBetween(800, 1250);
    }
  }

  @Test
  void gapsAreMendedFromTheBandsBesideThem() {
    float nan = Float.NaN;
    float[][] values = {{nan}, {2}, {nan}, {nan}, {8}, {9}};
    float[][] read = new float[6][1];
    new Mended(new ArrayCube(Grid.of(1, 1), Bands.numbered(6), values)).read(0, 1, read);
    assertThat(read).isDeepEqualTo(new float[][] {{2}, {2}, {4}, {6}, {8}, {9}});
  }
}

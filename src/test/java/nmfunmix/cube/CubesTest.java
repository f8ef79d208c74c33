package nmfunmix.cube;

import static nmfunmix.io.image.TestCubes.assertSame;
import static nmfunmix.io.image.TestCubes.ramp;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import net.imglib2.RandomAccessibleInterval;
import net.imglib2.img.array.ArrayImgs;
import net.imglib2.type.numeric.real.FloatType;
import net.imglib2.view.Views;
import nmfunmix.sim.CubeValues;
import org.junit.jupiter.api.Test;

class CubesTest {
  @Test
  void anyDimensionOfAShiftedImageHoldsTheBands() {
    var image =
        Views.translate(
            ArrayImgs.unsignedShorts(new short[] {1, 2, 3, 4, 5, -1}, 2, 3, 1), 7, -3, 2);
    assertThat(CubeValues.of(Cubes.of(image, 0)))
        .isEqualTo(new float[][] {{1, 3, 5}, {2, 4, 65535}});
    assertThat(CubeValues.of(Cubes.of(image, 1)))
        .isEqualTo(new float[][] {{1, 2}, {3, 4}, {5, 65535}});
  }

  @Test
  void viewReadsBack() {
    Cube cube = ramp(new Grid(31, 9, 3, 2, Geometry.NONE), Bands.numbered(4));
    RandomAccessibleInterval<FloatType> view = Cubes.view(cube);
    assertThat(view.dimensionsAsLongArray()).containsExactly(31, 9, 4, 3, 2);
    assertThat(view.getAt(1, 0, 2, 0, 1).get()).isEqualTo(2000 + 1 + 31 * 9 * 3);
    assertSame(Cubes.of(view, 2), cube);
  }

  @Test
  void otherImagesAreRefused() {
    assertThatThrownBy(() -> Cubes.of(ArrayImgs.argbs(2, 2, 2), 2))
        .hasMessageContaining("real numbers");
    assertThatThrownBy(() -> Cubes.of(ArrayImgs.floats(2, 2), 2))
        .hasMessageContaining("from 0 to 1");
  }
}

package nmfunmix.cube;

import static nmfunmix.io.image.TestCubes.assertSame;
import static nmfunmix.io.image.TestCubes.ramp;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.nio.ByteBuffer;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.constraints.IntRange;
import nmfunmix.Limits;
import nmfunmix.Progress;
import nmfunmix.UnmixException;
import nmfunmix.cube.store.SampleType;
import nmfunmix.linalg.Workers;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class CubeBufferTest {
  @Property(tries = 20, seed = "1")
  void threadsWriteWhatIsReadBack(
      @ForAll @IntRange(min = 1, max = 900) int width,
      @ForAll @IntRange(min = 1, max = 4) int slices,
      @ForAll boolean onDisk) {
    Cube cube = ramp(new Grid(width, 3, slices, 2, Geometry.NONE), Bands.numbered(2));
    try (CubeBuffer buffer =
        onDisk
            ? CubeBuffer.onDisk(cube.grid(), cube.bands())
            : CubeBuffer.allocate(cube.grid(), cube.bands())) {
      Pass.Visitor fill = buffer::write;
      Pass.over(cube, new Workers(3, Progress.NONE), "", () -> fill);
      assertSame(buffer, cube);
    }
  }

  @Test
  void moreThanTheDiskHoldsIsOneSentence() {
    Grid huge = new Grid(40_000, 40_000, 60, 1, Geometry.NONE);
    assertThatThrownBy(() -> CubeBuffer.allocate(huge, Bands.numbered(Limits.BANDS)))
        .isInstanceOf(UnmixException.class)
        .hasMessageContainingAll("are free", "java.io.tmpdir");
  }

  @ParameterizedTest
  @CsvSource({"3c00, 1", "c100, -2.5", "0001, 0x1p-24", "7bff, 65504", "7c00, Infinity"})
  void halfFloatsAreWidened(String bits, double value) {
    ByteBuffer bytes = ByteBuffer.allocate(2).putChar((char) Integer.parseInt(bits, 16));
    assertThat(SampleType.FLOAT16.get(bytes, 0)).isEqualTo(value);
  }
}

package nmfunmix.io.image;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.nio.file.Files;
import java.nio.file.Path;
import nmfunmix.cube.Axis;
import nmfunmix.cube.Cube;
import nmfunmix.sim.CubeValues;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class ZeissLsmTest {
  /**
   * Two stage positions of two channels and 2 × 1 pixels, with Zeiss's misplaced bits per sample.
   */
  static byte[] twoChannels() {
    ByteBuffer file = ByteBuffer.allocate(700).order(ByteOrder.LITTLE_ENDIAN);
    file.put(new byte[] {'I', 'I', 42, 0}).putInt(8);
    for (int page = 0; page < 2; page++) {
      int[][] entries = {
        {256, 4, 1, 2},
        {257, 4, 1, 1},
        {258, 3, 2, 250},
        {273, 4, 2, 260 + 8 * page},
        {277, 3, 1, 2},
        {284, 3, 1, 2},
        {34412, 1, 272, 300}
      };
      file.putShort((short) entries.length);
      for (int[] entry : entries) {
        file.putShort((short) entry[0])
            .putShort((short) entry[1])
            .putInt(entry[2])
            .putInt(entry[3]);
      }
      file.putInt(page == 0 ? file.position() + 4 : 0);
    }
    file.putShort(250, (short) 16).putShort(252, (short) 16);
    for (int strip = 0; strip < 4; strip++) {
      file.putInt(260 + 4 * strip, 684 + 4 * strip)
          .putShort(684 + 4 * strip, (short) (300 + strip));
    }
    file.putInt(304, 272).putInt(316, 1).putInt(324, 1).putDouble(340, 0.5e-6).putInt(564, 2);
    file.putInt(504, 600).position(600).putInt(2);
    return file.putDouble(500e-9).putDouble(510e-9).putDouble(510e-9).putDouble(530e-9).array();
  }

  @Test
  void eachPositionIsASeriesWithWavelengths(@TempDir Path folder) throws IOException {
    Path file = Files.write(folder.resolve("a.lsm"), twoChannels());
    assertThat(ImageFiles.seriesCount(file)).isEqualTo(2);
    Cube second = ImageFiles.open(file, Axis.AUTO, 1);
    assertThat(CubeValues.of(second)).isEqualTo(new float[][] {{302, 0}, {303, 0}});
    assertThat(second.bands().positions()).containsExactly(505, 520);
    assertThat(second.grid().geometry().pixelWidth()).isEqualTo(0.5);
  }
}

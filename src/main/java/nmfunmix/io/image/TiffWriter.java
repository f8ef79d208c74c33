package nmfunmix.io.image;

import java.awt.Color;
import java.nio.ByteOrder;
import java.nio.file.Path;
import java.util.List;
import nmfunmix.cube.Cube;
import nmfunmix.linalg.Workers;

/**
 * Saves a cube as a 32-bit ImageJ hyperstack, in a heap of fixed size.
 *
 * <p>ImageJ's own encoder asks for one whole plane after another, whereas a result yields all its
 * channels at once; it also takes its byte order from the user's preferences.
 */
public final class TiffWriter {
  private TiffWriter() {}

  /**
   * Creates or replaces the file, with one channel per band. Its bytes depend only on the cube, the
   * names and the colours.
   *
   * @param names one per band; if empty, the labels are the band positions
   * @param colours one per band; if empty, the channels are grey and shown one at a time
   */
  public static void write(
      Cube cube, Path file, List<String> names, List<Color> colours, Workers workers) {
    Channels channels = new Channels(cube, names, colours);
    ImageJHeader header = new ImageJHeader(cube, channels);
    DisplayRange contrast = new DisplayRange(cube);
    PlaneWriter.create(
        file,
        out -> {
          out.write(
              cube,
              (band, plane) -> header.offset(plane * channels.count() + band),
              ByteOrder.BIG_ENDIAN,
              workers,
              contrast);
          header.write(out, contrast.ranges(channels.coloured()));
        });
  }
}

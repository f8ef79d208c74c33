package nmfunmix.report;

import ij.gui.Plot;
import java.awt.image.BufferedImage;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.UncheckedIOException;
import javax.imageio.ImageIO;
import javax.imageio.stream.ImageOutputStream;
import javax.imageio.stream.MemoryCacheImageOutputStream;

/** Pictures as the bytes of PNG files. None of this needs a display. */
public final class Png {
  private Png() {}

  /** The plot at twice its size on screen, which is sharp in print and on dense displays. */
  public static byte[] png(Plot plot) {
    // The enlarged copy takes its size from the plot as it was last drawn.
    plot.draw();
    return png(plot.makeHighResolution("", 2, true, false).getBufferedImage());
  }

  public static byte[] png(BufferedImage image) {
    ByteArrayOutputStream bytes = new ByteArrayOutputStream();
    // Given a plain stream, ImageIO would go through a temporary file.
    try (ImageOutputStream out = new MemoryCacheImageOutputStream(bytes)) {
      ImageIO.write(image, "png", out);
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
    return bytes.toByteArray();
  }
}

package nmfunmix.imagej;

import ij.ImagePlus;
import ij.io.Opener;
import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;

/** The sample images that are packed into the jar. */
final class SampleImages {
  private SampleImages() {}

  static void show(String file) {
    ImagePlus image = open(file);
    image.show();
    // The first band of a lambda stack is dark.
    image.setSlice((image.getStackSize() + 1) / 2);
    image.resetDisplayRange();
    image.updateAndDraw();
  }

  static ImagePlus open(String file) {
    try (InputStream stream = SampleImages.class.getResourceAsStream("/nmfunmix/samples/" + file)) {
      ImagePlus image = new Opener().deserialize(stream.readAllBytes());
      image.setTitle(file);
      return image;
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }
}

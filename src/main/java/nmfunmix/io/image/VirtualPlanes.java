package nmfunmix.io.image;

import ij.ImageStack;
import ij.process.ImageProcessor;
import nmfunmix.cube.store.Unreadable;

/** The planes of a virtual stack. */
final class VirtualPlanes {
  private VirtualPlanes() {}

  static Object pixels(ImageStack stack, int n, int depth) {
    ImageProcessor plane = stack.getProcessor(n);
    if (plane == null || plane.getBitDepth() != depth) {
      throw new Unreadable("plane " + n + " of the virtual stack cannot be read; open it again");
    }
    return plane.getPixels();
  }
}

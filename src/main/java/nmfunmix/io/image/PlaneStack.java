package nmfunmix.io.image;

import ij.VirtualStack;
import ij.process.FloatProcessor;
import ij.process.ImageProcessor;
import java.util.List;
import nmfunmix.cube.Grid;
import nmfunmix.cube.store.Plane;

/** A virtual stack of planes that are too many for the heap. */
final class PlaneStack extends VirtualStack {
  private final List<Plane> planes;
  private final Channels channels;

  PlaneStack(Grid grid, List<Plane> planes, Channels channels) {
    super(grid.width(), grid.height());
    this.planes = planes;
    this.channels = channels;
    setBitDepth(32);
  }

  @Override
  public ImageProcessor getProcessor(int n) {
    float[] pixels = new float[getWidth() * getHeight()];
    planes.get(translate(n) - 1).read(0, pixels.length, pixels, 0);
    return new FloatProcessor(getWidth(), getHeight(), pixels);
  }

  @Override
  public int getSize() {
    return planes.size();
  }

  @Override
  public String getSliceLabel(int n) {
    return channels.label(translate(n) - 1);
  }
}

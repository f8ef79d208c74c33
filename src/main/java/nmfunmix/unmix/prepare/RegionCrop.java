package nmfunmix.unmix.prepare;

import nmfunmix.UnmixException;
import nmfunmix.cube.Cube;
import nmfunmix.cube.CubeView;
import nmfunmix.cube.Cubes;
import nmfunmix.cube.Grid;
import nmfunmix.cube.Region;

/**
 * A region's bounding box, with NaN outside the region. A rectangle thus gives exactly the cropped
 * image, and a small region of a large image is sampled as densely as a small image.
 */
public record RegionCrop(Cube source, Grid grid, int left, int top) implements CubeView {
  /** Finds the box, and refuses a region that misses the image. */
  public static RegionCrop of(Cube source, Region region) {
    Grid whole = source.grid();
    int left = whole.width();
    int top = whole.height();
    int right = -1;
    int bottom = -1;
    for (long row = 0; row < (long) whole.height() * whole.planes(); row++) {
      int y = (int) (row % whole.height());
      for (int x = 0; x < whole.width(); x++) {
        if (region.pixels().test(row * whole.width() + x)) {
          left = Math.min(left, x);
          right = Math.max(right, x);
          top = Math.min(top, y);
          bottom = Math.max(bottom, y);
        }
      }
    }
    if (right < 0) {
      throw new UnmixException(
          "The region '"
              + region.name()
              + "' covers no pixel of the image: draw it on this image.");
    }
    Grid box =
        new Grid(
            right - left + 1, bottom - top + 1, whole.slices(), whole.frames(), whole.geometry());
    return new RegionCrop(Cubes.masked(source, region), box, left, top);
  }

  /** The number in the whole image of a pixel of the box. */
  public long inSource(long pixel) {
    long plane = pixel / grid.planePixels();
    int within = (int) (pixel % grid.planePixels());
    return plane * source.grid().planePixels()
        + (long) (top + within / grid.width()) * source.grid().width()
        + left
        + within % grid.width();
  }

  @Override
  public void read(long first, int count, float[][] into) {
    int bands = bands().count();
    float[][] row = new float[bands][Math.min(count, grid.width())];
    for (int done = 0; done < count; ) {
      int run = Math.min(count - done, grid.width() - (int) ((first + done) % grid.width()));
      long start = inSource(first + done);
      source.read(start, run, row);
      for (int band = 0; band < bands; band++) {
        System.arraycopy(row[band], 0, into[band], done, run);
      }
      done += run;
    }
  }
}

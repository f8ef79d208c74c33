package nmfunmix.io.image;

import ij.CompositeImage;
import ij.ImagePlus;
import ij.ImageStack;
import ij.measure.Calibration;
import ij.process.LUT;
import java.awt.Color;
import java.util.List;
import java.util.Objects;
import java.util.stream.IntStream;
import nmfunmix.UnmixException;
import nmfunmix.cube.Axis;
import nmfunmix.cube.Cube;
import nmfunmix.cube.CubeBuffer;
import nmfunmix.cube.Geometry;
import nmfunmix.cube.Grid;
import nmfunmix.cube.Hyperstack;
import nmfunmix.cube.PlanarCube;
import nmfunmix.cube.Shape;
import nmfunmix.cube.store.Plane;
import nmfunmix.cube.store.Unreadable;
import nmfunmix.io.image.tiff.ImageInfo;
import nmfunmix.linalg.Workers;

/** ImageJ's images as cubes, and cubes as ImageJ's images. */
public final class ImageStacks {
  private ImageStacks() {}

  /** As {@link #cube(ImagePlus, Axis, Workers)}, with no progress. */
  public static Cube cube(ImagePlus image, Axis axis) {
    return cube(image, axis, Workers.SERIAL);
  }

  /**
   * A view of the image's calibrated values, which never changes the image. Red, green and blue are
   * three channels. A virtual stack is read once, a plane at a time, so close the cube after use.
   */
  public static Cube cube(ImagePlus image, Axis axis, Workers workers) {
    String name = "\"" + image.getTitle() + "\"";
    try {
      Hyperstack stack = describe(image);
      Axis bands = stack.bandAxis(name, axis);
      return stack.cube(name, bands, StackPlanes.of(image, workers));
    } catch (Unreadable e) {
      throw new UnmixException("Cannot read " + name + ": " + e.getMessage() + ".", e);
    }
  }

  /** As {@link #image(String, Cube, List, List, Workers)}, on one thread. */
  public static ImagePlus image(String title, Cube cube, List<String> names, List<Color> colours) {
    return image(title, cube, names, colours, Workers.SERIAL);
  }

  /**
   * A calibrated 32-bit hyperstack with one channel per band and its contrast set. It shares the
   * arrays of a {@link CubeBuffer}, is virtual if it does not fit the heap, and stays valid after
   * the cube is closed.
   *
   * @param names one per band; if empty, the labels are the band positions
   * @param colours one per band; if empty, the channels are grey and shown one at a time
   */
  public static ImagePlus image(
      String title, Cube cube, List<String> names, List<Color> colours, Workers workers) {
    boolean copy = !(cube instanceof CubeBuffer) && CubeBuffer.fitsHeap(cube.grid(), cube.bands());
    if (!copy && cube instanceof PlanarCube planar) {
      return show(title, planar, new Channels(cube, names, colours));
    }
    try (CubeBuffer buffer = CubeBuffer.copyOf(cube, workers, "Preparing " + title)) {
      return show(title, buffer, new Channels(cube, names, colours));
    }
  }

  private static Hyperstack describe(ImagePlus image) {
    int colours = image.getBitDepth() == 24 ? 3 : 1;
    Shape shape =
        Shape.of(
            image.getWidth(),
            image.getHeight(),
            (long) image.getNChannels() * colours,
            image.getNSlices(),
            image.getNFrames());
    ImageStack stack = image.getImageStack();
    List<String> labels =
        IntStream.range(0, shape.planes())
            .mapToObj(i -> Objects.toString(stack.getSliceLabel(i / colours + 1), ""))
            .toList();
    String info = Objects.toString(image.getInfoProperty(), "");
    Calibration scale = image.getCalibration();
    Geometry geometry =
        new Geometry(
            scale.pixelWidth,
            scale.pixelHeight,
            scale.pixelDepth,
            scale.getUnit(),
            scale.frameInterval,
            scale.getTimeUnit(),
            ImageInfo.map(info));
    return new Hyperstack(shape, geometry, labels, ImageInfo.bands(info));
  }

  private static ImagePlus show(String title, PlanarCube cube, Channels channels) {
    Grid grid = cube.grid();
    List<Plane> planes = cube.planes();
    ImageStack stack;
    if (cube instanceof CubeBuffer buffer && !buffer.arrays().isEmpty()) {
      stack = new ImageStack(grid.width(), grid.height());
      for (float[] pixels : buffer.arrays()) {
        stack.addSlice(channels.label(stack.size()), pixels);
      }
    } else {
      cube.keep();
      stack = new PlaneStack(grid, planes, channels);
    }
    ImagePlus image = new ImagePlus(title, stack);
    image.setDimensions(channels.count(), grid.slices(), grid.frames());
    image.setOpenAsHyperStack(planes.size() > 1);
    calibrate(image.getCalibration(), grid.geometry());
    String info = ImageInfo.text(cube);
    if (!info.isEmpty()) {
      image.setProperty("Info", info);
    }
    return coloured(image, channels, DisplayRange.sampled(cube));
  }

  private static ImagePlus coloured(ImagePlus image, Channels channels, DisplayRange contrast) {
    double[] ranges = contrast.ranges(channels.coloured());
    LUT[] luts = new LUT[channels.count()];
    for (int c = 0; c < luts.length; c++) {
      luts[c] = LUT.createLutFromColor(channels.colour(c));
      luts[c].min = ranges[2 * c];
      luts[c].max = ranges[2 * c + 1];
    }
    if (luts.length == 1) {
      image.getProcessor().setLut(luts[0]);
      return image;
    }
    int mode = channels.coloured() ? CompositeImage.COMPOSITE : CompositeImage.GRAYSCALE;
    CompositeImage composite = new CompositeImage(image, mode);
    composite.setLuts(luts);
    composite.setDisplayRange(luts[0].min, luts[0].max);
    return composite;
  }

  private static void calibrate(Calibration scale, Geometry geometry) {
    scale.pixelWidth = geometry.pixelWidth();
    scale.pixelHeight = geometry.pixelHeight();
    scale.pixelDepth = geometry.pixelDepth();
    scale.setUnit(geometry.unit());
    scale.frameInterval = geometry.frameInterval();
    scale.setTimeUnit(geometry.timeUnit());
  }
}

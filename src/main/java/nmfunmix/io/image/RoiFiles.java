package nmfunmix.io.image;

import ij.gui.Roi;
import ij.io.RoiDecoder;
import ij.process.ImageProcessor;
import java.awt.Point;
import java.awt.Rectangle;
import java.io.EOFException;
import java.io.IOException;
import java.io.InputStream;
import java.nio.ByteBuffer;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.BitSet;
import java.util.Collections;
import java.util.List;
import java.util.Objects;
import java.util.stream.IntStream;
import java.util.zip.ZipEntry;
import java.util.zip.ZipException;
import java.util.zip.ZipFile;
import nmfunmix.UnmixException;
import nmfunmix.cube.Axis;
import nmfunmix.cube.Cube;
import nmfunmix.cube.Grid;
import nmfunmix.cube.Region;
import nmfunmix.cube.store.Unreadable;
import nmfunmix.linalg.Tiles;

/** Regions from ImageJ's ROIs and from mask images, with no need for a display. */
public final class RoiFiles {
  /** The most that ImageJ itself reads of one ROI. */
  private static final int LARGEST_ROI = 5 << 20;

  /** An ROI may stick out of its image, but one this many times its area belongs to another. */
  private static final long LARGEST_BOUNDS = 100;

  private RoiFiles() {}

  /** The regions of a .roi file, of the ROI Manager's .zip, or the one region of a mask image. */
  public static List<Region> read(Path file, Grid grid) {
    String extension = ImageFiles.extension(file);
    if (!extension.equals("roi") && !extension.equals("zip")) {
      try (Cube mask = ImageFiles.open(file, Axis.C)) {
        return List.of(mask(mask, ImageFiles.stem(file), grid));
      }
    }
    List<Roi> rois =
        Unreadable.naming(
            file, () -> extension.equals("zip") ? unzip(file) : List.of(single(file)));
    return rois.stream().map(roi -> region(roi, grid)).toList();
  }

  /** The pixels of an area, a line or some points, in every plane. */
  public static Region region(Roi roi, Grid grid) {
    String name = Objects.requireNonNullElse(roi.getName(), "ROI");
    Rectangle bounds = roi.getBounds();
    Rectangle image = new Rectangle(grid.width(), grid.height());
    BitSet inside = new BitSet();
    if ((long) bounds.width * bounds.height <= LARGEST_BOUNDS * grid.planePixels() + (1 << 20)) {
      mark((Roi) roi.clone(), image, inside);
    }
    if (inside.isEmpty()) {
      throw new UnmixException(
          "The ROI \"%s\" does not fit the image of %s x %s pixels; draw it on that image."
              .formatted(name, grid.width(), grid.height()));
    }
    int size = grid.planePixels();
    return new Region(name, pixel -> inside.get((int) (pixel % size)));
  }

  /**
   * The pixels where any channel of a mask is neither zero nor NaN. A mask of one plane applies to
   * every plane.
   */
  public static Region mask(Cube mask, String name, Grid grid) {
    Grid own = mask.grid();
    if (own.width() != grid.width()
        || own.height() != grid.height()
        || (own.planes() != 1 && own.planes() != grid.planes())) {
      throw new UnmixException(
          "The mask \"%s\" is %s but the image is %s; give a mask of the image's size."
              .formatted(name, size(own), size(grid)));
    }
    BitSet[] inside = new BitSet[own.planes()];
    Arrays.setAll(inside, plane -> nonZero(mask, plane));
    if (Arrays.stream(inside).allMatch(BitSet::isEmpty)) {
      throw new UnmixException("The mask \"" + name + "\" is all zero; mark the pixels to use.");
    }
    int size = grid.planePixels();
    return new Region(
        name, pixel -> inside[(int) (pixel / size % inside.length)].get((int) (pixel % size)));
  }

  private static void mark(Roi roi, Rectangle image, BitSet inside) {
    if (!roi.isArea()) {
      for (Point point : roi) {
        if (image.contains(point)) {
          inside.set(point.y * image.width + point.x);
        }
      }
      return;
    }
    Rectangle bounds = roi.getBounds();
    Rectangle both = bounds.intersection(image);
    ImageProcessor mask = both.isEmpty() ? null : roi.getMask(); // A rectangle has none.
    for (int y = both.y; y < both.y + both.height; y++) {
      for (int x = both.x; x < both.x + both.width; x++) {
        if (mask == null || mask.getPixel(x - bounds.x, y - bounds.y) != 0) {
          inside.set(y * image.width + x);
        }
      }
    }
  }

  private static BitSet nonZero(Cube mask, int plane) {
    int size = mask.grid().planePixels();
    BitSet inside = new BitSet();
    float[][] tile = new float[mask.bands().count()][Tiles.WIDTH];
    for (long first = 0; first < size; first += Tiles.WIDTH) {
      int count = (int) Math.min(Tiles.WIDTH, size - first);
      mask.read((long) plane * size + first, count, tile);
      for (float[] channel : tile) {
        for (int i = 0; i < count; i++) {
          if (Math.abs(channel[i]) > 0) {
            inside.set((int) first + i);
          }
        }
      }
    }
    return inside;
  }

  private static Roi single(Path file) throws IOException {
    try (InputStream in = Files.newInputStream(file)) {
      return decode(in, String.valueOf(file.getFileName()));
    }
  }

  private static List<Roi> unzip(Path file) throws IOException {
    List<Roi> rois = new ArrayList<>();
    try (ZipFile zip = new ZipFile(file.toFile())) {
      for (ZipEntry entry : Collections.list(zip.entries())) {
        if (entry.getName().endsWith(".roi") && !entry.getName().startsWith("__MACOSX")) {
          try (InputStream in = zip.getInputStream(entry)) {
            rois.add(decode(in, entry.getName()));
          }
        }
      }
    } catch (ZipException e) {
      throw Unreadable.damaged("it does not unzip");
    }
    if (rois.isEmpty()) {
      throw new Unreadable("it holds no ROIs; save them from the ROI Manager");
    }
    return rois;
  }

  private static Roi decode(InputStream in, String name) throws IOException {
    byte[] bytes = in.readNBytes(LARGEST_ROI);
    try {
      requireCountsFit(ByteBuffer.wrap(bytes));
      int second = ByteBuffer.wrap(bytes).getInt(RoiDecoder.HEADER2_OFFSET);
      if (second > 0) {
        bytes[second + RoiDecoder.GROUP] =
            0; // For a group's colour, ImageJ loads a LUT and may log.
      }
      return Objects.requireNonNull(new RoiDecoder(bytes, name).getRoi());
    } catch (IOException | RuntimeException e) {
      throw Unreadable.damaged(name + " is not a whole ImageJ ROI");
    }
  }

  /** ImageJ's decoder allocates whatever these counts ask for. */
  private static void requireCountsFit(ByteBuffer roi) throws IOException {
    IntStream.Builder counts = IntStream.builder().add(roi.getInt(RoiDecoder.SHAPE_ROI_SIZE));
    if (roi.getShort(RoiDecoder.N_COORDINATES) == 0 && hasVertices(roi)) {
      counts.add(roi.getInt(RoiDecoder.SIZE));
    }
    if (roi.getShort(RoiDecoder.SUBTYPE) == RoiDecoder.TEXT) {
      counts
          .add(roi.getInt(RoiDecoder.COORDINATES + 8))
          .add(roi.getInt(RoiDecoder.COORDINATES + 12));
    }
    int second = roi.getInt(RoiDecoder.HEADER2_OFFSET);
    for (int at :
        List.of(RoiDecoder.NAME_LENGTH, RoiDecoder.IMAGE_SIZE, RoiDecoder.ROI_PROPS_LENGTH)) {
      if (second > 0 && second + at + 4L <= roi.limit()) {
        counts.add(roi.getInt(second + at));
      }
    }
    if (second >= roi.limit() || counts.build().anyMatch(count -> count > roi.limit())) {
      throw new EOFException();
    }
  }

  /** Rectangles, ovals and lines, of types 1 to 3, keep coordinates where others keep a count. */
  private static boolean hasVertices(ByteBuffer roi) {
    return roi.get(RoiDecoder.TYPE) < 1 || roi.get(RoiDecoder.TYPE) > 3;
  }

  private static String size(Grid grid) {
    return grid.width() + " x " + grid.height() + (grid.planes() > 1 ? " x " + grid.planes() : "");
  }
}

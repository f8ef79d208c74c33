package nmfunmix.io.image;

import static java.nio.charset.StandardCharsets.US_ASCII;
import static java.nio.charset.StandardCharsets.UTF_16BE;

import ij.process.LUT;
import java.nio.ByteBuffer;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.SortedMap;
import java.util.TreeMap;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import nmfunmix.cube.Cube;
import nmfunmix.cube.Geometry;
import nmfunmix.cube.Grid;
import nmfunmix.io.image.tiff.ImageInfo;
import nmfunmix.io.image.tiff.Tag;

/**
 * All of an ImageJ TIFF but its pixels, laid out as ImageJ does: the first directory and its
 * values, the planes one after another, then the other directories. Past 4 GiB those are left out,
 * and readers find the planes from the description. It is big-endian, because ImageJ garbles
 * little-endian labels that are not Latin-1.
 */
final class ImageJHeader {
  private static final int FIRST_DIRECTORY = 8;
  private static final long LARGEST_OFFSET = 0xffffffffL;

  /** Room for the two numbers of the display range, which are known only after the pixels. */
  private static final int RANGE_TEXT = 64;

  private record Field(int type, int count, byte[] value) {}

  private final Grid grid;
  private final Channels channels;
  private final String info;
  private final int planes;
  private final long planeBytes;
  private final long start;

  ImageJHeader(Cube cube, Channels channels) {
    this.channels = channels;
    grid = cube.grid();
    info = ImageInfo.text(cube);
    planes = grid.planes() * channels.count();
    planeBytes = (long) grid.planePixels() * Float.BYTES;
    int length = directory(firstFields(new double[2 * channels.count()]), 0, 0).limit();
    start = (FIRST_DIRECTORY + length + 15) & ~15;
  }

  /** Where a plane starts, counted in the order channel, slice, frame. */
  long offset(int plane) {
    return start + plane * planeBytes;
  }

  void write(PlaneWriter out, double[] ranges) {
    long end = offset(planes);
    long length = directory(fields(0), 0, 0).limit();
    boolean listed = planes > 1 && end + planes * length <= LARGEST_OFFSET;
    out.write(0, ByteBuffer.wrap(new byte[] {'M', 'M', 0, 42, 0, 0, 0, FIRST_DIRECTORY}));
    out.write(FIRST_DIRECTORY, directory(firstFields(ranges), FIRST_DIRECTORY, listed ? end : 0));
    for (int plane = 1; listed && plane < planes; plane++) {
      long at = end + (plane - 1) * length;
      out.write(at, directory(fields(plane), at, plane + 1 < planes ? at + length : 0));
    }
  }

  private SortedMap<Integer, Field> fields(int plane) {
    SortedMap<Integer, Field> fields = new TreeMap<>();
    fields.put(Tag.WIDTH, longs(grid.width()));
    fields.put(Tag.HEIGHT, longs(grid.height()));
    fields.put(Tag.BITS_PER_SAMPLE, small(Float.SIZE));
    fields.put(Tag.COMPRESSION, small(1));
    fields.put(Tag.PHOTOMETRIC, small(1));
    fields.put(Tag.STRIP_OFFSETS, longs((int) offset(plane)));
    fields.put(Tag.SAMPLES_PER_PIXEL, small(1));
    fields.put(Tag.ROWS_PER_STRIP, longs(grid.height()));
    fields.put(Tag.STRIP_BYTE_COUNTS, longs((int) Math.min(planeBytes, LARGEST_OFFSET)));
    fields.put(Tag.SAMPLE_FORMAT, small(3));
    return fields;
  }

  private SortedMap<Integer, Field> firstFields(double[] ranges) {
    SortedMap<Integer, Field> fields = fields(0);
    byte[] description = description(ranges).getBytes(US_ASCII);
    fields.put(Tag.DESCRIPTION, new Field(2, description.length, description));
    fields.put(Tag.X_RESOLUTION, inverse(grid.geometry().pixelWidth()));
    fields.put(Tag.Y_RESOLUTION, inverse(grid.geometry().pixelHeight()));
    fields.put(Tag.RESOLUTION_UNIT, small(1));
    List<byte[]> blocks = metadata(ranges);
    ByteBuffer joined = ByteBuffer.allocate(blocks.stream().mapToInt(b -> b.length).sum());
    blocks.forEach(joined::put);
    fields.put(Tag.IMAGEJ_BYTE_COUNTS, longs(blocks.stream().mapToInt(b -> b.length).toArray()));
    fields.put(Tag.IMAGEJ_METADATA, new Field(1, joined.limit(), joined.array()));
    return fields;
  }

  private String description(double[] ranges) {
    Geometry geometry = grid.geometry();
    Map<String, Object> lines = new LinkedHashMap<>();
    lines.put("ImageJ", "1.54p");
    lines.put("images", planes);
    lines.put("channels", channels.count());
    lines.put("slices", grid.slices());
    lines.put("frames", grid.frames());
    lines.put("hyperstack", planes > 1);
    lines.put("mode", channels.coloured() ? "composite" : "grayscale");
    lines.put("unit", escaped(geometry.unit()));
    lines.put("spacing", geometry.pixelDepth());
    lines.put("finterval", geometry.frameInterval());
    lines.put("tunit", escaped(geometry.timeUnit()));
    String range = "min=" + (float) ranges[0] + "\nmax=" + (float) ranges[1] + "\n";
    return lines.entrySet().stream().map(line -> line + "\n").collect(Collectors.joining())
        + range
        + "\0".repeat(RANGE_TEXT - range.length());
  }

  /** An index of kinds and counts, then the blocks of each kind. */
  private List<byte[]> metadata(double[] ranges) {
    ByteBuffer rangeBytes = ByteBuffer.allocate(ranges.length * Double.BYTES);
    rangeBytes.asDoubleBuffer().put(ranges);
    Map<String, List<byte[]>> kinds = new LinkedHashMap<>();
    if (!info.isEmpty()) {
      kinds.put("info", List.of(info.getBytes(UTF_16BE)));
    }
    kinds.put(
        "labl",
        IntStream.range(0, planes).mapToObj(i -> channels.label(i).getBytes(UTF_16BE)).toList());
    kinds.put("rang", List.of(rangeBytes.array()));
    if (channels.coloured()) {
      kinds.put(
          "luts",
          channels.colours().stream().map(c -> LUT.createLutFromColor(c).getBytes()).toList());
    }
    ByteBuffer index = ByteBuffer.allocate(4 + 8 * kinds.size()).put("IJIJ".getBytes(US_ASCII));
    List<byte[]> blocks = new ArrayList<>(List.of(index.array()));
    kinds.forEach(
        (kind, ofKind) -> {
          index.put(kind.getBytes(US_ASCII)).putInt(ofKind.size());
          blocks.addAll(ofKind);
        });
    return blocks;
  }

  /** The directory that starts at {@code at}, followed by the values too long for its entries. */
  private static ByteBuffer directory(SortedMap<Integer, Field> fields, long at, long next) {
    int end = 2 + 12 * fields.size() + 4;
    int values = fields.values().stream().mapToInt(field -> field.value().length + 1).sum();
    ByteBuffer out = ByteBuffer.allocate(end + values).putShort((short) fields.size());
    for (Map.Entry<Integer, Field> entry : fields.entrySet()) {
      Field field = entry.getValue();
      out.putShort(entry.getKey().shortValue()).putShort((short) field.type());
      out.putInt(field.count());
      if (field.value().length <= 4) {
        out.put(out.position(), field.value()).position(out.position() + 4);
      } else {
        out.putInt((int) (at + end)).put(end, field.value());
        end += (field.value().length + 1) & ~1;
      }
    }
    return out.putInt((int) next).position(0).limit(end);
  }

  private static Field small(int value) {
    return new Field(3, 1, ByteBuffer.allocate(2).putShort((short) value).array());
  }

  private static Field longs(int... values) {
    ByteBuffer bytes = ByteBuffer.allocate(4 * values.length);
    bytes.asIntBuffer().put(values);
    return new Field(4, values.length, bytes.array());
  }

  /** The fraction 1 / size, scaled by a power of ten so that decimal sizes are exact. */
  private static Field inverse(double size) {
    double scale = 1e9;
    while (scale > 1 && size * scale > Integer.MAX_VALUE) {
      scale /= 10;
    }
    return new Field(5, 1, longs((int) scale, (int) Math.max(1, Math.rint(size * scale))).value());
  }

  /** ImageJ reads the description as Java properties. */
  private static String escaped(String text) {
    return text.chars()
        .mapToObj(
            c ->
                c >= ' ' && c < 127 && c != '\\'
                    ? Character.toString(c)
                    : String.format(Locale.ROOT, "\\u%04X", c))
        .collect(Collectors.joining());
  }
}

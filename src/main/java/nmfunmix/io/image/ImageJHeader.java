package nmfunmix.io.image;

import static java.nio.charset.StandardCharsets.US_ASCII;
import static java.nio.charset.StandardCharsets.UTF_16BE;

import com.twelvemonkeys.imageio.metadata.Entry;
import com.twelvemonkeys.imageio.metadata.tiff.Rational;
import com.twelvemonkeys.imageio.metadata.tiff.TIFF;
import com.twelvemonkeys.imageio.metadata.tiff.TIFFEntry;
import com.twelvemonkeys.imageio.metadata.tiff.TIFFWriter;
import ij.process.LUT;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.ByteBuffer;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import nmfunmix.cube.Cube;
import nmfunmix.cube.Geometry;
import nmfunmix.cube.Grid;
import nmfunmix.io.image.tiff.ImageInfo;
import nmfunmix.io.image.tiff.Tag;

/**
 * All of an ImageJ TIFF but its pixels, laid out as ImageJ does: the first directory, the planes
 * one after another, then the other directories. Past 4 GiB those are left out, and readers find
 * the planes from the description. It is big-endian, because ImageJ garbles little-endian labels
 * that are not Latin-1.
 */
final class ImageJHeader {

  private static final long LARGEST_OFFSET = 0xffffffffL;

  /** Room for the two numbers of the display range, which are known only after the pixels. */
  private static final int RANGE_TEXT = 64;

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
    start =
        (writeFirst(new DirectoryOutput((bytes, at) -> {}), new double[2 * channels.count()])
                + RANGE_TEXT
                + 16)
            & ~15;
  }

  /** Where a plane starts, counted in the order channel, slice, frame. */
  long offset(int plane) {
    return start + plane * planeBytes;
  }

  void write(PlaneWriter file, double[] ranges) {
    DirectoryOutput out = new DirectoryOutput((bytes, at) -> file.write(at, bytes));
    writeFirst(out, ranges);
    TIFFWriter tiff = new TIFFWriter();
    long end = offset(planes);
    long each = tiff.computeIFDSize(entries(0)) + tiff.offsetSize();
    try {
      if (planes > 1 && end + planes * each <= LARGEST_OFFSET) {
        // The library puts each directory right after its own link to it.
        tiff.writeOffset(out, end + tiff.offsetSize());
        out.seek(end);
        for (int plane = 1; plane < planes; plane++) {
          tiff.writeIFD(entries(plane), out);
        }
      }
      tiff.writeOffset(out, 0);
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  /** Writes the file's header and first directory, and returns where they end. */
  private long writeFirst(DirectoryOutput out, double[] ranges) {
    List<byte[]> blocks = metadata(ranges);
    ByteBuffer joined = ByteBuffer.allocate(blocks.stream().mapToInt(b -> b.length).sum());
    blocks.forEach(joined::put);
    long[] lengths = blocks.stream().mapToLong(block -> block.length).toArray();
    List<Entry> entries = new ArrayList<>(entries(0));
    entries.add(new TIFFEntry(TIFF.TAG_IMAGE_DESCRIPTION, description(ranges)));
    entries.add(new TIFFEntry(TIFF.TAG_X_RESOLUTION, inverse(grid.geometry().pixelWidth())));
    entries.add(new TIFFEntry(TIFF.TAG_Y_RESOLUTION, inverse(grid.geometry().pixelHeight())));
    entries.add(new TIFFEntry(TIFF.TAG_RESOLUTION_UNIT, TIFF.TYPE_SHORT, 1));
    entries.add(new TIFFEntry(Tag.IMAGEJ_BYTE_COUNTS, TIFF.TYPE_LONG, lengths));
    entries.add(new TIFFEntry(Tag.IMAGEJ_METADATA, TIFF.TYPE_BYTE, joined.array()));
    try {
      TIFFWriter tiff = new TIFFWriter();
      tiff.writeTIFFHeader(out);
      tiff.writeIFD(entries, out);
      return out.getStreamPosition();
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  private List<Entry> entries(int plane) {
    return List.of(
        new TIFFEntry(TIFF.TAG_IMAGE_WIDTH, TIFF.TYPE_LONG, grid.width()),
        new TIFFEntry(TIFF.TAG_IMAGE_HEIGHT, TIFF.TYPE_LONG, grid.height()),
        new TIFFEntry(TIFF.TAG_BITS_PER_SAMPLE, TIFF.TYPE_SHORT, Float.SIZE),
        new TIFFEntry(TIFF.TAG_COMPRESSION, TIFF.TYPE_SHORT, 1),
        new TIFFEntry(TIFF.TAG_PHOTOMETRIC_INTERPRETATION, TIFF.TYPE_SHORT, 1),
        new TIFFEntry(TIFF.TAG_STRIP_OFFSETS, TIFF.TYPE_LONG, offset(plane)),
        new TIFFEntry(TIFF.TAG_SAMPLES_PER_PIXEL, TIFF.TYPE_SHORT, 1),
        new TIFFEntry(TIFF.TAG_ROWS_PER_STRIP, TIFF.TYPE_LONG, grid.height()),
        new TIFFEntry(
            TIFF.TAG_STRIP_BYTE_COUNTS, TIFF.TYPE_LONG, Math.min(planeBytes, LARGEST_OFFSET)),
        new TIFFEntry(TIFF.TAG_SAMPLE_FORMAT, TIFF.TYPE_SHORT, 3));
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
    lines.put("min", ranges[0]);
    lines.put("max", ranges[1]);
    String text = lines.entrySet().stream().map(line -> line + "\n").collect(Collectors.joining());
    return text.length() % 2 == 0 ? text + "\n" : text; // With its NUL it must fill whole words.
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

  /** The fraction 1 / size, scaled by a power of ten so that decimal sizes are exact. */
  private static Rational inverse(double size) {
    double scale = 1e9;
    while (scale > 1 && size * scale > Integer.MAX_VALUE) {
      scale /= 10;
    }
    return new Rational((long) scale, (long) Math.max(1, Math.rint(size * scale)));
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

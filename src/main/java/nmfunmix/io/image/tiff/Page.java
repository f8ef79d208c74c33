package nmfunmix.io.image.tiff;

import com.twelvemonkeys.imageio.metadata.tiff.TIFF;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Set;
import nmfunmix.cube.Shape;
import nmfunmix.cube.store.Plane;
import nmfunmix.cube.store.SampleDecoder;
import nmfunmix.cube.store.SampleType;
import nmfunmix.cube.store.Unreadable;

/**
 * How one page is cut into chunks, which are strips or tiles.
 *
 * @param shape its channels are the samples of a pixel
 * @param interleaved how many samples of a pixel lie together in a chunk: all, or one
 * @param offsets where each chunk starts
 */
record Page(
    Fields fields,
    Shape shape,
    SampleType type,
    int interleaved,
    int chunkWidth,
    int chunkHeight,
    long[] offsets) {

  private static final long Y_CB_CR = 6;

  /** None, the three of fax machines, LZW, JPEG, the two of deflate, and PackBits. */
  private static final Set<Long> PICTURE_COMPRESSIONS =
      Set.of(1L, 2L, 3L, 4L, 5L, 7L, 8L, 32946L, 32773L);

  static Page of(Fields fields) {
    Shape shape =
        Shape.of(
            fields.number(TIFF.TAG_IMAGE_WIDTH, 0),
            fields.number(TIFF.TAG_IMAGE_HEIGHT, 0),
            fields.number(TIFF.TAG_SAMPLES_PER_PIXEL, 1),
            1,
            1);
    boolean tiled = fields.has(TIFF.TAG_TILE_WIDTH);
    long rows = Math.min(shape.height(), fields.number(TIFF.TAG_ROWS_PER_STRIP, shape.height()));
    Shape chunk =
        Shape.of(
            tiled ? fields.number(TIFF.TAG_TILE_WIDTH, 0) : shape.width(),
            tiled ? fields.number(TIFF.TAG_TILE_HEIGTH, 0) : rows,
            fields.number(TIFF.TAG_PLANAR_CONFIGURATION, 1) == 2 ? 1 : shape.channels(),
            1,
            1);
    long[] offsets =
        fields.numbers(
            fields.has(TIFF.TAG_TILE_OFFSETS) ? TIFF.TAG_TILE_OFFSETS : TIFF.TAG_STRIP_OFFSETS);
    Page page =
        new Page(
            fields, shape, type(fields), chunk.channels(), chunk.width(), chunk.height(), offsets);
    long expected = (long) page.chunksPerPlane() * (shape.channels() / chunk.channels());
    if (offsets.length != expected) {
      throw Unreadable.damaged(
          "a page lists " + offsets.length + " strips or tiles where its size needs " + expected);
    }
    return page;
  }

  /** The smallest type that holds the page's samples. */
  private static SampleType type(Fields fields) {
    long bits = bits(fields);
    long format = fields.number(TIFF.TAG_SAMPLE_FORMAT, 1);
    char kind = format == 1 || format == 4 ? 'u' : format == 2 ? 'i' : format == 3 ? 'f' : '?';
    return SampleType.of(kind, bits >= 1 && bits <= 64 ? (int) (bits + 7) / 8 : 0)
        .orElseThrow(
            () ->
                new Unreadable(
                    "its samples (%s bits, format %s) are not supported; save it as 16 or 32-bit"
                        .formatted(bits, format)));
  }

  private static long bits(Fields fields) {
    long[] bits = fields.numbers(TIFF.TAG_BITS_PER_SAMPLE);
    if (bits.length == 2 && bits[0] != bits[1] && fields.isZeiss()) {
      // Zeiss stores an offset to two values where the values themselves belong.
      return fields.file().slice(bits[0] + (bits[1] << 16), 2).getChar();
    }
    long samples = Math.max(1, fields.number(TIFF.TAG_SAMPLES_PER_PIXEL, 1));
    for (int i = 1; i < Math.min(samples, bits.length); i++) {
      if (bits[i] != bits[0]) {
        throw new Unreadable("its channels differ in bit depth; save it as 16 or 32-bit");
      }
    }
    return bits.length == 0 ? 1 : bits[0];
  }

  boolean isRaw() {
    return fields.number(TIFF.TAG_COMPRESSION, 1) == 1;
  }

  /** Whether undoing a lossless compression leaves whole samples, as in all measured data. */
  boolean isPlain() {
    return bits(fields) % Byte.SIZE == 0
        && Compression.of(fields).isPresent()
        && fields.number(TIFF.TAG_FILL_ORDER, 1) == 1
        && fields.number(TIFF.TAG_PHOTOMETRIC_INTERPRETATION, 1) != Y_CB_CR;
  }

  /** Whether it is a photograph or a mask of few bits, which the JDK reads rightly. */
  boolean isPicture() {
    return bits(fields) <= Byte.SIZE
        && PICTURE_COMPRESSIONS.contains(fields.number(TIFF.TAG_COMPRESSION, 1));
  }

  /** Refuses a page whose chunks are not all in the file. */
  void requireWhole() {
    long[] stored = isRaw() && isPlain() ? null : byteCounts();
    for (int i = 0; i < offsets.length; i++) {
      if (offsets[i] == 0) {
        throw Unreadable.damaged("a strip or tile was never written");
      }
      long length = stored == null ? (long) ((double) rowBytes() * rows(i)) : stored[i];
      fields.file().require(offsets[i], length);
    }
  }

  /** A page like this one whose chunks lie elsewhere. */
  Page at(long[] others) {
    return new Page(fields, shape, type, interleaved, chunkWidth, chunkHeight, others);
  }

  /** The bytes that each chunk takes in the file. */
  long[] byteCounts() {
    int tag =
        fields.has(TIFF.TAG_TILE_BYTE_COUNTS)
            ? TIFF.TAG_TILE_BYTE_COUNTS
            : TIFF.TAG_STRIP_BYTE_COUNTS;
    long[] counts = fields.numbers(tag);
    if (counts.length != offsets.length) {
      throw Unreadable.damaged("a page does not give the length of each strip or tile");
    }
    if (fields.isZeiss()) {
      // Zeiss gives the decoded length, which LZW may pass; its end code stops the decoder.
      long size = fields.file().size();
      Arrays.setAll(counts, i -> Math.min(2 * counts[i] + 16, Math.max(1, size - offsets[i])));
    }
    return counts;
  }

  long rowBytes() {
    return (long) chunkWidth * interleaved * type.bytes();
  }

  /** The rows of a chunk that are inside the image. */
  int rows(int chunk) {
    int top = chunk % chunksPerPlane() / across() * chunkHeight;
    return Math.min(chunkHeight, shape.height() - top);
  }

  /** The length of a chunk's rows once they are decoded. */
  long decodedBytes(int chunk) {
    return rowBytes() * rows(chunk);
  }

  /** One plane per sample of a pixel, given the uncompressed bytes that the offsets point into. */
  List<Plane> planes(SampleDecoder samples) {
    List<Plane> planes = new ArrayList<>();
    int chunks = chunksPerPlane();
    int step = interleaved * type.bytes();
    for (int first = 0; first < offsets.length; first += chunks) {
      long[] own = Arrays.copyOfRange(offsets, first, first + chunks);
      boolean contiguous = isContiguous(own);
      for (int shift = 0; shift < step; shift += type.bytes()) {
        planes.add(
            contiguous ? samples.plane(own[0] + shift, step) : chunked(samples, own, shift, step));
      }
    }
    return planes;
  }

  private boolean isContiguous(long[] chunks) {
    for (int i = 1; i < chunks.length; i++) {
      if (chunks[i] != chunks[i - 1] + decodedBytes(i - 1)) {
        return false;
      }
    }
    return chunkWidth == shape.width();
  }

  private Plane chunked(SampleDecoder samples, long[] chunks, int shift, int step) {
    int width = shape.width();
    int across = across();
    return (first, count, into, at) -> {
      for (int done = 0; done < count; ) {
        int x = (first + done) % width;
        int y = (first + done) / width;
        int run = Math.min(count - done, Math.min(width - x, chunkWidth - x % chunkWidth));
        long pixel = (long) (y % chunkHeight) * chunkWidth + x % chunkWidth;
        long chunk = chunks[y / chunkHeight * across + x / chunkWidth];
        samples.read(chunk + pixel * step + shift, step, run, into, at + done);
        done += run;
      }
    };
  }

  private int across() {
    return (shape.width() - 1) / chunkWidth + 1;
  }

  private int chunksPerPlane() {
    return across() * ((shape.height() - 1) / chunkHeight + 1);
  }
}

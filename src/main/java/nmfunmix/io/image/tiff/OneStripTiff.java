package nmfunmix.io.image.tiff;

import com.twelvemonkeys.imageio.metadata.Entry;
import com.twelvemonkeys.imageio.metadata.tiff.TIFF;
import com.twelvemonkeys.imageio.metadata.tiff.TIFFEntry;
import com.twelvemonkeys.imageio.metadata.tiff.TIFFWriter;
import com.twelvemonkeys.imageio.plugins.tiff.TIFFImageReaderSpi;
import com.twelvemonkeys.imageio.stream.ByteArrayImageInputStream;
import java.awt.image.DataBufferByte;
import java.awt.image.DataBufferDouble;
import java.awt.image.DataBufferInt;
import java.awt.image.DataBufferUShort;
import java.awt.image.Raster;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.util.ArrayList;
import java.util.List;
import javax.imageio.ImageReader;
import javax.imageio.stream.ImageOutputStream;
import javax.imageio.stream.MemoryCacheImageOutputStream;
import nmfunmix.cube.store.Store;
import nmfunmix.cube.store.Unreadable;

/**
 * Has TwelveMonkeys decode one strip or tile, by showing it as a grey TIFF of its own. Given the
 * whole file, it would hold a page on the heap, and read only one band of a planar one.
 */
final class OneStripTiff {
  private static final TIFFImageReaderSpi READERS = new TIFFImageReaderSpi();

  /** The reader takes a file that expands much more than this for a damaged one. */
  private static final int MOST_EXPANSION = 256;

  private OneStripTiff() {}

  /** The samples of a chunk's first rows, in the byte order of its file. */
  static ByteBuffer decode(Page page, int rows, ByteBuffer stored) throws IOException {
    long length = page.rowBytes() * rows;
    if (length > 1 << 30 || !Store.fitsHeap(length + stored.remaining())) {
      throw new Unreadable("a strip is too large to decompress; give Java more memory");
    }
    int start = header(page, rows, 0, 0).length;
    int size = start + Math.max(stored.remaining(), (int) length / MOST_EXPANSION);
    ByteBuffer file = ByteBuffer.allocate(size).put(header(page, rows, start, stored.remaining()));
    ImageReader reader = READERS.createReaderInstance(null);
    try {
      reader.setInput(new ByteArrayImageInputStream(file.put(stored).array()));
      ByteBuffer decoded = ByteBuffer.allocate((int) length).order(page.fields().file().order());
      return fill(decoded, reader.readRaster(0, null));
    } catch (RuntimeException e) {
      throw new IOException(e);
    } finally {
      reader.dispose();
    }
  }

  /** Only the bits matter, so samples are declared unsigned, or double if they are that long. */
  private static byte[] header(Page page, int rows, int start, int stored) throws IOException {
    Fields fields = page.fields();
    List<Entry> entries = new ArrayList<>();
    long[][] values = {
      {TIFF.TAG_IMAGE_WIDTH, page.chunkWidth()},
      {TIFF.TAG_IMAGE_HEIGHT, rows},
      {TIFF.TAG_BITS_PER_SAMPLE, (long) page.type().bytes() * Byte.SIZE},
      {TIFF.TAG_COMPRESSION, fields.number(TIFF.TAG_COMPRESSION, 1)},
      {TIFF.TAG_PHOTOMETRIC_INTERPRETATION, 1},
      {TIFF.TAG_STRIP_OFFSETS, start},
      {TIFF.TAG_SAMPLES_PER_PIXEL, page.interleaved()},
      {TIFF.TAG_STRIP_BYTE_COUNTS, stored},
      {TIFF.TAG_PREDICTOR, page.isRaw() ? 1 : fields.number(TIFF.TAG_PREDICTOR, 1)},
      {TIFF.TAG_SAMPLE_FORMAT, page.type().bytes() == Double.BYTES ? 3 : 1}
    };
    for (long[] value : values) {
      entries.add(new TIFFEntry((int) value[0], TIFF.TYPE_LONG, value[1]));
    }
    if (page.interleaved() > 1) { // Without this, the second sample would be transparency.
      entries.add(
          new TIFFEntry(TIFF.TAG_EXTRA_SAMPLES, TIFF.TYPE_LONG, new long[page.interleaved() - 1]));
    }
    ByteArrayOutputStream bytes = new ByteArrayOutputStream();
    try (ImageOutputStream out = new MemoryCacheImageOutputStream(bytes)) {
      out.setByteOrder(fields.file().order());
      new TIFFWriter().write(entries, out);
    }
    return bytes.toByteArray();
  }

  private static ByteBuffer fill(ByteBuffer into, Raster raster) {
    if (raster.getDataBuffer() instanceof DataBufferByte bytes) {
      into.put(0, bytes.getData());
    } else if (raster.getDataBuffer() instanceof DataBufferUShort shorts) {
      into.asShortBuffer().put(shorts.getData());
    } else if (raster.getDataBuffer() instanceof DataBufferInt ints) {
      into.asIntBuffer().put(ints.getData());
    } else {
      into.asDoubleBuffer().put(((DataBufferDouble) raster.getDataBuffer()).getData());
    }
    return into;
  }
}

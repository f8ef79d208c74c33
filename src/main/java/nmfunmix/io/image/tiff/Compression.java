package nmfunmix.io.image.tiff;

import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.nio.ByteBuffer;
import java.util.Optional;
import java.util.zip.DataFormatException;
import java.util.zip.Inflater;
import net.algart.matrices.tiff.codecs.LZWCodec;
import net.algart.matrices.tiff.codecs.PackBitsCodec;
import net.algart.matrices.tiff.codecs.TiffCodec;
import nmfunmix.cube.store.Store;
import nmfunmix.cube.store.Unreadable;

/** The lossless compressions, which work on bytes whatever they mean. */
enum Compression {
  NONE(1),
  DEFLATE(1032),
  LZW(2560),
  PACK_BITS(64);

  private final int bestRatio;

  Compression(int bestRatio) {
    this.bestRatio = bestRatio;
  }

  /** Empty for any other compression. */
  static Optional<Compression> of(Directory fields) {
    return switch ((int) fields.number(Tag.COMPRESSION, 1)) {
      case 1 -> Optional.of(NONE);
      case 5 -> Optional.of(LZW);
      case 8, 32946 -> Optional.of(DEFLATE);
      case 32773 -> Optional.of(PACK_BITS);
      default -> Optional.empty();
    };
  }

  /** Refuses a size that the stored bytes cannot expand to, before any room is made for it. */
  void requirePossible(long stored, double decoded) {
    if (decoded > (double) stored * bestRatio) {
      throw Unreadable.damaged(
          "it declares " + (long) decoded + " bytes of pixels but stores only " + stored);
    }
  }

  /** The decoded bytes of a chunk that should hold {@code expected}. */
  InputStream decode(ByteBuffer chunk, long expected) throws IOException {
    if (this == DEFLATE) {
      return new Inflating(chunk);
    }
    if (expected > 1 << 30 || !Store.fitsHeap(expected + chunk.remaining())) {
      throw new Unreadable("a strip is too large to decompress; give Java more memory");
    }
    byte[] stored = new byte[chunk.remaining()];
    chunk.get(stored);
    return new ByteArrayInputStream(this == NONE ? stored : Library.decode(this, stored, expected));
  }

  /** Apart, so that the library loads only when it is needed. */
  private static final class Library {
    static byte[] decode(Compression compression, byte[] stored, long expected) throws IOException {
      TiffCodec codec = compression == LZW ? new LZWCodec() : new PackBitsCodec();
      try {
        return codec.decompress(stored, new TiffCodec.Options().setMaxSizeInBytes((int) expected));
      } catch (RuntimeException e) {
        throw new IOException(e);
      }
    }
  }

  /** Inflates straight from the mapped file. */
  private static final class Inflating extends InputStream {
    private final Inflater inflater = new Inflater();

    Inflating(ByteBuffer chunk) {
      inflater.setInput(chunk);
    }

    @Override
    public int read() throws IOException {
      byte[] one = new byte[1];
      return read(one, 0, 1) < 0 ? -1 : one[0] & 0xff;
    }

    @Override
    public int read(byte[] into, int at, int length) throws IOException {
      try {
        int count = inflater.inflate(into, at, length);
        return count == 0 && length > 0 ? -1 : count;
      } catch (DataFormatException e) {
        throw new IOException(e);
      }
    }

    @Override
    public void close() {
      inflater.end();
    }
  }
}

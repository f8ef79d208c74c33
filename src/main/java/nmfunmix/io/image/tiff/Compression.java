package nmfunmix.io.image.tiff;

import java.io.IOException;
import java.io.InputStream;
import java.nio.ByteBuffer;
import java.util.Optional;
import java.util.zip.DataFormatException;
import java.util.zip.Inflater;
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

  /** The decoded bytes of a chunk, which end early if it is cut short. */
  InputStream decode(ByteBuffer chunk) {
    return switch (this) {
      case NONE ->
          new Decoder() {
            @Override
            int decode(byte[] into, int at, int length) {
              int count = Math.min(length, chunk.remaining());
              chunk.get(into, at, count);
              return count;
            }
          };
      case DEFLATE -> new Inflating(chunk);
      case LZW -> new Lzw(chunk);
      case PACK_BITS -> new PackBits(chunk);
    };
  }

  /** Runs of one byte, and stretches of bytes to copy, each after a signed count. */
  private static final class PackBits extends Decoder {
    private final ByteBuffer chunk;
    private int left;
    private boolean repeating;

    PackBits(ByteBuffer chunk) {
      this.chunk = chunk;
    }

    @Override
    int decode(byte[] into, int at, int length) {
      int done = 0;
      while (done < length && chunk.hasRemaining()) {
        if (left == 0) {
          byte count = chunk.get();
          repeating = count < 0;
          left = count == Byte.MIN_VALUE ? 0 : Math.abs(count) + 1;
        } else {
          left--;
          into[at + done++] = repeating && left > 0 ? chunk.get(chunk.position()) : chunk.get();
        }
      }
      return done;
    }
  }

  /** Inflates straight from the mapped file. */
  private static final class Inflating extends Decoder {
    private final Inflater inflater = new Inflater();

    Inflating(ByteBuffer chunk) {
      inflater.setInput(chunk);
    }

    @Override
    int decode(byte[] into, int at, int length) throws IOException {
      try {
        return inflater.inflate(into, at, length);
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

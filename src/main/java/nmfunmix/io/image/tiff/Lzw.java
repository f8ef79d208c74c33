package nmfunmix.io.image.tiff;

import java.io.IOException;
import java.nio.ByteBuffer;

/**
 * TIFF's LZW, as a stream. The decoders of ImageJ and the JDK need a whole strip on the heap, and
 * fill with zeros what a damaged one lacks.
 */
final class Lzw extends Decoder {
  private static final int CLEAR = 256;
  private static final int END = 257;
  private static final int CODES = 4096;

  private final ByteBuffer chunk;

  /** Each code stands for the string of another code, its prefix, and one more byte. */
  private final short[] prefixes = new short[CODES];

  private final byte[] suffixes = new byte[CODES];

  /** The last string, which is built backwards from the end of the array. */
  private final byte[] string = new byte[CODES];

  private int unread = CODES;
  private byte firstByte;
  private int previous = -1;
  private int next = END + 1;
  private int bits;
  private int bitCount;

  Lzw(ByteBuffer chunk) {
    this.chunk = chunk;
  }

  @Override
  int decode(byte[] into, int at, int length) throws IOException {
    int done = 0;
    while (done < length && (unread < CODES || advance())) {
      while (done < length && unread < CODES) {
        into[at + done++] = string[unread++];
      }
    }
    return done;
  }

  private boolean advance() throws IOException {
    int code = code();
    for (; code == CLEAR; code = code()) {
      next = END + 1;
      previous = -1;
    }
    if (code == END) {
      chunk.position(chunk.limit());
      return false;
    }
    if (code > next || (code == next && previous < 0)) {
      throw new IOException("An LZW code is not defined.");
    }
    int link = code;
    if (code == next) { // The code being defined: the last string and its own first byte.
      string[--unread] = firstByte;
      link = previous;
    }
    for (; link > END; link = prefixes[link]) {
      string[--unread] = suffixes[link];
    }
    firstByte = (byte) link;
    string[--unread] = firstByte;
    if (previous >= 0 && next < CODES) {
      prefixes[next] = (short) previous;
      suffixes[next++] = firstByte;
    }
    previous = code;
    return true;
  }

  /** Codes start at 9 bits and widen one code before they have to. */
  private int code() {
    int width = Math.min(12, Integer.SIZE - Integer.numberOfLeadingZeros(next + 1));
    for (; bitCount < width; bitCount += Byte.SIZE) {
      if (!chunk.hasRemaining()) {
        return END;
      }
      bits = (bits << Byte.SIZE) | (chunk.get() & 0xff);
    }
    bitCount -= width;
    return (bits >> bitCount) & ((1 << width) - 1);
  }
}

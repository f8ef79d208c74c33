package nmfunmix.io.image.tiff;

import java.io.IOException;
import java.io.InputStream;

/** A stream of decoded bytes. */
abstract class Decoder extends InputStream {
  /** Decodes up to {@code length} bytes and returns how many, which is 0 only at the end. */
  abstract int decode(byte[] into, int at, int length) throws IOException;

  @Override
  public final int read() throws IOException {
    byte[] one = new byte[1];
    return decode(one, 0, 1) == 0 ? -1 : one[0] & 0xff;
  }

  @Override
  public final int read(byte[] into, int at, int length) throws IOException {
    int count = decode(into, at, length);
    return count == 0 && length > 0 ? -1 : count;
  }
}

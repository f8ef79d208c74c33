package nmfunmix.io.image.array;

import java.io.IOException;
import java.io.InputStream;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.util.zip.InflaterInputStream;
import nmfunmix.cube.store.Bytes;
import nmfunmix.cube.store.Unreadable;
import org.apache.commons.io.IOUtils;

/** Checks the lengths in a MAT file that the library would allocate on trust. */
final class MatEntries {
  private static final int HEADER = 128;
  private static final int TAG = 8;
  private static final int COMPRESSED = 15;

  /** More than any variable's flags, dimensions or name take. */
  private static final int LONGEST_PART = 256;

  private MatEntries() {}

  static void requireSound(Bytes bytes) throws IOException {
    boolean little = bytes.slice(HEADER - 2, 1).get() == 'I';
    Bytes file = bytes.in(little ? ByteOrder.LITTLE_ENDIAN : ByteOrder.BIG_ENDIAN);
    for (long at = HEADER; at < file.size(); ) {
      ByteBuffer tag = file.slice(at, TAG);
      long length = Integer.toUnsignedLong(tag.getInt(4));
      file.require(at + TAG, length);
      ByteBuffer start = file.slice(at + TAG, Math.min(length, 4 * LONGEST_PART));
      if (tag.getInt(0) == COMPRESSED) {
        try (InputStream in = new InflaterInputStream(file.stream(at + TAG, length))) {
          if (ByteBuffer.wrap(IOUtils.toByteArray(in, TAG)).order(file.order()).getInt(4) < 0) {
            throw garbled();
          }
          start = ByteBuffer.wrap(in.readNBytes(4 * LONGEST_PART)).order(file.order());
        }
      }
      requireShortParts(start);
      at += TAG + length;
    }
  }

  /** A part is a type and a length, then its bytes; one of up to four bytes packs all in a tag. */
  private static void requireShortParts(ByteBuffer start) {
    for (int part = 0, at = 0; part < 3 && at + TAG <= start.limit(); part++) {
      int length = start.getInt(at) >>> 16 == 0 ? start.getInt(at + 4) : 0;
      if (length < 0 || length > LONGEST_PART) {
        throw garbled();
      }
      at += TAG + ((length + 7) & ~7);
    }
  }

  private static Unreadable garbled() {
    return Unreadable.damaged("the header of one of its variables is garbled");
  }
}

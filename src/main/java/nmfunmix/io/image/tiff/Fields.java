package nmfunmix.io.image.tiff;

import com.twelvemonkeys.imageio.metadata.CompoundDirectory;
import com.twelvemonkeys.imageio.metadata.Directory;
import com.twelvemonkeys.imageio.metadata.Entry;
import com.twelvemonkeys.imageio.metadata.tiff.TIFFReader;
import java.io.IOException;
import java.lang.reflect.Array;
import java.nio.ByteBuffer;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import javax.imageio.stream.ImageInputStreamImpl;
import nmfunmix.cube.store.Bytes;
import nmfunmix.cube.store.Unreadable;
import org.jspecify.annotations.Nullable;

/**
 * The fields of one page of a TIFF or BigTIFF file.
 *
 * @param file in the file's byte order
 * @param isZeiss whether the file is an LSM, which bends some rules
 */
record Fields(Bytes file, Map<Object, Object> byTag, boolean isZeiss) {
  /** The fields of every page, in order. */
  static List<Fields> all(Bytes bytes) {
    Input input = new Input(bytes);
    CompoundDirectory pages;
    try {
      pages = (CompoundDirectory) new TIFFReader().read(input);
    } catch (IOException | RuntimeException | OutOfMemoryError e) {
      throw Unreadable.damaged("its list of pages is garbled");
    }
    Bytes file = bytes.in(input.getByteOrder());
    // The library stops quietly at a link that leads nowhere, which would drop bands.
    int word = file.slice(2, 2).getShort() == 43 ? Long.BYTES : Integer.BYTES;
    if (pages.directoryCount() == 0 || !input.followsZero(word)) {
      throw Unreadable.damaged("its list of pages breaks off after page " + pages.directoryCount());
    }
    boolean zeiss = pages.getDirectory(0).getEntryById(Tag.LSM_INFO) != null;
    return IntStream.range(0, pages.directoryCount())
        .mapToObj(i -> new Fields(file, index(pages.getDirectory(i)), zeiss))
        .toList();
  }

  private static Map<Object, Object> index(Directory directory) {
    Map<Object, Object> values = new HashMap<>();
    for (Entry entry : directory) {
      values.putIfAbsent(entry.getIdentifier(), entry.getValue());
    }
    return values;
  }

  boolean has(int tag) {
    return value(tag) != null;
  }

  /** The first value of a field. */
  long number(int tag, long absent) {
    double[] values = reals(tag);
    return values.length == 0 ? absent : (long) values[0];
  }

  long[] numbers(int tag) {
    double[] reals = reals(tag);
    long[] whole = new long[reals.length];
    Arrays.setAll(whole, i -> (long) reals[i]);
    return whole;
  }

  /** The values of a field; none if it is absent. */
  double[] reals(int tag) {
    Object value = value(tag);
    if (value == null) {
      return new double[0];
    }
    boolean several = value.getClass().isArray();
    double[] values = new double[several ? Array.getLength(value) : 1];
    for (int i = 0; i < values.length; i++) {
      if (!((several ? Array.get(value, i) : value) instanceof Number number)) {
        throw Unreadable.damaged("its field " + tag + " is not a number");
      }
      values[i] = number.doubleValue();
    }
    return values;
  }

  /** The text of a field, up to its first NUL; empty if it has none. */
  String text(int tag) {
    Object value = value(tag);
    if (value instanceof String[] several && several.length > 0) {
      return several[0];
    }
    return value instanceof String text ? text : "";
  }

  /** The bytes of a field, in the file's order; none if it has none. */
  ByteBuffer bytes(int tag) {
    return ByteBuffer.wrap(value(tag) instanceof byte[] bytes ? bytes : new byte[0])
        .order(file.order());
  }

  @Nullable Object value(int tag) {
    Object value = byTag.get(tag);
    if (value instanceof IOException) {
      throw Unreadable.damaged("its field " + tag + " lies past its end");
    }
    return value;
  }

  /** The file as the library wants it, without a system call for each number. */
  private static final class Input extends ImageInputStreamImpl {
    private final Bytes bytes;
    private boolean ranOut;

    Input(Bytes bytes) {
      this.bytes = bytes;
    }

    boolean followsZero(int length) {
      return !ranOut && bytes.slice(streamPos - length, length).equals(ByteBuffer.allocate(length));
    }

    @Override
    public long length() {
      return bytes.size();
    }

    @Override
    public int read() {
      byte[] one = new byte[1];
      return read(one, 0, 1) < 0 ? -1 : one[0] & 0xff;
    }

    @Override
    public int read(byte[] into, int at, int length) {
      if (streamPos + length > bytes.size()) {
        ranOut = true;
        return -1;
      }
      bytes.copy(streamPos, into, at, length);
      streamPos += length;
      return length;
    }
  }
}

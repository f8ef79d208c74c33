package nmfunmix.io.image.tiff;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import nmfunmix.cube.store.Bytes;
import nmfunmix.cube.store.SampleType;
import nmfunmix.cube.store.Unreadable;

/**
 * The fields of one page of a TIFF or BigTIFF file, looked up where they lie and checked against
 * the file's length. Doing so here lets pixels be mapped in place; ImageJ and the JDK both misread
 * or refuse common layouts of many-band files.
 *
 * @param start where the directory is in the file
 * @param isZeiss whether the file is an LSM, which bends some rules
 * @param word the bytes in an offset: 4, or 8 in BigTIFF
 */
record Directory(Bytes file, long start, int word, boolean isZeiss) {
  private static final int RATIONAL = 5;
  private static final int MOST_ENTRIES = 4096;

  /** Every directory of a file, in order. */
  static List<Directory> all(Bytes bytes) {
    boolean little = bytes.slice(0, 8).get() == 'I';
    Bytes file = bytes.in(little ? ByteOrder.LITTLE_ENDIAN : ByteOrder.BIG_ENDIAN);
    int word = file.slice(2, 2).getShort() == 43 ? 8 : 4;
    List<Directory> all = new ArrayList<>();
    Set<Long> seen = new HashSet<>();
    for (long at = unsigned(file, word, word); at != 0; ) {
      if (!seen.add(at)) {
        throw Unreadable.damaged("its list of pages runs in a circle");
      }
      boolean zeiss =
          (all.isEmpty() ? new Directory(file, at, word, false) : all.get(0)).has(Tag.LSM_INFO);
      Directory directory = new Directory(file, at, word, zeiss);
      all.add(directory);
      at = unsigned(file, directory.entry(directory.entries()), word);
    }
    if (all.isEmpty()) {
      throw Unreadable.damaged("it holds no image");
    }
    return all;
  }

  boolean has(int tag) {
    return find(tag) >= 0;
  }

  /** The first value of a field. */
  long number(int tag, long absent) {
    ByteBuffer value = bytes(tag);
    return value.hasRemaining() ? (long) sampleType(tag).get(value, 0) : absent;
  }

  long[] numbers(int tag) {
    return Arrays.stream(reals(tag)).mapToLong(value -> (long) value).toArray();
  }

  /** The values of a field; a fraction is two. None if it is absent. */
  double[] reals(int tag) {
    ByteBuffer value = bytes(tag);
    if (!value.hasRemaining()) {
      return new double[0];
    }
    SampleType type = sampleType(tag);
    double[] values = new double[inMemory(value, 8 / type.bytes()).limit() / type.bytes()];
    Arrays.setAll(values, i -> type.get(value, i * type.bytes()));
    return values;
  }

  /** The text of a field; empty if it is absent. */
  String text(int tag) {
    String text = UTF_8.decode(inMemory(bytes(tag), 4)).toString();
    return text.indexOf(0) < 0 ? text : text.substring(0, text.indexOf(0));
  }

  /** The bytes of a field's values; none if it is absent. */
  ByteBuffer bytes(int tag) {
    long entry = find(tag);
    if (entry < 0) {
      return ByteBuffer.allocate(0);
    }
    long count = unsigned(file, entry + 4, word);
    file.require(0, count);
    int parts = unsigned(file, entry + 2, 2) == RATIONAL ? 2 : 1;
    long length = count * parts * sampleType(tag).bytes();
    long value = entry + 4 + word;
    return file.slice(length <= word ? value : unsigned(file, value, word), length);
  }

  private static ByteBuffer inMemory(ByteBuffer value, int growth) {
    if ((long) value.limit() * growth > Runtime.getRuntime().maxMemory() / 4) {
      throw Unreadable.damaged("it has a field of " + value.limit() + " bytes");
    }
    return value;
  }

  private SampleType sampleType(int tag) {
    return switch ((int) unsigned(file, find(tag) + 2, 2)) {
      case 1, 2, 7 -> SampleType.UINT8;
      case 3 -> SampleType.UINT16;
      case 4, RATIONAL, 13 -> SampleType.UINT32;
      case 6 -> SampleType.INT8;
      case 8 -> SampleType.INT16;
      case 9 -> SampleType.INT32;
      case 11 -> SampleType.FLOAT32;
      case 12 -> SampleType.FLOAT64;
      case 16, 17, 18 -> SampleType.INT64;
      default -> throw Unreadable.damaged("its field " + tag + " is of no known type");
    };
  }

  private long find(int tag) {
    int size = 4 + 2 * word;
    ByteBuffer entries = file.slice(entry(0), (long) entries() * size);
    for (int at = 0; at < entries.limit(); at += size) {
      if (entries.getChar(at) == tag) {
        return entry(0) + at;
      }
    }
    return -1;
  }

  private int entries() {
    long entries = unsigned(file, start, word == 8 ? 8 : 2);
    if (entries < 1 || entries > MOST_ENTRIES) {
      throw Unreadable.damaged("one of its pages declares " + entries + " fields");
    }
    return (int) entries;
  }

  private long entry(int index) {
    return start + (word == 8 ? 8 : 2) + index * (4 + 2L * word);
  }

  private static long unsigned(Bytes file, long offset, int length) {
    ByteBuffer value = file.slice(offset, length);
    return switch (length) {
      case 2 -> value.getChar();
      case 4 -> Integer.toUnsignedLong(value.getInt());
      default -> value.getLong();
    };
  }
}

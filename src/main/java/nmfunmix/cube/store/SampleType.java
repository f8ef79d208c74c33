package nmfunmix.cube.store;

import java.nio.ByteBuffer;
import java.util.Optional;

/** How a file stores one number. */
public enum SampleType {
  UINT8('u', 1),
  INT8('i', 1),
  UINT16('u', 2),
  INT16('i', 2),
  UINT32('u', 4),
  INT32('i', 4),
  UINT64('u', 8),
  INT64('i', 8),
  FLOAT16('f', 2),
  FLOAT32('f', 4),
  FLOAT64('f', 8);

  private final char kind;
  private final int bytes;

  SampleType(char kind, int bytes) {
    this.kind = kind;
    this.bytes = bytes;
  }

  /** The type of this size and kind: 'u' for unsigned, 'i' for signed, 'f' for floating point. */
  public static Optional<SampleType> of(char kind, int bytes) {
    for (SampleType type : values()) {
      if (type.kind == kind && type.bytes == bytes) {
        return Optional.of(type);
      }
    }
    return Optional.empty();
  }

  public int bytes() {
    return bytes;
  }

  /** The sample that starts at a byte of the buffer. */
  public double get(ByteBuffer buffer, int index) {
    return switch (this) {
      case UINT8 -> buffer.get(index) & 0xff;
      case INT8 -> buffer.get(index);
      case UINT16 -> buffer.getChar(index);
      case INT16 -> buffer.getShort(index);
      case UINT32 -> (double) Integer.toUnsignedLong(buffer.getInt(index));
      case INT32 -> buffer.getInt(index);
      case UINT64 -> unsigned(buffer.getLong(index));
      case INT64 -> (double) buffer.getLong(index);
      case FLOAT16 -> half(buffer.getChar(index));
      case FLOAT32 -> buffer.getFloat(index);
      case FLOAT64 -> buffer.getDouble(index);
    };
  }

  private static double unsigned(long bits) {
    return bits >= 0 ? (double) bits : 2.0 * (bits >>> 1);
  }

  /** IEEE 754 binary16: a sign, 5 bits of exponent biased by 15, and 10 bits of fraction. */
  private static float half(int bits) {
    int rest = (bits & 0x7fff) << 13;
    boolean finite = (bits & 0x7c00) != 0x7c00;
    float size =
        finite ? Float.intBitsToFloat(rest) * 0x1p112f : Float.intBitsToFloat(rest | 0x7f800000);
    return (bits & 0x8000) == 0 ? size : -size;
  }
}

package nmfunmix.cube.store;

import java.nio.ByteBuffer;

/** Bytes seen as numbers of one type. Offsets and steps count bytes. */
public record SampleDecoder(Bytes bytes, SampleType type) {
  /** Below this, setting up a bulk copy costs more than it saves. */
  private static final int SHORTEST_BULK_COPY = 32;

  /** A plane whose pixels are {@code step} apart, from one row to the next too. */
  public Plane plane(long origin, long step) {
    return (first, count, into, at) -> read(origin + first * step, step, count, into, at);
  }

  /** A plane whose pixel (x, y) starts at {@code origin + x * step + y * rowStep}. */
  public Plane plane(long origin, long step, long rowStep, int width) {
    if (rowStep == step * width) {
      return plane(origin, step);
    }
    return (first, count, into, at) -> {
      long row = origin + first / width * rowStep;
      for (int x = first % width, done = 0; done < count; x = 0, row += rowStep) {
        int run = Math.min(count - done, width - x);
        read(row + x * step, step, run, into, at + done);
        done += run;
      }
    };
  }

  /** Copies {@code count} samples that are {@code step} apart to {@code into}. */
  public void read(long offset, long step, int count, float[] into, int at) {
    for (int done = 0; done < count; ) {
      long start = offset + done * step;
      ByteBuffer segment = bytes.segment(start);
      int index = Bytes.within(start);
      long room = (long) segment.limit() - index - type.bytes();
      int run = count - done;
      if ((run - 1) * step > room) {
        run = (int) Math.max(0, room / step) + 1;
      }
      convert(segment, index, (int) step, run, into, at + done);
      done += run;
    }
  }

  /**
   * The common types each have a loop of their own, with no choice left inside it. With a constant
   * step, the JIT also lifts the bounds checks out of the loop, which doubles its speed.
   */
  private void convert(ByteBuffer from, int index, int step, int count, float[] into, int at) {
    switch (type) {
      case UINT8 -> unsignedBytes(from, index, step, count, into, at);
      case UINT16 -> shorts(from, index, step, count, into, at, 0);
      case INT16 -> shorts(from, index, step, count, into, at, 0x8000);
      case FLOAT32 -> floats(from, index, step, count, into, at);
      default -> {
        for (int i = 0; i < count; i++) {
          into[at + i] = (float) type.get(from, index + i * step);
        }
      }
    }
  }

  private static void unsignedBytes(
      ByteBuffer from, int index, int step, int count, float[] into, int at) {
    if (step == 1) {
      for (int i = 0; i < count; i++) {
        into[at + i] = from.get(index + i) & 0xff;
      }
      return;
    }
    for (int i = 0; i < count; i++) {
      into[at + i] = from.get(index + i * step) & 0xff;
    }
  }

  private static void shorts(
      ByteBuffer from, int index, int step, int count, float[] into, int at, int sign) {
    if (step == Short.BYTES) {
      for (int i = 0; i < count; i++) {
        into[at + i] = (from.getChar(index + i * Short.BYTES) ^ sign) - sign;
      }
      return;
    }
    for (int i = 0; i < count; i++) {
      into[at + i] = (from.getChar(index + i * step) ^ sign) - sign;
    }
  }

  private static void floats(
      ByteBuffer from, int index, int step, int count, float[] into, int at) {
    if (step == Float.BYTES && count >= SHORTEST_BULK_COPY) {
      from.slice(index, count * step).order(from.order()).asFloatBuffer().get(into, at, count);
      return;
    }
    for (int i = 0; i < count; i++) {
      into[at + i] = from.getFloat(index + i * step);
    }
  }
}

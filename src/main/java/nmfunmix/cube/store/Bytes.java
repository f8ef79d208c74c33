package nmfunmix.cube.store;

import java.io.IOException;
import java.io.InputStream;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.nio.channels.FileChannel;
import java.nio.file.Files;
import java.nio.file.Path;

/** Read-only bytes of any length, in one byte order. Safe on several threads. */
public final class Bytes {
  /** A buffer holds under 2 GiB, so a file is mapped in segments that start 1 GiB apart. */
  private static final int SEGMENT_BITS = 30;

  /** A smaller file is copied: that is as quick, and leaves it unlocked on Windows. */
  private static final int SMALLEST_MAPPED = 1 << 20;

  private final ByteBuffer[] segments;
  private final long size;

  private Bytes(ByteBuffer[] segments, long size) {
    this.segments = segments;
    this.size = size;
  }

  /** A view of an array of at most 1 GiB. */
  public static Bytes of(byte[] array) {
    return new Bytes(new ByteBuffer[] {ByteBuffer.wrap(array)}, array.length);
  }

  /** The content of a file, outside the heap unless it is small. No file handle stays open. */
  public static Bytes of(Path file) throws IOException {
    if (Files.size(file) < SMALLEST_MAPPED) {
      return of(Files.readAllBytes(file));
    }
    try (FileChannel channel = FileChannel.open(file)) {
      return map(channel, channel.size());
    }
  }

  static Bytes map(FileChannel channel, long size) throws IOException {
    ByteBuffer[] segments = new ByteBuffer[(int) (size >> SEGMENT_BITS) + 1];
    for (int i = 0; i < segments.length; i++) {
      long start = (long) i << SEGMENT_BITS;
      // Each reaches almost 1 GiB into the next, so that no shorter slice is ever split.
      long length = Math.min(size - start, Integer.MAX_VALUE);
      segments[i] = channel.map(FileChannel.MapMode.READ_ONLY, start, length);
    }
    return new Bytes(segments, size);
  }

  /** The same bytes, read in this order. */
  public Bytes in(ByteOrder order) {
    ByteBuffer[] ordered = new ByteBuffer[segments.length];
    for (int i = 0; i < ordered.length; i++) {
      ordered[i] = segments[i].duplicate().order(order);
    }
    return new Bytes(ordered, size);
  }

  public ByteOrder order() {
    return segments[0].order();
  }

  public long size() {
    return size;
  }

  /** Refuses a range that is not all there. */
  public void require(long offset, long length) {
    if (offset < 0 || length < 0 || offset + length < 0) {
      throw Unreadable.damaged("it points to an impossible place");
    }
    if (offset + length > size) {
      throw Unreadable.damaged(
          "it should have at least " + (offset + length) + " bytes but has " + size);
    }
  }

  /** A view of a range, which is refused if it is not all there. */
  public ByteBuffer slice(long offset, long length) {
    require(offset, length);
    if (length > segment(offset).limit() - within(offset)) {
      throw new Unreadable("it has a single block of over 1 GiB; save it in smaller strips");
    }
    return segment(offset).slice(within(offset), (int) length).order(order());
  }

  /** Copies a range of under 1 GiB, which must be there. */
  public void copy(long offset, byte[] into, int at, int length) {
    segment(offset).get(within(offset), into, at, length);
  }

  /** A range of any length as a stream, which is refused if it is not all there. */
  public InputStream stream(long offset, long length) {
    require(offset, length);
    return new InputStream() {
      private long done;

      @Override
      public int read() {
        return done == length ? -1 : slice(offset + done++, 1).get() & 0xff;
      }

      @Override
      public int read(byte[] into, int at, int most) {
        int count = (int) Math.min(most, length - done);
        copy(offset + done, into, at, count);
        done += count;
        return count == 0 && most > 0 ? -1 : count;
      }
    };
  }

  ByteBuffer segment(long offset) {
    return segments[(int) (offset >> SEGMENT_BITS)];
  }

  static int within(long offset) {
    return (int) offset & ((1 << SEGMENT_BITS) - 1);
  }
}

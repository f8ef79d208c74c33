package nmfunmix.io.image.tiff;

import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import nmfunmix.cube.store.Unreadable;

/** Undoes the differences that a page stores to compress better. */
final class Predictor {
  private Predictor() {}

  /** Restores whole rows in place, in the buffer's byte order. */
  static void undo(long predictor, ByteBuffer rows, Page page) {
    if (predictor == 1) {
      return;
    }
    int length = (int) page.rowBytes();
    int size = page.type().bytes();
    for (int at = 0; at < rows.limit(); at += length) {
      ByteBuffer row = rows.slice(at, length).order(rows.order());
      if (predictor == 2) {
        accumulate(row, size, page.interleaved() * size);
      } else if (predictor == 3) {
        accumulate(row, 1, page.interleaved());
        regroup(row, size);
      } else {
        throw new Unreadable("its predictor " + predictor + " is unknown; save it uncompressed");
      }
    }
  }

  /** Adds to each integer of {@code size} bytes the one that lies {@code step} bytes before. */
  private static void accumulate(ByteBuffer row, int size, int step) {
    for (int i = step; i < row.limit(); i += size) {
      switch (size) {
        case 1 -> row.put(i, (byte) (row.get(i) + row.get(i - step)));
        case 2 -> row.putShort(i, (short) (row.getShort(i) + row.getShort(i - step)));
        case 4 -> row.putInt(i, row.getInt(i) + row.getInt(i - step));
        default -> row.putLong(i, row.getLong(i) + row.getLong(i - step));
      }
    }
  }

  /** The floating-point predictor stores the highest byte of every sample first, and so on down. */
  private static void regroup(ByteBuffer row, int size) {
    byte[] split = new byte[row.limit()];
    row.get(0, split);
    int samples = split.length / size;
    for (int rank = 0; rank < size; rank++) {
      int place = row.order().equals(ByteOrder.BIG_ENDIAN) ? rank : size - 1 - rank;
      for (int i = 0; i < samples; i++) {
        row.put(i * size + place, split[rank * samples + i]);
      }
    }
  }
}

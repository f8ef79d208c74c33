package nmfunmix.cube.store;

import java.nio.ByteBuffer;
import java.util.function.Consumer;

/** Room for decoded samples. Threads may write to different parts at once. */
public interface Store extends AutoCloseable {
  /**
   * Makes room, on the heap if it {@linkplain #fitsHeap fits} and else in a temporary file, and has
   * it filled. If that fails, the room is freed.
   */
  static Store filled(long size, Consumer<Store> filling) {
    Store store = size < 1 << 30 && fitsHeap(size) ? onHeap(new byte[(int) size]) : onDisk(size);
    try {
      filling.accept(store);
      return store;
    } catch (RuntimeException e) {
      store.close();
      throw e;
    }
  }

  /** A buffer for a library to fill: on the heap if it fits, and else in a temporary file. */
  static ByteBuffer buffer(int size) {
    return fitsHeap(size) ? ByteBuffer.allocate(size) : ScratchFile.buffer(size);
  }

  /** Room in a temporary file, which is gone once it is closed or the process ends. */
  static Store onDisk(long size) {
    return ScratchFile.create(size);
  }

  /** Whether this many bytes take at most a third of the free heap, leaving room for the work. */
  static boolean fitsHeap(long size) {
    Runtime runtime = Runtime.getRuntime();
    return size <= (runtime.maxMemory() - runtime.totalMemory() + runtime.freeMemory()) / 3;
  }

  private static Store onHeap(byte[] array) {
    return new Store() {
      @Override
      public void write(long offset, ByteBuffer source) {
        source.get(array, (int) offset, source.remaining());
      }

      @Override
      public Bytes bytes() {
        return Bytes.of(array);
      }
    };
  }

  /** Takes what remains in {@code source}. */
  void write(long offset, ByteBuffer source);

  /** A view that also shows later writes. */
  Bytes bytes();

  /** Lets {@link #bytes} outlive {@link #close}, for as long as anything refers to them. */
  default void keep() {}

  @Override
  default void close() {}
}

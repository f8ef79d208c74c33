package nmfunmix.cube.store;

import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.util.List;
import java.util.function.Consumer;
import java.util.function.UnaryOperator;
import java.util.stream.IntStream;

/** Planes, and the stores to close once they are done with. */
public record Stored(List<Plane> planes, List<Store> stores) {
  private static final int PIXELS_PER_WRITE = 1 << 16;

  /** Planes that need nothing closed. */
  public static Stored inPlace(List<Plane> planes) {
    return new Stored(planes, List.of());
  }

  /** The planes that lie one after another in a store. */
  public static Stored in(Store store, SampleType type, ByteOrder order, int planes, int pixels) {
    SampleDecoder samples = new SampleDecoder(store.bytes().in(order), type);
    long length = (long) pixels * type.bytes();
    return new Stored(
        IntStream.range(0, planes).mapToObj(i -> samples.plane(i * length, type.bytes())).toList(),
        List.of(store));
  }

  /**
   * A copy of planes that are at hand only one at a time.
   *
   * @param source hands each plane in turn to the consumer that it is given
   */
  public static Stored copy(int planes, int pixels, Consumer<Consumer<Plane>> source) {
    long size = (long) planes * pixels * Float.BYTES;
    Store store = Store.filled(size, room -> source.accept(new Appender(room, pixels)));
    return in(store, SampleType.FLOAT32, ByteOrder.nativeOrder(), planes, pixels);
  }

  /** The same stores, with each plane seen through {@code view}. */
  public Stored map(UnaryOperator<Plane> view) {
    return new Stored(planes.stream().map(view).toList(), stores);
  }

  private static final class Appender implements Consumer<Plane> {
    private final Store store;
    private final int pixels;
    private final float[] run = new float[PIXELS_PER_WRITE];
    private final ByteBuffer bytes =
        ByteBuffer.allocate(run.length * Float.BYTES).order(ByteOrder.nativeOrder());
    private long end;

    Appender(Store store, int pixels) {
      this.store = store;
      this.pixels = pixels;
    }

    @Override
    public void accept(Plane plane) {
      for (long first = 0; first < pixels; first += run.length) {
        int count = (int) Math.min(run.length, pixels - first);
        plane.read((int) first, count, run, 0);
        bytes.clear().asFloatBuffer().put(run, 0, count);
        store.write(end, bytes.limit(count * Float.BYTES));
        end += (long) count * Float.BYTES;
      }
    }
  }
}

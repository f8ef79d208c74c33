package nmfunmix.cube;

import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.util.List;
import java.util.stream.Stream;
import nmfunmix.cube.store.Plane;
import nmfunmix.cube.store.SampleType;
import nmfunmix.cube.store.Store;
import nmfunmix.cube.store.Stored;
import nmfunmix.linalg.Workers;

/** A cube to write into: on the heap while it fits with ease, and else in a temporary file. */
public final class CubeBuffer extends PlanarCube {
  @FunctionalInterface
  private interface PlaneWriter {
    void write(int plane, int pixel, float[] from, int at, int count);
  }

  private final List<float[]> arrays;
  private final PlaneWriter writer;

  private CubeBuffer(Grid grid, Bands bands, List<float[]> arrays) {
    super(grid, bands, arrays.stream().map(Plane::of).toList(), List.of());
    this.arrays = arrays;
    writer = (plane, pixel, from, at, n) -> System.arraycopy(from, at, arrays.get(plane), pixel, n);
  }

  private CubeBuffer(Grid grid, Bands bands, Store store) {
    super(grid, bands, planesOf(store, grid, bands), List.of(store));
    arrays = List.of();
    writer =
        (plane, pixel, from, at, count) -> {
          ByteBuffer run = ByteBuffer.allocate(count * Float.BYTES).order(ByteOrder.nativeOrder());
          run.asFloatBuffer().put(from, at, count);
          store.write(((long) plane * grid.planePixels() + pixel) * Float.BYTES, run);
        };
  }

  /** A cube of zeros. */
  public static CubeBuffer allocate(Grid grid, Bands bands) {
    if (!fitsHeap(grid, bands)) {
      return onDisk(grid, bands);
    }
    Stream<float[]> planes = Stream.generate(() -> new float[grid.planePixels()]);
    return new CubeBuffer(grid, bands, planes.limit((long) grid.planes() * bands.count()).toList());
  }

  /** A cube of zeros in a temporary file, however small it is. */
  public static CubeBuffer onDisk(Grid grid, Bands bands) {
    return new CubeBuffer(grid, bands, Store.onDisk(size(grid, bands)));
  }

  /** Whether {@link #allocate} would now use the heap. */
  public static boolean fitsHeap(Grid grid, Bands bands) {
    return Store.fitsHeap(size(grid, bands));
  }

  /** The values of a cube, such as a view that is costly to read twice. */
  public static CubeBuffer copyOf(Cube cube, Workers workers, String stage) {
    CubeBuffer copy = allocate(cube.grid(), cube.bands());
    try {
      Pass.Visitor fill = copy::write;
      Pass.over(cube, workers, stage, () -> fill);
      return copy;
    } catch (RuntimeException e) {
      copy.close();
      throw e;
    }
  }

  /** The reverse of {@link #read}. Several threads may write different pixels at once. */
  public void write(long first, int count, float[][] tile) {
    int size = grid().planePixels();
    int bandCount = bands().count();
    int plane = (int) (first / size) * bandCount;
    for (int pixel = (int) (first % size), done = 0; done < count; pixel = 0) {
      int run = Math.min(count - done, size - pixel);
      for (int band = 0; band < bandCount; band++) {
        writer.write(plane++, pixel, tile[band], done, run);
      }
      done += run;
    }
  }

  /** The planes themselves, in the order band, slice, frame; none if the cube is in a file. */
  public List<float[]> arrays() {
    return arrays;
  }

  private static long size(Grid grid, Bands bands) {
    return grid.pixels() * bands.count() * Float.BYTES;
  }

  private static List<Plane> planesOf(Store store, Grid grid, Bands bands) {
    int planes = grid.planes() * bands.count();
    return Stored.in(store, SampleType.FLOAT32, ByteOrder.nativeOrder(), planes, grid.planePixels())
        .planes();
  }
}

package nmfunmix.cube;

import java.util.List;
import java.util.concurrent.atomic.AtomicLong;
import java.util.function.Supplier;
import nmfunmix.linalg.Tiles;
import nmfunmix.linalg.Workers;

/** One pass over every pixel of a cube, a tile at a time, on several threads. */
public final class Pass {
  /** The split depends on the cube alone, so that results do not depend on the thread count. */
  private static final int STRETCHES = 32;

  private static final int TILES_PER_REPORT = 64;

  /** Sees the tiles of one stretch of the cube, in order, on one thread. */
  @FunctionalInterface
  public interface Visitor {
    /**
     * Sees {@code count} pixels from pixel {@code first} on.
     *
     * @param tile bands × {@link Tiles#WIDTH}; may be changed, and is stale past {@code count}
     */
    void visit(long first, int count, float[][] tile);
  }

  private Pass() {}

  /** Makes the pass, and returns the visitor of each stretch, in the order of their pixels. */
  public static <V extends Visitor> List<V> over(
      Cube cube, Workers workers, String stage, Supplier<V> visitors) {
    long pixels = cube.grid().pixels();
    long tiles = (pixels + Tiles.WIDTH - 1) / Tiles.WIDTH;
    int stretches = (int) Math.min(STRETCHES, (tiles + 7) / 8);
    AtomicLong done = new AtomicLong();
    return workers.map(
        stretches,
        s -> {
          V visitor = visitors.get();
          float[][] tile = new float[cube.bands().count()][Tiles.WIDTH];
          for (long t = tiles * s / stretches; t < tiles * (s + 1) / stretches; t++) {
            long first = t * Tiles.WIDTH;
            int count = (int) Math.min(Tiles.WIDTH, pixels - first);
            cube.read(first, count, tile);
            visitor.visit(first, count, tile);
            if (done.incrementAndGet() % TILES_PER_REPORT == 0) {
              workers.report(stage, (double) done.get() / tiles);
            }
          }
          return visitor;
        });
  }
}

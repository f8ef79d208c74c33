package nmfunmix.io.image;

import static java.nio.file.StandardOpenOption.CREATE;
import static java.nio.file.StandardOpenOption.TRUNCATE_EXISTING;
import static java.nio.file.StandardOpenOption.WRITE;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.nio.FloatBuffer;
import java.nio.channels.FileChannel;
import java.nio.file.Files;
import java.nio.file.LinkOption;
import java.nio.file.Path;
import java.util.function.Consumer;
import nmfunmix.cube.Cube;
import nmfunmix.cube.Pass;
import nmfunmix.linalg.Tiles;
import nmfunmix.linalg.Workers;

/** Writes a cube to a file as whole planes of floats, reading each of its pixels once. */
final class PlaneWriter {
  /** Each thread gathers this many samples, so that the writes are long even for many bands. */
  private static final int SAMPLES_PER_BLOCK = 1 << 19;

  private static final int MOST_TILES_PER_BLOCK = 32;

  /** Where in the file a plane starts. */
  @FunctionalInterface
  interface Layout {
    long offset(int band, int plane);
  }

  private final FileChannel channel;

  private PlaneWriter(FileChannel channel) {
    this.channel = channel;
  }

  /** Creates or replaces a file. After a failure or a cancellation there is no file. */
  static void create(Path file, Consumer<PlaneWriter> content) {
    boolean partial = false;
    try (FileChannel channel = FileChannel.open(file, CREATE, TRUNCATE_EXISTING, WRITE)) {
      partial = Files.isRegularFile(file, LinkOption.NOFOLLOW_LINKS);
      content.accept(new PlaneWriter(channel));
      partial = false;
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    } finally {
      if (partial) {
        file.toFile().delete();
      }
    }
  }

  void write(long offset, ByteBuffer bytes) {
    try {
      for (long at = offset; bytes.hasRemaining(); ) {
        at += channel.write(bytes, at);
      }
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  /** Writes every pixel, and shows each tile to {@code watcher}, from any thread. */
  void write(Cube cube, Layout layout, ByteOrder order, Workers workers, Pass.Visitor watcher) {
    int bands = cube.bands().count();
    long pixels = cube.grid().pixels();
    int tiles = Math.min(MOST_TILES_PER_BLOCK, SAMPLES_PER_BLOCK / Tiles.WIDTH / bands + 1);
    int length = tiles * Tiles.WIDTH;
    int blocks = (int) ((pixels + length - 1) / length);
    workers.forEach(
        blocks,
        () -> new Block(cube, length, order),
        (block, index) -> {
          workers.report("Writing", (double) index / blocks);
          long first = (long) index * length;
          int count = (int) Math.min(length, pixels - first);
          block.gather(first, count, watcher);
          block.flush(first, count, layout);
        });
  }

  /** Consecutive pixels, as the bytes of one band after another. */
  private final class Block {
    private final Cube cube;
    private final int length;
    private final float[][] tile;
    private final ByteBuffer bytes;

    Block(Cube cube, int length, ByteOrder order) {
      this.cube = cube;
      this.length = length;
      tile = new float[cube.bands().count()][Tiles.WIDTH];
      bytes = ByteBuffer.allocate(tile.length * length * Float.BYTES).order(order);
    }

    void gather(long first, int count, Pass.Visitor watcher) {
      FloatBuffer floats = bytes.asFloatBuffer();
      for (int done = 0; done < count; done += Tiles.WIDTH) {
        int run = Math.min(Tiles.WIDTH, count - done);
        cube.read(first + done, run, tile);
        for (int band = 0; band < tile.length; band++) {
          floats.put(band * length + done, tile[band], 0, run);
        }
        watcher.visit(first + done, run, tile);
      }
    }

    void flush(long first, int count, Layout layout) {
      int size = cube.grid().planePixels();
      int plane = (int) (first / size);
      for (int pixel = (int) (first % size), done = 0; done < count; pixel = 0, plane++) {
        int run = Math.min(count - done, size - pixel);
        for (int band = 0; band < tile.length; band++) {
          write(
              layout.offset(band, plane) + (long) pixel * Float.BYTES,
              bytes.slice((band * length + done) * Float.BYTES, run * Float.BYTES));
        }
        done += run;
      }
    }
  }
}

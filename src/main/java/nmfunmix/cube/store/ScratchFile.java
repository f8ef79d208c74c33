package nmfunmix.cube.store;

import static java.nio.file.StandardOpenOption.DELETE_ON_CLOSE;
import static java.nio.file.StandardOpenOption.READ;
import static java.nio.file.StandardOpenOption.WRITE;

import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.channels.FileChannel;
import java.nio.file.Files;
import java.nio.file.Path;
import nmfunmix.UnmixException;

/**
 * A temporary file that is read through a memory map but written through its channel: a full disk
 * is then an exception, where a write to the map would be a fault.
 */
final class ScratchFile implements Store {
  private final FileChannel channel;
  private final Bytes bytes;
  private volatile boolean kept;

  private ScratchFile(FileChannel channel, long size) throws IOException {
    this.channel = channel;
    try {
      channel.write(ByteBuffer.allocate(1), size);
      bytes = Bytes.map(channel, size);
    } catch (IOException e) {
      channel.close();
      throw e;
    }
  }

  static ScratchFile create(long size) {
    try {
      long free = Files.getFileStore(folder()).getUsableSpace();
      if (size > free) {
        throw new IOException("only " + (free >> 20) + " MiB are free");
      }
      Path file = Files.createTempFile(folder(), "nmf-unmix", ".tmp");
      return new ScratchFile(FileChannel.open(file, READ, WRITE, DELETE_ON_CLOSE), size);
    } catch (IOException e) {
      throw noRoom(size, e);
    }
  }

  /** Zeros are written first, so that the disk has given the space before the map needs it. */
  static ByteBuffer buffer(int size) {
    try (ScratchFile file = create(size)) {
      ByteBuffer zeros = ByteBuffer.allocate(1 << 20);
      for (long at = 0; at < size; at += zeros.capacity()) {
        file.write(at, zeros.clear());
      }
      file.keep();
      return file.channel.map(FileChannel.MapMode.READ_WRITE, 0, size);
    } catch (IOException e) {
      throw noRoom(size, e);
    }
  }

  @Override
  public void write(long offset, ByteBuffer source) {
    try {
      for (long at = offset; source.hasRemaining(); ) {
        at += channel.write(source, at);
      }
    } catch (IOException e) {
      throw noRoom(bytes.size(), e);
    }
  }

  @Override
  public Bytes bytes() {
    return bytes;
  }

  @Override
  public void keep() {
    kept = true;
  }

  @Override
  public void close() {
    try (channel) {
      if (!kept && channel.isOpen()) {
        channel.truncate(0); // The map would hold the space until it is garbage-collected.
      }
    } catch (IOException e) {
      kept = true; // Windows does not shorten a mapped file: it goes when the map does.
    }
  }

  private static Path folder() {
    return Path.of(System.getProperty("java.io.tmpdir"));
  }

  private static UnmixException noRoom(long size, IOException cause) {
    return new UnmixException(
        "Cannot keep "
            + ((size >> 20) + 1)
            + " MiB of temporary data in "
            + folder()
            + " ("
            + cause.getMessage()
            + "); free some space there, or name another folder with -Djava.io.tmpdir.",
        cause);
  }
}

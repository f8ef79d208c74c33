package nmfunmix.io.image.tiff;

import com.twelvemonkeys.imageio.metadata.tiff.TIFF;
import java.io.IOException;
import java.io.InputStream;
import java.nio.ByteBuffer;
import java.util.zip.InflaterInputStream;
import nmfunmix.cube.store.Bytes;
import nmfunmix.cube.store.Store;
import nmfunmix.cube.store.Unreadable;
import org.apache.commons.io.IOUtils;

/**
 * One compressed strip or tile.
 *
 * @param stored how many bytes it takes in the file
 * @param target where in a store it is to be decoded to
 */
record Chunk(Page page, int index, long stored, long target) {
  private static final int BYTES_PER_WRITE = 1 << 18;

  /** Decodes by the JDK's inflater where that is all it takes, and else by the TIFF library. */
  void decode(Store store) {
    Bytes file = page.fields().file();
    long offset = page.offsets()[index];
    boolean deflated = Compression.of(page.fields()).orElseThrow() == Compression.DEFLATE;
    try {
      if (deflated && page.fields().number(TIFF.TAG_PREDICTOR, 1) == 1) {
        inflate(file.stream(offset, stored), store);
      } else {
        store.write(
            target, OneStripTiff.decode(page, page.rows(index), file.slice(offset, stored)));
      }
    } catch (IOException e) {
      throw Unreadable.damaged("a strip or tile does not decompress");
    }
  }

  private void inflate(InputStream source, Store store) throws IOException {
    long length = page.decodedBytes(index);
    byte[] run = new byte[(int) Math.min(length, BYTES_PER_WRITE)];
    try (InputStream in = new InflaterInputStream(source)) {
      for (long done = 0; done < length; done += run.length) {
        int count = (int) Math.min(run.length, length - done);
        IOUtils.readFully(in, run, 0, count);
        store.write(target + done, ByteBuffer.wrap(run, 0, count));
      }
      in.skip(page.rowBytes() * page.chunkHeight() - length + 1); // The checksum comes last.
    }
  }
}

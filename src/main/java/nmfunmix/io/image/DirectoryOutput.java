package nmfunmix.io.image;

import java.nio.ByteBuffer;
import java.util.function.ObjLongConsumer;
import javax.imageio.stream.ImageOutputStreamImpl;

/** Lets the TIFF library write its directories around the planes of a file. */
final class DirectoryOutput extends ImageOutputStreamImpl {
  private final ObjLongConsumer<ByteBuffer> file;

  /** Takes what to do with each run of bytes and its offset. */
  DirectoryOutput(ObjLongConsumer<ByteBuffer> file) {
    this.file = file;
  }

  @Override
  public void write(int value) {
    write(new byte[] {(byte) value}, 0, 1);
  }

  @Override
  public void write(byte[] bytes, int at, int length) {
    file.accept(ByteBuffer.wrap(bytes, at, length), streamPos);
    streamPos += length;
  }

  @Override
  public int read() {
    return -1;
  }

  @Override
  public int read(byte[] into, int at, int length) {
    return -1;
  }
}

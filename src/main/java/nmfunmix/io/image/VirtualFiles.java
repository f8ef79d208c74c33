package nmfunmix.io.image;

import ij.ImagePlus;
import ij.ImageStack;
import ij.VirtualStack;
import ij.io.FileInfo;
import ij.plugin.FileInfoVirtualStack;
import java.io.IOException;
import java.nio.file.Path;
import java.util.stream.IntStream;
import nmfunmix.cube.store.Bytes;
import nmfunmix.cube.store.Unreadable;
import nmfunmix.io.image.tiff.TiffFile;

/** ImageJ makes up a plane where a virtual stack's file is gone or cut short, so check first. */
final class VirtualFiles {
  private VirtualFiles() {}

  static void requireWhole(ImagePlus image) {
    ImageStack any = image.getImageStack();
    boolean ofFiles = any.getClass() == VirtualStack.class || any instanceof FileInfoVirtualStack;
    if (!ofFiles || !(any instanceof VirtualStack stack) || stack.getDirectory() == null) {
      return;
    }
    FileInfo raw = stack instanceof FileInfoVirtualStack ? image.getOriginalFileInfo() : null;
    long length =
        raw == null || raw.compression > FileInfo.COMPRESSION_NONE
            ? 1
            : raw.getOffset()
                + (long) raw.width * raw.height * raw.getBytesPerPixel() * stack.size();
    var names =
        IntStream.rangeClosed(1, stack.size()).mapToObj(stack::getFileName).distinct().toList();
    for (String name : names) {
      Path file = Path.of(stack.getDirectory(), name);
      Unreadable.naming(file, () -> whole(file, names.size() == 1 ? length : 1));
    }
  }

  private static Path whole(Path file, long length) throws IOException {
    if (TiffFile.matches(ImageFiles.start(file))) {
      new TiffFile(file).requireWhole();
    } else {
      Bytes.of(file).require(0, length);
    }
    return file;
  }
}

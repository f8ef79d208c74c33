package nmfunmix.io.image.array;

import java.awt.image.Raster;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Iterator;
import javax.imageio.ImageIO;
import javax.imageio.ImageReader;
import javax.imageio.stream.FileImageInputStream;
import javax.imageio.stream.ImageInputStream;
import nmfunmix.UnmixException;
import nmfunmix.cube.Axis;
import nmfunmix.cube.CubeSource;
import nmfunmix.cube.Hyperstack;
import nmfunmix.cube.Shape;
import nmfunmix.cube.store.Plane;
import nmfunmix.cube.store.Store;
import nmfunmix.cube.store.Stored;
import nmfunmix.cube.store.Unreadable;

/** The pictures that the JDK decodes, such as PNG and JPEG, as their stored values. */
public final class PictureFile {
  /** A one-bit picture of a single colour deflates to this many pixels a byte. */
  private static final long MOST_PIXELS_PER_BYTE = 8 * 1032;

  @FunctionalInterface
  private interface Use<T> {
    T apply(ImageReader reader) throws IOException;
  }

  private PictureFile() {}

  /** Whether a file that starts with these characters is a PNG, JPEG, GIF or BMP. */
  public static boolean matches(String start) {
    return start.matches("(?s)(\u0089PNG|\u00ff\u00d8\u00ff|GIF8|BM....\0\0\0\0).*");
  }

  /** A picture as one band or as red, green and blue; transparency is left out. */
  public static CubeSource of(Path file) {
    return (series, axis, workers) -> {
      Shape shape = with(file, PictureFile::shape);
      return Hyperstack.of(shape).cube(file.toString(), Axis.C, planes(file, new int[1], shape));
    };
  }

  /** The channels of each of these images of the file in turn. */
  public static Stored planes(Path file, int[] images, Shape shape) throws IOException {
    if (shape.planePixels() > MOST_PIXELS_PER_BYTE * Files.size(file)) {
      throw Unreadable.damaged("it declares more pixels than it can hold");
    }
    if (!Store.fitsHeap(2L * shape.planePixels() * shape.channels())) {
      throw new Unreadable("it is too large to decode; give Java more memory, or save it as TIFF");
    }
    return with(
        file,
        reader ->
            Stored.copy(
                images.length * shape.channels(),
                shape.planePixels(),
                sink -> {
                  for (int image : images) {
                    Raster raster = raster(reader, image);
                    for (int channel = 0; channel < shape.channels(); channel++) {
                      sink.accept(plane(raster, channel));
                    }
                  }
                }));
  }

  private static Shape shape(ImageReader reader) throws IOException {
    var type = reader.getImageTypes(0).next();
    int channels = Math.min(type.getNumBands(), type.getColorModel().getNumColorComponents());
    return Shape.of(reader.getWidth(0), reader.getHeight(0), channels, 1, 1);
  }

  private static Raster raster(ImageReader reader, int image) {
    try {
      return reader.read(image).getRaster();
    } catch (IOException e) {
      throw undecodable();
    }
  }

  private static Plane plane(Raster raster, int channel) {
    int width = raster.getWidth();
    return (first, count, into, at) -> {
      for (int i = 0; i < count; i++) {
        into[at + i] = raster.getSampleFloat((first + i) % width, (first + i) / width, channel);
      }
    };
  }

  private static <T> T with(Path file, Use<T> use) throws IOException {
    try (ImageInputStream in = new FileImageInputStream(file.toFile())) {
      ImageReader reader = jdkReader(in);
      try {
        reader.setInput(in, false, true);
        // The JPEG decoder only warns of a file that ends early, and fills the rest with grey.
        reader.addIIOReadWarningListener(
            (source, warning) -> {
              if (warning.matches("(?is).*(truncated|premature|corrupt).*")) {
                throw undecodable();
              }
            });
        return use.apply(reader);
      } catch (UnmixException e) {
        throw e;
      } catch (IOException | RuntimeException e) {
        throw undecodable();
      } finally {
        reader.dispose();
      }
    }
  }

  /** A host may have added other readers; the JDK's give the same values everywhere. */
  private static ImageReader jdkReader(ImageInputStream in) {
    for (Iterator<ImageReader> readers = ImageIO.getImageReaders(in); readers.hasNext(); ) {
      ImageReader reader = readers.next();
      if (reader.getClass().getModule().equals(ImageIO.class.getModule())) {
        return reader;
      }
    }
    throw undecodable();
  }

  private static Unreadable undecodable() {
    return Unreadable.damaged("its picture does not decode");
  }
}

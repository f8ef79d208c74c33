package nmfunmix.io.image;

import ij.ImagePlus;
import ij.ImageStack;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.IntStream;
import nmfunmix.cube.store.Plane;
import nmfunmix.cube.store.SampleDecoder;
import nmfunmix.cube.store.SampleType;
import nmfunmix.cube.store.Store;
import nmfunmix.cube.store.Stored;
import nmfunmix.cube.store.Unreadable;
import nmfunmix.linalg.Workers;
import org.jspecify.annotations.Nullable;

/** The calibrated planes of an ImageJ stack. */
final class StackPlanes {
  private static final int PIXELS_PER_WRITE = 1 << 16;

  private StackPlanes() {}

  static Stored of(ImagePlus image, Workers workers) {
    ImageStack stack = image.getImageStack();
    int depth = image.getBitDepth();
    // The table also undoes the 32768 that ImageJ adds to signed 16-bit pixels.
    float[] table = depth <= 16 ? image.getCalibration().getCTable() : null;
    if (stack.isVirtual()) {
      VirtualFiles.requireWhole(image);
      return copied(stack, depth, table, workers);
    }
    List<Plane> planes = new ArrayList<>();
    for (int n = 1; n <= stack.size(); n++) {
      planes.addAll(views(stack.getPixels(n), table));
    }
    return Stored.inPlace(planes);
  }

  private static List<Plane> views(Object pixels, float @Nullable [] table) {
    if (pixels instanceof byte[] bytes) {
      return List.of(calibrated(view(bytes), table));
    } else if (pixels instanceof short[] shorts) {
      return List.of(calibrated(view(shorts), table));
    } else if (pixels instanceof int[] colours) {
      return List.of(view(colours, 16), view(colours, 8), view(colours, 0));
    } else if (pixels instanceof float[] floats) {
      return List.of(Plane.of(floats));
    }
    throw new Unreadable("it has been closed; open it again");
  }

  private static Plane calibrated(Plane counts, float @Nullable [] table) {
    return table == null ? counts : counts.through(table);
  }

  private static Plane view(byte[] pixels) {
    return (first, count, into, at) -> {
      for (int i = 0; i < count; i++) {
        into[at + i] = pixels[first + i] & 0xff;
      }
    };
  }

  /** On Java 17 the plain cast is quicker than a look-up table or setting a float's bits. */
  private static Plane view(short[] pixels) {
    return (first, count, into, at) -> {
      for (int i = 0; i < count; i++) {
        into[at + i] = pixels[first + i] & 0xffff;
      }
    };
  }

  private static Plane view(int[] pixels, int shift) {
    return (first, count, into, at) -> {
      for (int i = 0; i < count; i++) {
        into[at + i] = (pixels[first + i] >> shift) & 0xff;
      }
    };
  }

  /** A virtual stack yields only whole planes, and only to one thread. */
  private static Stored copied(
      ImageStack stack, int depth, float @Nullable [] table, Workers workers) {
    int pixelBytes = depth == 24 ? 4 : depth / 8;
    long planeBytes = (long) stack.getWidth() * stack.getHeight() * pixelBytes;
    Store store =
        Store.filled(planeBytes * stack.size(), room -> copy(stack, pixelBytes, room, workers));
    SampleType type =
        depth == 32 ? SampleType.FLOAT32 : depth == 16 ? SampleType.UINT16 : SampleType.UINT8;
    SampleDecoder samples = new SampleDecoder(store.bytes().in(ByteOrder.LITTLE_ENDIAN), type);
    int colours = depth == 24 ? 3 : 1; // Stored as blue, green, red.
    List<Plane> planes =
        IntStream.range(0, stack.size() * colours)
            .mapToObj(
                i ->
                    samples.plane(i / colours * planeBytes + colours - 1 - i % colours, pixelBytes))
            .map(plane -> calibrated(plane, table))
            .toList();
    return new Stored(planes, List.of(store));
  }

  private static void copy(ImageStack stack, int pixelBytes, Store store, Workers workers) {
    long pixels = (long) stack.getWidth() * stack.getHeight();
    ByteBuffer run = ByteBuffer.allocate(PIXELS_PER_WRITE * 4).order(ByteOrder.LITTLE_ENDIAN);
    for (int i = 0; i < stack.size(); i++) {
      workers.report("Reading", (double) i / stack.size());
      Object plane = stack.getPixels(i + 1);
      if (plane == null) {
        throw new Unreadable("plane " + (i + 1) + " of the virtual stack is gone; open it again");
      }
      for (long at = 0; at < pixels; at += PIXELS_PER_WRITE) {
        int count = (int) Math.min(PIXELS_PER_WRITE, pixels - at);
        put(plane, (int) at, count, run.clear());
        store.write((i * pixels + at) * pixelBytes, run.position(0).limit(count * pixelBytes));
      }
    }
  }

  private static void put(Object pixels, int at, int count, ByteBuffer into) {
    if (pixels instanceof byte[] bytes) {
      into.put(bytes, at, count);
    } else if (pixels instanceof short[] shorts) {
      into.asShortBuffer().put(shorts, at, count);
    } else if (pixels instanceof int[] colours) {
      into.asIntBuffer().put(colours, at, count);
    } else {
      into.asFloatBuffer().put((float[]) pixels, at, count);
    }
  }
}

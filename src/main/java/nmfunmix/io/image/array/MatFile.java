package nmfunmix.io.image.array;

import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import nmfunmix.Limits;
import nmfunmix.UnmixException;
import nmfunmix.cube.Axis;
import nmfunmix.cube.BandLabels;
import nmfunmix.cube.BandUnit;
import nmfunmix.cube.Bands;
import nmfunmix.cube.CubeSource;
import nmfunmix.cube.Geometry;
import nmfunmix.cube.Hyperstack;
import nmfunmix.cube.PlanarCube;
import nmfunmix.cube.Shape;
import nmfunmix.cube.store.Bytes;
import nmfunmix.cube.store.Plane;
import nmfunmix.cube.store.Store;
import nmfunmix.cube.store.Stored;
import nmfunmix.cube.store.Unreadable;
import nmfunmix.linalg.Workers;
import us.hebi.matlab.mat.format.BufferAllocator;
import us.hebi.matlab.mat.format.Mat5;
import us.hebi.matlab.mat.types.MatlabType;
import us.hebi.matlab.mat.types.Matrix;
import us.hebi.matlab.mat.types.Source;
import us.hebi.matlab.mat.types.Sources;

/**
 * The largest numeric array of a MATLAB file: rows × columns × bands, or the unmixing benchmarks'
 * matrix of bands and pixels beside the variables nRow and nCol.
 */
public record MatFile(Path path) implements CubeSource {
  private static final long BEST_DEFLATE_RATIO = 1032;

  private static final List<MatlabType> NOT_NUMERIC =
      List.of(
          MatlabType.Cell,
          MatlabType.Structure,
          MatlabType.Object,
          MatlabType.Character,
          MatlabType.Sparse,
          MatlabType.Function,
          MatlabType.Opaque);

  /** Whether a file that starts with these characters is a MATLAB file. */
  public static boolean matches(String start) {
    if (start.startsWith("MATLAB 7.3")) {
      throw new Unreadable("it is a version 7.3 MAT file; save it again with MATLAB's -v7 option");
    }
    return start.startsWith("MATLAB 5.0");
  }

  @Override
  public PlanarCube open(int series, Axis axis, Workers workers) throws IOException {
    Map<String, Matrix> variables = variables();
    Matrix cube =
        variables.values().stream()
            .max(Comparator.comparingInt(Matrix::getNumElements))
            .orElseThrow(
                () -> new Unreadable("it has no numeric array; save the cube as a variable"));
    if (cube.isComplex()) {
      throw new Unreadable("its samples are complex; save their magnitude");
    }
    ArrayLayout layout = layout(cube, variables, axis);
    Shape shape = layout.shape();
    Hyperstack stack = new Hyperstack(shape, Geometry.NONE, List.of(), bands(variables));
    stack.bandAxis(path.toString(), Axis.C);
    Stored stored =
        Stored.copy(
            shape.channels(),
            shape.planePixels(),
            sink -> {
              for (int band = 0; band < shape.channels(); band++) {
                workers.report("Reading", (double) band / shape.channels());
                sink.accept(plane(cube, layout, band));
              }
            });
    return stack.cube(path.toString(), Axis.C, stored);
  }

  /** The numeric variables, by name in lower case. */
  private Map<String, Matrix> variables() throws IOException {
    Map<String, Matrix> variables = new LinkedHashMap<>();
    Bounded buffers = new Bounded(Files.size(path) * BEST_DEFLATE_RATIO);
    try (Source source = Sources.openStreamingFile(path.toFile())) {
      MatEntries.requireSound(Bytes.of(path));
      var file =
          Mat5.newReader(source)
              .disableSubsystemProcessing()
              .setEntryFilter(header -> !NOT_NUMERIC.contains(header.getType()))
              .setBufferAllocator(buffers)
              .readMat();
      for (var entry : file.getEntries()) {
        if (entry.getValue() instanceof Matrix matrix && matrix.getNumElements() > 0) {
          variables.put(entry.getName().toLowerCase(Locale.ROOT), matrix);
        }
      }
      return variables;
    } catch (UnmixException e) {
      throw e;
    } catch (IOException | RuntimeException e) {
      throw Unreadable.damaged("one of its variables is cut short or garbled");
    }
  }

  private static ArrayLayout layout(Matrix cube, Map<String, Matrix> variables, Axis axis) {
    long[] sizes = Arrays.stream(cube.getDimensions()).asLongStream().toArray();
    Matrix rows = variables.get("nrow");
    Matrix columns = variables.get("ncol");
    if (sizes.length > 2 || rows == null || columns == null) {
      return ArrayLayout.of(sizes, true, axis == Axis.AUTO ? Axis.C : axis);
    }
    long height = rows.getLong(0);
    long width = columns.getLong(0);
    // Pixels run down each column in turn, as MATLAB's reshape has them.
    if (sizes[1] == height * width) {
      return new ArrayLayout(
          Shape.of(width, height, sizes[0], 1, 1), 1, sizes[0], sizes[0] * height);
    } else if (sizes[0] == height * width) {
      return new ArrayLayout(Shape.of(width, height, sizes[1], 1, 1), sizes[0], 1, height);
    }
    throw new Unreadable(
        "its matrix is %s x %s, but nRow x nCol is %s; correct nRow and nCol"
            .formatted(sizes[0], sizes[1], height * width));
  }

  private static Optional<Bands> bands(Map<String, Matrix> variables) {
    return Stream.of("wavelength", "wavelengths", "wavelen", "wl", "lambda")
        .flatMap(name -> Stream.ofNullable(variables.get(name)))
        .filter(list -> list.getNumElements() <= Limits.BANDS)
        .map(
            list ->
                IntStream.range(0, list.getNumElements()).mapToDouble(list::getDouble).toArray())
        .map(positions -> Bands.of(positions, BandUnit.guess(positions)))
        .filter(BandLabels::tellApart)
        .findFirst();
  }

  private static Plane plane(Matrix cube, ArrayLayout layout, int band) {
    int width = layout.shape().width();
    return (first, count, into, at) -> {
      for (int i = 0; i < count; i++) {
        long pixel =
            (first + i) / width * layout.rowStep() + (first + i) % width * layout.columnStep();
        into[at + i] = (float) cube.getDouble((int) (band * layout.bandStep() + pixel));
      }
    };
  }

  /** Gives the library no more room than the file can fill, on disk if the heap is short. */
  private record Bounded(long most) implements BufferAllocator {
    @Override
    public ByteBuffer allocate(int size) {
      if (size > most) {
        throw Unreadable.damaged("it declares a variable of " + size + " bytes");
      }
      return Store.buffer(size);
    }

    @Override
    public void release(ByteBuffer buffer) {}
  }
}

package nmfunmix.io.image.array;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import java.io.IOException;
import java.nio.ByteOrder;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import nmfunmix.cube.Axis;
import nmfunmix.cube.CubeSource;
import nmfunmix.cube.Hyperstack;
import nmfunmix.cube.PlanarCube;
import nmfunmix.cube.Shape;
import nmfunmix.cube.store.Bytes;
import nmfunmix.cube.store.Plane;
import nmfunmix.cube.store.SampleDecoder;
import nmfunmix.cube.store.SampleType;
import nmfunmix.cube.store.Stored;
import nmfunmix.cube.store.Unreadable;
import nmfunmix.linalg.Workers;

/** A NumPy array, read in place: a version, a Python dictionary that describes it, its samples. */
public record NpyFile(Path path) implements CubeSource {
  private static final int LONGEST_HEADER = 1 << 16;

  /** Whether a file that starts with these characters is a NumPy array. */
  public static boolean matches(String start) {
    return start.startsWith("\u0093NUMPY");
  }

  @Override
  public PlanarCube open(int series, Axis axis, Workers workers) throws IOException {
    Bytes file = Bytes.of(path).in(ByteOrder.LITTLE_ENDIAN);
    boolean wide = file.slice(6, 1).get() > 1;
    int length = wide ? file.slice(8, 4).getInt() : file.slice(8, 2).getChar();
    int start = wide ? 12 : 10;
    String header =
        ISO_8859_1.decode(file.slice(start, Math.min(length, LONGEST_HEADER))).toString();
    SampleDecoder samples = samples(file, field(header, "descr", "(.{0,12})").group(1));
    long[] sizes =
        Pattern.compile("\\d+")
            .matcher(
                field(header, "shape", "\\(((?:\\d{1,12}L?(?:, ?|(?=\\)))){0,32})\\)").group(1))
            .results()
            .mapToLong(size -> Long.parseLong(size.group()))
            .toArray();
    boolean fortran = field(header, "fortran_order", "(True|False)").group(1).equals("True");
    int size = samples.type().bytes();
    long origin = (long) start + length;
    long expected = (long) Arrays.stream(sizes).asDoubleStream().reduce(size, (a, b) -> a * b);
    file.require(origin, expected);
    if (file.size() > origin + expected) {
      throw Unreadable.damaged(
          "it should have " + (origin + expected) + " bytes but has " + file.size());
    }
    ArrayLayout layout = ArrayLayout.of(sizes, fortran, axis);
    Shape shape = layout.shape();
    Hyperstack stack = Hyperstack.of(shape);
    stack.bandAxis(path.toString(), Axis.C);
    List<Plane> planes =
        IntStream.range(0, shape.channels())
            .mapToObj(
                band ->
                    samples.plane(
                        origin + band * layout.bandStep() * size,
                        layout.columnStep() * size,
                        layout.rowStep() * size,
                        shape.width()))
            .toList();
    return stack.cube(path.toString(), Axis.C, Stored.inPlace(planes));
  }

  /** A type is a byte order, a kind and a size, such as '<u2'. A Boolean is a byte. */
  private static SampleDecoder samples(Bytes file, String description) {
    Matcher type = Pattern.compile("'([<>|=])([uifb])(\\d)'").matcher(description);
    Unreadable other = new Unreadable("it is not an array of real numbers; save one that is");
    if (!type.lookingAt()) {
      throw other;
    }
    char kind = type.group(2).replace('b', 'u').charAt(0);
    return new SampleDecoder(
        type.group(1).equals(">") ? file.in(ByteOrder.BIG_ENDIAN) : file,
        SampleType.of(kind, Integer.parseInt(type.group(3))).orElseThrow(() -> other));
  }

  private static Matcher field(String header, String key, String value) {
    Matcher field = Pattern.compile("'" + key + "': ?" + value).matcher(header);
    if (!field.find()) {
      throw Unreadable.damaged("its header gives no " + key);
    }
    return field;
  }
}

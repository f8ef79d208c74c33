package nmfunmix.io.image.envi;

import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.stream.IntStream;
import nmfunmix.cube.Axis;
import nmfunmix.cube.CubeSource;
import nmfunmix.cube.Hyperstack;
import nmfunmix.cube.PlanarCube;
import nmfunmix.cube.Shape;
import nmfunmix.cube.Spectra;
import nmfunmix.cube.store.Bytes;
import nmfunmix.cube.store.Plane;
import nmfunmix.cube.store.SampleDecoder;
import nmfunmix.cube.store.SampleType;
import nmfunmix.cube.store.Store;
import nmfunmix.cube.store.Stored;
import nmfunmix.cube.store.Unreadable;
import nmfunmix.linalg.Workers;

/** An ENVI image or spectral library, read in place. */
public final class EnviFile implements CubeSource {
  private static final String NO_DATA = "data ignore value";

  private final Path path;
  private final EnviHeader header;
  private final Shape shape;
  private final SampleDecoder samples;
  private final long offset;

  /** Takes the header or the data file, and checks the one against the other. */
  public EnviFile(Path path) throws IOException {
    this.path = path;
    boolean isHeader = EnviPair.isHeader(path);
    header =
        EnviHeader.read(isHeader ? path : EnviPair.header(path).orElseThrow(EnviFile::noHeader));
    shape =
        Shape.of(header.integer("samples"), header.integer("lines"), header.integer("bands"), 1, 1);
    offset = header.integer("header offset", 0);
    for (String key : List.of("file compression", "major frame offsets", "minor frame offsets")) {
      if (!header.text(key).matches("[0, ]*")) {
        throw new Unreadable("\"" + key + "\" is not supported; save it as plain ENVI");
      }
    }
    Path data = isHeader ? EnviPair.data(path) : path;
    samples = new SampleDecoder(Bytes.of(data).in(order()), type());
    requireLength(data);
  }

  /** The spectra of a library (.sli), given its header or its data file. */
  public static Spectra library(Path file) {
    return Unreadable.naming(file, () -> new EnviFile(file).spectra());
  }

  /** The header states the bands, so the axis option has nothing to choose. */
  @Override
  public PlanarCube open(int series, Axis axis, Workers workers) {
    if (isLibrary()) {
      throw new Unreadable("it is a spectral library and not an image; give it as the spectra");
    }
    Hyperstack stack =
        new Hyperstack(
            shape, header.geometry(), List.of(), Optional.of(header.bands(shape.channels())));
    stack.bandAxis(path.toString(), Axis.C);
    String interleave = header.text("interleave").toLowerCase(Locale.ROOT);
    Stored stored =
        Stored.inPlace(
            IntStream.range(0, shape.channels()).mapToObj(b -> plane(interleave, b)).toList());
    if (header.has(NO_DATA)) {
      float noData = (float) header.number(NO_DATA);
      stored = stored.map(plane -> plane.without(noData));
    }
    return stack.cube(path.toString(), Axis.C, stored);
  }

  private Plane plane(String interleave, int band) {
    long size = samples.type().bytes();
    long line = size * shape.width();
    return switch (interleave) {
      case "bsq", "" -> samples.plane(offset + band * line * shape.height(), size);
      case "bil" ->
          samples.plane(offset + band * line, size, line * shape.channels(), shape.width());
      case "bip" -> samples.plane(offset + band * size, size * shape.channels());
      default -> throw EnviHeader.wrong("interleave", "is not bsq, bil or bip");
    };
  }

  /** Each line of a library is one spectrum. */
  private Spectra spectra() {
    if (!isLibrary() || shape.channels() != 1) {
      throw new Unreadable("it is an image and not a spectral library; give a .sli file");
    }
    if (!Store.fitsHeap((long) shape.planePixels() * Double.BYTES)) {
      throw new Unreadable("its spectra do not fit in memory; give Java more, or fewer spectra");
    }
    List<String> names = header.list("spectra names");
    if (names.isEmpty()) {
      names = IntStream.rangeClosed(1, shape.height()).mapToObj(i -> "Spectrum " + i).toList();
    } else if (names.size() != shape.height()) {
      throw EnviHeader.wrong(
          "spectra names", "has " + names.size() + " names for " + shape.height() + " spectra");
    }
    float noData = header.has(NO_DATA) ? (float) header.number(NO_DATA) : Float.NaN;
    int size = samples.type().bytes();
    long line = (long) size * shape.width();
    double[][] values = new double[shape.height()][shape.width()];
    for (int i = 0; i < values.length; i++) {
      ByteBuffer row = samples.bytes().slice(offset + i * line, line);
      double[] spectrum = values[i];
      Arrays.setAll(spectrum, band -> samples.type().get(row, band * size));
      Arrays.setAll(
          spectrum, band -> (float) spectrum[band] == noData ? Double.NaN : spectrum[band]);
    }
    return new Spectra(header.bands(shape.width()), names, values);
  }

  private boolean isLibrary() {
    return header.text("file type").toLowerCase(Locale.ROOT).contains("spectral library");
  }

  /** A few bytes may trail the samples, but not whole bands, lines or columns. */
  private void requireLength(Path data) {
    long size = samples.type().bytes();
    long band = size * shape.planePixels();
    long expected = band * shape.channels();
    long extra = samples.bytes().size() - offset - expected;
    long line = expected / shape.height();
    long column = expected / shape.width();
    boolean otherShape =
        extra > 0 && (extra % band == 0 || extra % line == 0 || extra % column == 0);
    if (offset > samples.bytes().size() || extra < 0 || otherShape) {
      throw new Unreadable(
          "the header describes %s bytes but %s has %s; copy the data again or correct the header"
              .formatted(
                  Long.toUnsignedString(offset + expected),
                  data.getFileName(),
                  samples.bytes().size()));
    }
  }

  private ByteOrder order() {
    long order = header.integer("byte order", 0);
    if (order > 1) {
      throw EnviHeader.wrong("byte order", "is not 0 or 1");
    }
    return order == 0 ? ByteOrder.LITTLE_ENDIAN : ByteOrder.BIG_ENDIAN;
  }

  private SampleType type() {
    return switch ((int) Math.min(header.integer("data type"), Integer.MAX_VALUE)) {
      case 1 -> SampleType.UINT8;
      case 2 -> SampleType.INT16;
      case 3 -> SampleType.INT32;
      case 4 -> SampleType.FLOAT32;
      case 5 -> SampleType.FLOAT64;
      case 12 -> SampleType.UINT16;
      case 13 -> SampleType.UINT32;
      case 14 -> SampleType.INT64;
      case 15 -> SampleType.UINT64;
      case 6, 9 -> throw new Unreadable("its samples are complex; save their magnitude");
      default -> throw EnviHeader.wrong("data type", "is not one of ENVI's");
    };
  }

  private static Unreadable noHeader() {
    return new Unreadable("it has no ENVI header; put the .hdr file of the same name beside it");
  }
}

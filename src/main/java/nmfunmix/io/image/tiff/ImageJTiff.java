package nmfunmix.io.image.tiff;

import static java.nio.charset.StandardCharsets.UTF_16BE;
import static java.nio.charset.StandardCharsets.UTF_16LE;

import com.twelvemonkeys.imageio.metadata.tiff.TIFF;
import ij.measure.Calibration;
import java.io.IOException;
import java.io.StringReader;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.nio.charset.Charset;
import java.util.ArrayList;
import java.util.List;
import java.util.Properties;
import java.util.function.UnaryOperator;
import java.util.stream.IntStream;
import nmfunmix.cube.Geometry;
import nmfunmix.cube.Hyperstack;
import nmfunmix.cube.Shape;
import nmfunmix.cube.store.Plane;
import nmfunmix.cube.store.SampleType;
import nmfunmix.cube.store.Unreadable;

/** A TIFF file with ImageJ's description: a hyperstack with labels and calibration. */
final class ImageJTiff {
  /** ImageJ's marks in its metadata: "IJIJ", "info" and "labl". */
  private static final int MAGIC = 0x494a494a;

  private static final int INFO = 0x696e666f;
  private static final int LABELS = 0x6c61626c;

  private final Page first;
  private final Properties description = new Properties();

  private ImageJTiff(Page first) throws IOException {
    this.first = first;
    try {
      description.load(new StringReader(first.fields().text(TIFF.TAG_IMAGE_DESCRIPTION)));
    } catch (IllegalArgumentException e) {
      throw Unreadable.damaged("its ImageJ description is garbled");
    }
  }

  static Series read(List<Page> pages) throws IOException {
    return new ImageJTiff(pages.get(0)).series(pages);
  }

  private Series series(List<Page> listed) {
    int samples = first.shape().channels();
    long images = (long) number("images", listed.size());
    long channels = (long) number("channels", 1);
    long slices = (long) number("slices", 1);
    long frames = (long) number("frames", 1);
    long declared = Shape.of(1, 1, channels, slices, frames).planes();
    // A 48-bit RGB image counts its three colours as channels; a 24-bit one does not.
    boolean countsSamples = samples > 1 && declared == (long) listed.size() * samples;
    List<Page> pages = countsSamples ? listed : PageDirectory.completed(listed, images);
    if (!countsSamples && declared != pages.size()) {
      if (declared > 1) {
        throw Unreadable.damaged("it declares " + declared + " planes but has " + pages.size());
      }
      slices = pages.size();
    }
    Shape size = first.shape();
    int perLabel = countsSamples ? 1 : samples;
    Shape shape = Shape.of(size.width(), size.height(), channels * perLabel, slices, frames);
    List<String> texts = texts(LABELS);
    List<String> labels =
        IntStream.range(0, texts.size() * perLabel).mapToObj(i -> texts.get(i / perLabel)).toList();
    String info = String.join("", texts(INFO));
    Hyperstack stack = new Hyperstack(shape, geometry(info), labels, ImageInfo.bands(info));
    return new Series(stack, pages, calibration());
  }

  private Geometry geometry(String info) {
    return new Geometry(
        PageDirectory.pixelSize(first, TIFF.TAG_X_RESOLUTION),
        PageDirectory.pixelSize(first, TIFF.TAG_Y_RESOLUTION),
        Math.abs(number("spacing", 1)),
        description.getProperty("unit", Geometry.NONE.unit()),
        number("finterval", 0),
        description.getProperty("tunit", Geometry.NONE.timeUnit()),
        ImageInfo.map(info));
  }

  /** ImageJ's calibration function, which is also how it saves signed 16-bit pixels. */
  private UnaryOperator<Plane> calibration() {
    boolean tabled = first.type() == SampleType.UINT8 || first.type() == SampleType.UINT16;
    if (!tabled || !description.containsKey("cf")) {
      return plane -> plane;
    }
    double[] coefficients = IntStream.range(0, 5).mapToDouble(i -> number("c" + i, 0)).toArray();
    Calibration function = new Calibration();
    boolean zeroClip = Boolean.parseBoolean(description.getProperty("zeroclip"));
    function.setFunction((int) number("cf", 0), coefficients, "", zeroClip);
    float[] table = new float[1 << (8 * first.type().bytes())];
    for (int raw = 0; raw < table.length; raw++) {
      table[raw] = (float) function.getCValue(raw);
    }
    return plane -> plane.through(table);
  }

  /**
   * The metadata is an index of kinds and counts, then blocks whose lengths a field lists. ImageJ's
   * TiffDecoder is not used: it garbles "cm⁻¹" in a little-endian file, as tifffile writes them,
   * and allocates whatever a damaged index asks for.
   */
  private List<String> texts(int kind) {
    ByteBuffer metadata = first.fields().bytes(Tag.IMAGEJ_METADATA);
    long[] lengths = first.fields().numbers(Tag.IMAGEJ_BYTE_COUNTS);
    List<String> texts = new ArrayList<>();
    if (lengths.length == 0 || metadata.limit() < 4 || metadata.getInt() != MAGIC) {
      return texts;
    }
    Charset charset = metadata.order().equals(ByteOrder.BIG_ENDIAN) ? UTF_16BE : UTF_16LE;
    ByteBuffer index = block(metadata, lengths[0] - 4);
    for (int block = 1; index.remaining() >= 8; ) {
      boolean wanted = index.getInt() == kind;
      for (int left = index.getInt(); left > 0 && block < lengths.length; left--) {
        ByteBuffer content = block(metadata, lengths[block++]);
        if (wanted) {
          texts.add(charset.decode(content).toString());
        }
      }
    }
    return texts;
  }

  private static ByteBuffer block(ByteBuffer metadata, long length) {
    if (length < 0 || length > metadata.remaining()) {
      throw Unreadable.damaged("its ImageJ metadata is cut short");
    }
    int start = metadata.position();
    return metadata
        .position(start + (int) length)
        .slice(start, (int) length)
        .order(metadata.order());
  }

  private double number(String key, double absent) {
    String text = description.getProperty(key);
    try {
      return text == null ? absent : Double.parseDouble(text);
    } catch (NumberFormatException e) {
      throw Unreadable.damaged("\"" + key + "\" in its ImageJ description is not a number");
    }
  }
}

package nmfunmix.io.image;

import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.nio.file.Path;
import java.util.List;
import nmfunmix.cube.Axis;
import nmfunmix.cube.CubeSource;
import nmfunmix.cube.Hyperstack;
import nmfunmix.cube.PlanarCube;
import nmfunmix.cube.Shape;
import nmfunmix.cube.store.SampleType;
import nmfunmix.cube.store.Store;
import nmfunmix.cube.store.Stored;
import nmfunmix.cube.store.Unreadable;
import nmfunmix.io.image.tiff.OmeXml;
import nmfunmix.linalg.Workers;
import org.jspecify.annotations.Nullable;

/** A file that only Bio-Formats reads. Its planes are copied once, one at a time. */
record BioFormats(Path file, @Nullable Path fiji) implements CubeSource {
  /** By the pixel types' numbers in loci.formats.FormatTools; the last is BIT, a byte a pixel. */
  private static final List<SampleType> TYPES =
      List.of(
          SampleType.INT8,
          SampleType.UINT8,
          SampleType.INT16,
          SampleType.UINT16,
          SampleType.INT32,
          SampleType.UINT32,
          SampleType.FLOAT32,
          SampleType.FLOAT64,
          SampleType.UINT8);

  @Override
  public int seriesCount() throws IOException {
    try (BioFormatsReader reader = new BioFormatsReader(file, fiji)) {
      return reader.number("getSeriesCount");
    }
  }

  @Override
  public PlanarCube open(int series, Axis asked, Workers workers) throws IOException {
    try (BioFormatsReader reader = new BioFormatsReader(file, fiji)) {
      reader.call("setSeries", series);
      Shape shape =
          Shape.of(
              reader.number("getSizeX"),
              reader.number("getSizeY"),
              reader.number("getSizeC"),
              reader.number("getSizeZ"),
              reader.number("getSizeT"));
      Hyperstack stack = OmeXml.describe(reader.omeXml(), series, shape);
      Axis axis = stack.bandAxis(file.toString(), asked);
      return stack.cube(file.toString(), axis, planes(reader, shape, workers));
    }
  }

  private static Stored planes(BioFormatsReader reader, Shape shape, Workers workers) {
    SampleType type = TYPES.get(reader.number("getPixelType"));
    long length = (long) shape.planePixels() * type.bytes();
    Store store =
        Store.filled(
            length * shape.planes(),
            room -> {
              for (int i = 0; i < shape.planes(); i++) {
                workers.report("Reading", (double) i / shape.planes());
                int plane = i / shape.channels();
                int index =
                    reader.number(
                        "getIndex",
                        plane % shape.slices(),
                        i % shape.channels(),
                        plane / shape.slices());
                if (!(reader.call("openBytes", index) instanceof byte[] bytes)
                    || bytes.length != length) {
                  throw new Unreadable(
                      "Bio-Formats gave a plane of the wrong size; save it as OME-TIFF");
                }
                room.write(i * length, ByteBuffer.wrap(bytes));
              }
            });
    boolean little = Boolean.TRUE.equals(reader.call("isLittleEndian"));
    ByteOrder order = little ? ByteOrder.LITTLE_ENDIAN : ByteOrder.BIG_ENDIAN;
    return Stored.in(store, type, order, shape.planes(), shape.planePixels());
  }
}

package nmfunmix.io.image;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.nio.ByteOrder;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import nmfunmix.UnmixException;
import nmfunmix.cube.BandUnit;
import nmfunmix.cube.Bands;
import nmfunmix.cube.Cube;
import nmfunmix.cube.Geometry;
import nmfunmix.cube.Grid;
import nmfunmix.linalg.Workers;
import org.apache.commons.io.FilenameUtils;

/** Saves a cube as ENVI: 32-bit floats, band after band, with its map information. */
public final class EnviWriter {
  private EnviWriter() {}

  /** Refuses a grid that ENVI cannot hold; ask before the work that is to be saved. */
  public static void requireFlat(Grid grid) {
    if (grid.planes() > 1) {
      throw new UnmixException("ENVI holds no slices or frames; save this image as TIFF.");
    }
  }

  /**
   * Creates or replaces the data file, such as "maps.img", and its header, "maps.hdr".
   *
   * @param names one per band, or none
   */
  public static void write(Cube cube, Path data, List<String> names, Workers workers) {
    requireFlat(cube.grid());
    long length = cube.grid().pixels() * Float.BYTES;
    Path header = Path.of(FilenameUtils.removeExtension(data.toString()) + ".hdr");
    PlaneWriter.create(
        data,
        out -> {
          out.write(
              cube,
              (band, plane) -> band * length,
              ByteOrder.LITTLE_ENDIAN,
              workers,
              (a, b, c) -> {});
          PlaneWriter.create(header, text -> text.write(0, UTF_8.encode(header(cube, names))));
        });
  }

  private static String header(Cube cube, List<String> names) {
    Map<String, Object> fields = new LinkedHashMap<>();
    fields.put("samples", cube.grid().width());
    fields.put("lines", cube.grid().height());
    fields.put("bands", cube.bands().count());
    fields.put("header offset", 0);
    fields.put("file type", "ENVI Standard");
    fields.put("data type", 4);
    fields.put("interleave", "bsq");
    fields.put("byte order", 0);
    Geometry scale = cube.grid().geometry();
    fields.putAll(new TreeMap<>(scale.map()));
    if (!fields.containsKey("map info") && !scale.unit().equals(Geometry.NONE.unit())) {
      String unit = "units=" + (scale.unit().equals("m") ? "Meters" : scale.unit());
      fields.put("pixel size", list(Stream.of(scale.pixelWidth(), scale.pixelHeight(), unit)));
    }
    if (!names.isEmpty()) {
      fields.put("band names", list(names.stream()));
    }
    describe(cube.bands(), fields);
    return fields.entrySet().stream()
        .map(field -> field.getKey() + " = " + field.getValue() + "\n")
        .collect(Collectors.joining("", "ENVI\n", ""));
  }

  private static void describe(Bands bands, Map<String, Object> fields) {
    if (bands.unit() != BandUnit.BAND) {
      fields.put(
          "wavelength units",
          switch (bands.unit()) {
            case NANOMETRE -> "Nanometers";
            case MICROMETRE -> "Micrometers";
            case WAVENUMBER -> "Wavenumber";
            case BAND, ELECTRONVOLT -> bands.unit().symbol();
          });
      fields.put("wavelength", list(Arrays.stream(bands.positions()).boxed()));
    }
    if (!bands.bad().isEmpty()) {
      IntStream all = IntStream.range(0, bands.count());
      fields.put("bbl", list(all.mapToObj(band -> bands.bad().contains(band) ? 0 : 1)));
    }
  }

  /** ENVI has no way to escape the characters that shape a list. */
  private static String list(Stream<?> items) {
    return items
        .map(item -> item.toString().replaceAll("[,{}\\p{Cntrl}]", " "))
        .collect(Collectors.joining(", ", "{", "}"));
  }
}

package nmfunmix.io.image.tiff;

import com.twelvemonkeys.imageio.metadata.tiff.TIFF;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.IntStream;
import nmfunmix.cube.BandLabels;
import nmfunmix.cube.BandUnit;
import nmfunmix.cube.Bands;
import nmfunmix.cube.Geometry;
import nmfunmix.cube.Hyperstack;
import nmfunmix.cube.Shape;
import nmfunmix.cube.store.Unreadable;
import org.w3c.dom.Element;

/**
 * What the fields of GeoTIFF and GDAL add to a TIFF: its place, its bands and its no-data value.
 */
final class GeoTiff {
  private static final long MODEL_KEY = 1024;
  private static final long RASTER_KEY = 1025;
  private static final long DATUM_KEY = 2048;
  private static final long PROJECTION_KEY = 3072;
  private static final long UNIT_KEY = 3076;

  /** EPSG codes: WGS 84, its UTM zones north and south in hundreds, and the metre. */
  private static final long WGS_84 = 4326;

  private static final long UTM_NORTH = 326;
  private static final long UTM_SOUTH = 327;
  private static final long METRE = 9001;

  private GeoTiff() {}

  static Series series(Shape shape, List<Page> pages) {
    Fields fields = pages.get(0).fields();
    Optional<Bands> bands = bands(fields.text(Tag.GDAL_METADATA), shape.channels());
    Hyperstack stack = new Hyperstack(shape, geometry(pages.get(0)), List.of(), bands);
    String noData = fields.text(Tag.GDAL_NO_DATA).strip();
    if (noData.matches("(?i)-?(nan)?")) {
      return new Series(stack, pages, plane -> plane);
    }
    try {
      float value = (float) Double.parseDouble(noData.replace("inf", "Infinity"));
      return new Series(stack, pages, plane -> plane.without(value));
    } catch (NumberFormatException e) {
      throw Unreadable.damaged("its no-data value is not a number");
    }
  }

  /** GDAL keeps a band's wavelength, its unit and its description as items of that sample. */
  private static Optional<Bands> bands(String metadata, int count) {
    if (metadata.isBlank()) {
      return Optional.empty();
    }
    Map<String, String> items = new HashMap<>();
    for (Element item : Xml.all(Xml.parse(metadata), "Item")) {
      items.put(item.getAttribute("name") + item.getAttribute("sample"), item.getTextContent());
    }
    String unit =
        items.getOrDefault("wavelength_units0", items.getOrDefault("wavelength_units", ""));
    try {
      double[] positions =
          IntStream.range(0, count)
              .mapToDouble(i -> Double.parseDouble(items.getOrDefault("wavelength" + i, "")))
              .toArray();
      BandUnit known = BandUnit.parse(unit).orElseGet(() -> BandUnit.guess(positions));
      return Optional.of(Bands.of(positions, known)).filter(BandLabels::tellApart);
    } catch (NumberFormatException e) {
      return BandLabels.parse(
          IntStream.range(0, count)
              .mapToObj(i -> items.getOrDefault("DESCRIPTION" + i, ""))
              .toList());
    }
  }

  private static Geometry geometry(Page page) {
    Fields fields = page.fields();
    double[] scale = fields.reals(Tag.GEO_PIXEL_SCALE);
    if (scale.length < 2 || !(scale[0] > 0 && scale[1] > 0)) {
      // Inches are what programs write when they know nothing.
      boolean centimetres = fields.number(TIFF.TAG_RESOLUTION_UNIT, 2) == 3;
      double width = PageDirectory.pixelSize(page, TIFF.TAG_X_RESOLUTION);
      double height = PageDirectory.pixelSize(page, TIFF.TAG_Y_RESOLUTION);
      return centimetres ? Geometry.flat(width, height, "cm", Map.of()) : Geometry.NONE;
    }
    Map<Long, Long> keys = new HashMap<>();
    long[] entries = fields.numbers(Tag.GEO_KEYS);
    for (int i = 4; i + 3 < entries.length; i += 4) {
      keys.put(entries[i], entries[i + 3]);
    }
    boolean degrees = keys.getOrDefault(MODEL_KEY, 1L) == 2;
    String unit = degrees ? "degree" : keys.getOrDefault(UNIT_KEY, METRE) == METRE ? "m" : "unit";
    return Geometry.flat(scale[0], scale[1], unit, map(fields, scale, keys));
  }

  /** The place as ENVI states it, where the projection is UTM or plain degrees on WGS 84. */
  private static Map<String, String> map(Fields fields, double[] scale, Map<Long, Long> keys) {
    double[] tie = fields.reals(Tag.GEO_TIE_POINTS);
    if (tie.length != 6) {
      return Map.of();
    }
    // ENVI counts from 1 at the corner of the first pixel; a GeoTIFF may count from its centre.
    double origin = keys.getOrDefault(RASTER_KEY, 1L) == 2 ? 1.5 : 1;
    String place =
        "%s, %s, %s, %s, %s, %s"
            .formatted(tie[0] + origin, tie[1] + origin, tie[3], tie[4], scale[0], scale[1]);
    long code = keys.getOrDefault(PROJECTION_KEY, 0L);
    long zone = code % 100;
    if ((code / 100 == UTM_NORTH || code / 100 == UTM_SOUTH) && zone >= 1 && zone <= 60) {
      String half = code / 100 == UTM_NORTH ? "North" : "South";
      return Map.of("map info", "{UTM, %s, %s, %s, WGS-84}".formatted(place, zone, half));
    }
    return code == 0 && keys.getOrDefault(DATUM_KEY, 0L) == WGS_84
        ? Map.of("map info", "{Geographic Lat/Lon, " + place + ", WGS-84}")
        : Map.of();
  }
}

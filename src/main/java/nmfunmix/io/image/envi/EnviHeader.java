package nmfunmix.io.image.envi;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.HashMap;
import java.util.Iterator;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import nmfunmix.cube.BandLabels;
import nmfunmix.cube.BandUnit;
import nmfunmix.cube.Bands;
import nmfunmix.cube.Geometry;
import nmfunmix.cube.store.Unreadable;

/**
 * The fields of an ENVI header: lines "key = value", with lists in braces that may span lines.
 *
 * @param fields by key in lower case; one with an empty value is left out
 */
record EnviHeader(Map<String, String> fields) {
  /** Room for several lists of the most bands that a cube may have. */
  private static final long LARGEST = 16 << 20;

  /** The fields that say where the image lies on the ground. */
  private static final Set<String> MAP_KEYS =
      Set.of(
          "map info",
          "projection info",
          "coordinate system string",
          "geo points",
          "rpc info",
          "x start",
          "y start");

  static EnviHeader read(Path file) throws IOException {
    String text = Files.size(file) > LARGEST ? "" : new String(Files.readAllBytes(file), UTF_8);
    if (!text.replace("\uFEFF", "").stripLeading().regionMatches(true, 0, "ENVI", 0, 4)) {
      throw new Unreadable("its header does not start with \"ENVI\"; give an ENVI header");
    }
    Map<String, String> fields = new HashMap<>();
    Iterator<String> lines =
        text.lines().map(String::strip).filter(l -> !l.startsWith(";")).iterator();
    while (lines.hasNext()) {
      String[] parts = lines.next().split("=", 2);
      if (parts.length == 2) {
        String key = parts[0].strip().toLowerCase(Locale.ROOT).replaceAll("[\\s_]+", " ");
        String value = whole(parts[1].strip(), lines);
        if (!value.matches("[\\s{}]*")) {
          fields.put(key, value);
        }
      }
    }
    return new EnviHeader(fields);
  }

  /** A value with the further lines that its braces take in. */
  private static String whole(String start, Iterator<String> lines) {
    if (!start.startsWith("{")) {
      return start.split(";", 2)[0].strip();
    }
    StringBuilder value = new StringBuilder(start);
    for (String line = start; !line.contains("}"); value.append(' ').append(line)) {
      if (!lines.hasNext()) {
        throw Unreadable.damaged("a list in its header has no closing brace");
      }
      line = lines.next();
    }
    return value.substring(0, value.lastIndexOf("}") + 1);
  }

  boolean has(String key) {
    return fields.containsKey(key);
  }

  /** A value without its braces; empty if it is absent. */
  String text(String key) {
    return fields.getOrDefault(key, "").replaceAll("^\\{|}$", "").strip();
  }

  List<String> list(String key) {
    return has(key) ? Arrays.stream(text(key).split(",")).map(String::strip).toList() : List.of();
  }

  double number(String key) {
    return number(key, text(key));
  }

  private static double number(String key, String text) {
    try {
      return text.equalsIgnoreCase("nan") ? Double.NaN : Double.parseDouble(text);
    } catch (NumberFormatException e) {
      throw wrong(key, "is not a number");
    }
  }

  long integer(String key) {
    if (!has(key)) {
      throw wrong(key, "is missing");
    }
    double value = number(key);
    if (value < 0 || value != Math.rint(value)) {
      throw wrong(key, "is not a whole number of 0 or more");
    }
    return (long) value;
  }

  long integer(String key, long absent) {
    return has(key) ? integer(key) : absent;
  }

  /** The spectral axis, which must have {@code count} bands. */
  Bands bands(int count) {
    Bands bands =
        wavelengths(count)
            .or(() -> BandLabels.parse(list("band names")).filter(b -> b.count() == count))
            .orElseGet(() -> Bands.numbered(count));
    double[] good = numbers("bbl", count);
    Set<Integer> bad =
        IntStream.range(0, good.length)
            .filter(i -> good[i] == 0)
            .boxed()
            .collect(Collectors.toSet());
    return new Bands(bands.positions(), bands.unit(), bad);
  }

  private Optional<Bands> wavelengths(int count) {
    double[] positions = numbers("wavelength", count);
    // Spectrometers name the unit only in the title of the plot's axis.
    List<String> words = Arrays.asList(text("z plot titles").split("[ ,]+"));
    BandUnit unit =
        BandUnit.parse(text("wavelength units"))
            .or(() -> words.stream().flatMap(word -> BandUnit.parse(word).stream()).findFirst())
            .orElseGet(() -> BandUnit.guess(positions));
    return Optional.of(Bands.of(positions, unit)).filter(BandLabels::tellApart);
  }

  private double[] numbers(String key, int count) {
    double[] values =
        Arrays.stream(text(key).split("[\\s,]+"))
            .filter(word -> !word.isEmpty())
            .mapToDouble(word -> number(key, word))
            .toArray();
    if (values.length > 0 && values.length != count) {
      throw wrong(key, "has " + values.length + " values for " + count + " bands");
    }
    return values;
  }

  Geometry geometry() {
    Map<String, String> map = new HashMap<>(fields);
    map.keySet().retainAll(MAP_KEYS);
    // The map info is a projection, a pixel, its place, and then the size of a pixel.
    boolean mapped = list("map info").size() >= 7;
    String key = mapped ? "map info" : "pixel size";
    List<String> parts = list(key);
    int at = mapped ? 5 : 0;
    if (parts.size() < 2) {
      return Geometry.flat(1, 1, Geometry.NONE.unit(), map);
    }
    String unit =
        parts.stream()
            .map(part -> part.toLowerCase(Locale.ROOT).split("\\s*=\\s*"))
            .filter(pair -> pair.length == 2 && pair[0].equals("units"))
            .map(pair -> pair[1].equals("meters") ? "m" : pair[1])
            .findFirst()
            .orElse(parts.get(0).startsWith("Geographic") ? "degree" : "m");
    return Geometry.flat(number(key, parts.get(at)), number(key, parts.get(at + 1)), unit, map);
  }

  static Unreadable wrong(String key, String fault) {
    return new Unreadable("\"" + key + "\" in its header " + fault + "; correct the header");
  }
}

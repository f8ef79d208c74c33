package nmfunmix.io.image.tiff;

import java.util.Map;
import java.util.Optional;
import java.util.SortedMap;
import java.util.TreeMap;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import nmfunmix.cube.BandLabels;
import nmfunmix.cube.BandUnit;
import nmfunmix.cube.Bands;
import nmfunmix.cube.Cube;

/** ImageJ's "Info" text, of lines "key = value", in which an image carries its metadata. */
public final class ImageInfo {
  /** Bio-Formats numbers the values of a repeated key: "...|EmissionWavelength #03 = 432.5". */
  private static final Pattern EMISSION =
      Pattern.compile(
          "(?im)Emission ?Wavelength ?#(\\d{1,5}) ?= ?(\\d{1,6}(?:\\.\\d+)?)(?: ?nm)? *$");

  private static final String MAP_PREFIX = "ENVI ";
  private static final Pattern MAP_FIELD =
      Pattern.compile("(?m)^" + MAP_PREFIX + "([a-z ]{1,40}) = (.*)$");

  private ImageInfo() {}

  /** The emission wavelengths of the channels, if the text lists them. */
  public static Optional<Bands> bands(String info) {
    SortedMap<Integer, Double> found = new TreeMap<>();
    for (Matcher line = EMISSION.matcher(info); line.find(); ) {
      found.putIfAbsent(Integer.valueOf(line.group(1)), Double.valueOf(line.group(2)));
    }
    double[] positions = found.values().stream().mapToDouble(Double::doubleValue).toArray();
    return Optional.of(Bands.of(positions, BandUnit.NANOMETRE)).filter(BandLabels::tellApart);
  }

  /** The map information that {@link #text} wrote. */
  public static Map<String, String> map(String info) {
    return MAP_FIELD
        .matcher(info)
        .results()
        .collect(Collectors.toMap(line -> line.group(1), line -> line.group(2), (a, b) -> a));
  }

  /** The cube's map information, for which ImageJ has no other place; empty if it has none. */
  public static String text(Cube cube) {
    return new TreeMap<>(cube.grid().geometry().map())
        .entrySet().stream()
            .map(e -> MAP_PREFIX + e.getKey() + " = " + e.getValue().replace('\n', ' ') + "\n")
            .collect(Collectors.joining());
  }
}

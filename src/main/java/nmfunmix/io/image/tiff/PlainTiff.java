package nmfunmix.io.image.tiff;

import com.twelvemonkeys.imageio.metadata.tiff.TIFF;
import java.util.Arrays;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import nmfunmix.cube.Shape;
import nmfunmix.cube.store.Unreadable;

/** A TIFF whose samples are channels and whose pages are slices, unless tifffile shaped them. */
final class PlainTiff {
  /** Python's tifffile describes an array as {"shape": [3, 7, 64, 64], "axes": "ZCYX"}. */
  private static final Pattern SHAPE = Pattern.compile("^\\{.*?\"shape\": \\[([\\d, ]{1,60})]");

  private static final Pattern AXES = Pattern.compile("\"axes\": \"([CZT]{1,3})YX\"");

  private PlainTiff() {}

  static Series read(List<Page> listed) {
    Page first = listed.get(0);
    Shape size = first.shape();
    String description = first.fields().text(TIFF.TAG_IMAGE_DESCRIPTION);
    long[] sizes = size.channels() == 1 ? leadingSizes(description) : new long[0];
    double declared = Arrays.stream(sizes).asDoubleStream().reduce(1, (a, b) -> a * b);
    // Pages that were appended one by one each describe themselves alone.
    if (sizes.length == 0 || sizes.length > 3 || declared < listed.size()) {
      Shape shape = Shape.of(size.width(), size.height(), size.channels(), listed.size(), 1);
      return GeoTiff.series(shape, listed);
    }
    List<Page> pages = PageDirectory.completed(listed, (long) declared);
    Matcher named = AXES.matcher(description);
    // Unnamed axes become Z and T, so that the user is asked which of them holds the bands.
    String axes = named.find() ? named.group(1) : "TZ".substring(Math.max(0, 2 - sizes.length));
    if (axes.length() != sizes.length || axes.chars().distinct().count() != sizes.length) {
      throw new Unreadable("it does not say what its axes are; save it as an ImageJ or OME TIFF");
    }
    long[] czt = "CZT".chars().map(axes::indexOf).mapToLong(i -> i < 0 ? 1 : sizes[i]).toArray();
    Shape shape = Shape.of(size.width(), size.height(), czt[0], czt[1], czt[2]);
    int[] places = shape.placesIn(new StringBuilder(axes).reverse().toString());
    return GeoTiff.series(shape, Arrays.stream(places).mapToObj(pages::get).toList());
  }

  /** The sizes before the last two, which are a page's own; a last size of 1 is its one sample. */
  private static long[] leadingSizes(String description) {
    Matcher shape = SHAPE.matcher(description);
    if (!shape.find()) {
      return new long[0];
    }
    long[] sizes =
        Pattern.compile("\\d{1,18}")
            .matcher(shape.group(1).replaceFirst("(.*,.*), 1$", "$1"))
            .results()
            .mapToLong(number -> Long.parseLong(number.group()))
            .toArray();
    return Arrays.copyOf(sizes, Math.max(0, sizes.length - 2));
  }
}

package nmfunmix.cube;

import java.math.BigDecimal;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.IntStream;

/**
 * Band positions as slice labels. A number counts only with a unit after it: in "c:3/32" or
 * "img_003" it is no wavelength.
 */
public final class BandLabels {
  private static final String NUMBER = "\\d{1,12}(?:[.,]\\d{1,20})?";

  /** "520 nm", "em520.5nm", "-12 cm-1", or a window such as "500-550 nm". */
  private static final Pattern POSITION =
      Pattern.compile(
          "(?<!\\d)((?:(?<!\\S)-)?%s)(?:\\s?[-–]\\s?(%s))?[\\s_]?(1?/cm|cm\\^?[-−⁻][1¹]|\\p{L}+)"
              .formatted(NUMBER, NUMBER));

  private record Position(double value, BandUnit unit) {}

  private BandLabels() {}

  /** A label for each band, which {@link #parse} reads back. */
  public static List<String> of(Bands bands) {
    return Arrays.stream(bands.positions())
        .mapToObj(position -> BigDecimal.valueOf(position).stripTrailingZeros().toPlainString())
        .map(n -> bands.unit() == BandUnit.BAND ? "Band " + n : n + " " + bands.unit().symbol())
        .toList();
  }

  /**
   * The positions in one label per band. Of several in a label, as in "ex 488 nm, em 520 nm", the
   * one that tells the bands apart is taken.
   */
  public static Optional<Bands> parse(List<String> labels) {
    List<List<Position>> found = labels.stream().map(BandLabels::positionsIn).toList();
    int shared = found.stream().mapToInt(List::size).min().orElse(0);
    return IntStream.range(0, shared)
        .mapToObj(k -> found.stream().map(positions -> positions.get(k)).toList())
        .filter(column -> column.stream().map(Position::unit).distinct().count() == 1)
        .map(c -> Bands.of(c.stream().mapToDouble(Position::value).toArray(), c.get(0).unit()))
        .filter(BandLabels::tellApart)
        .findFirst();
  }

  /** Whether positions are finite and mostly differ; detectors that overlap may repeat a few. */
  public static boolean tellApart(Bands bands) {
    return Arrays.stream(bands.positions()).allMatch(Double::isFinite)
        && 2 * Arrays.stream(bands.positions()).distinct().count() > bands.count();
  }

  private static List<Position> positionsIn(String label) {
    List<Position> positions = new ArrayList<>();
    // ImageJ keeps a slice's metadata in its label, after the first line.
    Matcher match = POSITION.matcher(label.split("\n", 2)[0]);
    while (match.find()) {
      BandUnit.parse(match.group(3))
          .filter(unit -> unit != BandUnit.BAND)
          .ifPresent(unit -> positions.add(new Position(centre(match), unit)));
    }
    return positions;
  }

  /** In "scan2-520nm" the dash joins no window, whose ends are within a factor of two. */
  private static double centre(Matcher match) {
    double from = number(match.group(1));
    double to = match.group(2) == null ? from : number(match.group(2));
    return from < to && to < 2 * from ? (from + to) / 2 : to;
  }

  private static double number(String text) {
    return Double.parseDouble(text.replace(',', '.'));
  }
}

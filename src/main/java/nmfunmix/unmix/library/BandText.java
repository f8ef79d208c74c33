package nmfunmix.unmix.library;

import java.math.BigDecimal;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.TreeSet;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import nmfunmix.UnmixException;
import nmfunmix.UsageException;
import nmfunmix.cube.BandLabels;
import nmfunmix.cube.BandUnit;
import nmfunmix.cube.Bands;

/** Band positions and sets of bands, as users type them. */
public final class BandText {
  private static final String NUMBER = "\\d{1,9}(?:\\.\\d{1,20})?";
  private static final String UNIT = "(?:\\s*(1?/cm|cm\\^?[-−⁻][1¹]|(?!to\\b|step\\b)\\p{L}+))?";
  private static final String SIGNED = "(-?" + NUMBER + ")" + UNIT;
  private static final Pattern POSITION = Pattern.compile(SIGNED);
  private static final Pattern STEPS =
      Pattern.compile("(?i)(?:start|from)?[\\s=]*" + SIGNED + "[\\s,;]*step[\\s=]*" + SIGNED);
  private static final Pattern RANGE =
      Pattern.compile(SIGNED + "(?:\\s*(?:-|–|:|\\.\\.|to)\\s*" + SIGNED + ")?");
  private static final Pattern TIGHT_COMMA = Pattern.compile("\\d,\\d");

  /** What makes such a comma look decimal: another separator, or a position like "433,5 nm". */
  private static final Pattern DECIMAL_HINT =
      Pattern.compile(";|\\d\\s+\\d|\\d,\\d{1,2}\\s*\\p{L}|\\b0,\\d");

  private static final String POSITIONS_HINT =
      "give one for each band, as in \"450, 520, 610 nm\", or a start and a step, as in \"420"
          + " step 10 nm\", with a decimal point";
  private static final String EXCLUDED_HINT =
      "give band numbers, as in \"1-3, 108\", or ranges with a unit, as in \"1340-1450 nm\"";

  private BandText() {}

  /**
   * Reads a list, "450, 520, 610 nm", or a start and a step, "420 step 10 nm". Without a unit,
   * positions below 100 are µm and others nm.
   *
   * @param count the image's bands
   */
  public static Bands wavelengths(String text, int count) {
    Matcher steps = STEPS.matcher(text.strip());
    boolean stepped = steps.matches();
    List<Matcher> items = stepped ? List.of(steps) : items(text, POSITION, POSITIONS_HINT);
    double[] positions =
        stepped
            ? stepped(new BigDecimal(steps.group(1)), new BigDecimal(steps.group(3)), count)
            : items.stream().mapToDouble(item -> Double.parseDouble(item.group(1))).toArray();
    if (positions.length != count) {
      throw new UnmixException(
          "There are "
              + positions.length
              + " wavelengths for "
              + count
              + " bands: "
              + POSITIONS_HINT
              + ".");
    }
    Bands bands =
        Bands.of(
            positions,
            unit(items, text, POSITIONS_HINT).orElseGet(() -> BandUnit.guess(positions)));
    if (!BandLabels.tellApart(bands)) {
      throw unreadable(text, "the bands need different positions");
    }
    return bands;
  }

  /** In decimal arithmetic, so that 0.4 + 3 × 0.1 is written as 0.7. */
  private static double[] stepped(BigDecimal start, BigDecimal step, int count) {
    return IntStream.range(0, count)
        .mapToDouble(band -> start.add(step.multiply(BigDecimal.valueOf(band))).doubleValue())
        .toArray();
  }

  /**
   * The indices, from 0, of the bands that a text such as "1-3, 108, 1340-1450 nm" names. Bare
   * numbers count the bands from 1; a unit belongs to its own range only. A single position names
   * the band that holds it.
   */
  public static Set<Integer> excluded(String text, Bands bands) {
    Set<Integer> indices = new TreeSet<>();
    for (Matcher item : items(text, RANGE, EXCLUDED_HINT)) {
      double one = Double.parseDouble(item.group(1));
      double other = item.group(3) == null ? one : Double.parseDouble(item.group(3));
      double low = Math.min(one, other);
      double high = Math.max(one, other);
      BandUnit unit = unit(List.of(item), text, EXCLUDED_HINT).orElse(BandUnit.BAND);
      IntStream named =
          unit == BandUnit.BAND
              ? byNumber(item.group(), low, high, bands)
              : byPosition(item.group(), low, high, unit, bands);
      named.forEach(indices::add);
    }
    return indices;
  }

  private static IntStream byNumber(String item, double low, double high, Bands bands) {
    if (low < 1 || high > bands.count() || low % 1 != 0 || high % 1 != 0) {
      throw new UnmixException(
          "\""
              + item
              + "\" is not among the image's bands 1 to "
              + bands.count()
              + ": "
              + EXCLUDED_HINT
              + ".");
    }
    return IntStream.range((int) low - 1, (int) high);
  }

  private static IntStream byPosition(
      String item, double low, double high, BandUnit unit, Bands bands) {
    if (bands.unit() == BandUnit.BAND) {
      throw new UnmixException(
          "The image's wavelengths are not known, so \""
              + item
              + "\" names no band: give the wavelengths, or band numbers.");
    }
    double[] at =
        Arrays.stream(bands.positions())
            .map(p -> unit == bands.unit() ? p : unit.fromNanometres(bands.unit().toNanometres(p)))
            .toArray();
    BandCells cells = new BandCells(at);
    double slack = 1e-9 * Math.abs(high);
    int[] inside =
        IntStream.range(0, at.length)
            .filter(
                b ->
                    low < high
                        ? at[b] >= low - slack && at[b] <= high + slack
                        : cells.lower[cells.floor(at[b])] <= low
                            && low < cells.upper[cells.floor(at[b])])
            .toArray();
    if (inside.length == 0) {
      throw new UnmixException(
          "None of the image's bands ("
              + SpectralResampling.range(bands)
              + ") lies at \""
              + item
              + "\": check the range and its unit.");
    }
    return Arrays.stream(inside);
  }

  /** The items of a list that is separated by commas, semicolons or spaces. */
  private static List<Matcher> items(String text, Pattern item, String hint) {
    if (TIGHT_COMMA.matcher(text).find() && DECIMAL_HINT.matcher(text).find()) {
      throw unreadable(text, "write decimals with a point, and put a space after each comma");
    }
    List<Matcher> items = new ArrayList<>();
    Matcher gap = Pattern.compile("[\\s,;]*").matcher(text);
    int at = gap.lookingAt() ? gap.end() : 0;
    while (at < text.length()) {
      Matcher next = item.matcher(text).region(at, text.length());
      if (!next.lookingAt()
          || !gap.region(next.end(), text.length()).lookingAt()
          || (gap.end() == next.end() && gap.end() < text.length())) {
        throw unreadable(text, hint);
      }
      items.add(next);
      at = gap.end();
    }
    return items;
  }

  /** The one unit that the items name, if any. Units are the even groups of each pattern. */
  private static Optional<BandUnit> unit(List<Matcher> items, String text, String hint) {
    Set<BandUnit> units = new TreeSet<>();
    for (Matcher item : items) {
      for (int group = 2; group <= item.groupCount(); group += 2) {
        String word = item.group(group);
        if (word != null) {
          units.add(
              BandUnit.parse(word)
                  .orElseThrow(() -> unreadable(text, "the units are nm, µm, cm-1 and eV")));
        }
      }
    }
    if (units.size() > 1) {
      throw unreadable(text, "use one unit, and " + hint);
    }
    return units.stream().findFirst();
  }

  private static UsageException unreadable(String text, String hint) {
    return new UsageException("Cannot read the bands \"" + text + "\": " + hint + ".");
  }
}

package nmfunmix.cube;

import java.util.Arrays;
import java.util.Locale;
import java.util.Optional;
import java.util.regex.Pattern;
import java.util.stream.IntStream;

/** What a band position measures. */
public enum BandUnit {
  /** Nothing is known: bands are numbered from 1. */
  BAND("band", "Band", "(band|channel|index)(e?s)?"),
  NANOMETRE("nm", "Wavelength (nm)", "nm|nanomet(er|re)s?"),
  MICROMETRE("µm", "Wavelength (µm)", "[uµμ]m|micromet(er|re)s?|microns?"),
  WAVENUMBER("cm-1", "Wavenumber (1/cm)", "cm\\^?[-−⁻][1¹]|1?/cm|wavenumbers?"),
  ELECTRONVOLT("eV", "Energy (eV)", "ev|electronvolts?");

  /** Planck's constant times the speed of light, in eV·nm. */
  private static final double HC = 1239.841984332;

  private static final double NANOMETRES_PER_CENTIMETRE = 1e7;

  private static final Pattern DRESSING = Pattern.compile("[\\s()\\[\\]{}]");

  private final String symbol;
  private final String axisLabel;
  private final Pattern spellings;

  BandUnit(String symbol, String axisLabel, String spellings) {
    this.symbol = symbol;
    this.axisLabel = axisLabel;
    this.spellings = Pattern.compile(spellings);
  }

  /** The unit that a word such as "Nanometer", "um", "cm⁻¹" or "[eV]" names, in any letter case. */
  public static Optional<BandUnit> parse(String word) {

    String bare = DRESSING.matcher(word.toLowerCase(Locale.ROOT)).replaceAll("");
    for (BandUnit unit : values()) {
      if (unit.spellings.matcher(bare).matches()) {
        return Optional.of(unit);
      }
    }
    return Optional.empty();
  }

  /**
   * The unit of positions that come without one: band numbers if they count from 0 or 1, µm if all
   * are under 100, and else nm.
   */
  public static BandUnit guess(double[] positions) {
    boolean counting =
        IntStream.range(0, positions.length)
            .allMatch(i -> positions[i] == positions[0] + i && positions[0] <= 1);
    if (counting) {
      return BAND;
    }
    return Arrays.stream(positions).allMatch(p -> p < 100) ? MICROMETRE : NANOMETRE;
  }

  /** The short form that follows a number; {@link #parse} reads it back. */
  public String symbol() {
    return symbol;
  }

  /** The title of a plot's axis. */
  public String axisLabel() {
    return axisLabel;
  }

  /** The wavelength of a position. A band number has none, and stays as it is. */
  public double toNanometres(double position) {
    return switch (this) {
      case BAND, NANOMETRE -> position;
      case MICROMETRE -> position * 1000;
      case WAVENUMBER -> NANOMETRES_PER_CENTIMETRE / position;
      case ELECTRONVOLT -> HC / position;
    };
  }

  /** The inverse of {@link #toNanometres}. */
  public double fromNanometres(double wavelength) {
    return this == MICROMETRE ? wavelength / 1000 : toNanometres(wavelength);
  }
}

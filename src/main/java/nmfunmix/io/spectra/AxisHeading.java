package nmfunmix.io.spectra;

import java.util.Locale;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import nmfunmix.cube.BandUnit;

/**
 * A heading that says that its column holds band positions, such as "Wavelength (nm)" or "[µm]".
 *
 * @param unit the one that it states
 * @param implied the one that its word suggests
 */
record AxisHeading(Optional<BandUnit> unit, Optional<BandUnit> implied) {
  private static final Pattern WORD =
      Pattern.compile(
          "(?:(?<wavenumber>wave ?numbers?|raman ?shift)|(?<energy>(?:photon )?energy)"
              + "|(?:emission |center |centre |central |band )?(?:wave ?lengths?|position)"
              + "|band cent(?:er|re)|wave|wvl|wl|lambda|λ|wellenlänge|longueur d.onde"
              + "|(?<count>bands?|channels?|pixels?|index|step)(?: ?(?:number|no\\.?|#))?)?"
              + "(?: in\\b)?[ ,/:]*+(?<unit>.*)");

  /** The heading of a written table, which {@link #of} reads back. */
  static String text(BandUnit unit) {
    return switch (unit) {
      case BAND -> "band";
      case NANOMETRE -> "wavelength_nm";
      case MICROMETRE -> "wavelength_um";
      case WAVENUMBER -> "wavenumber_cm-1";
      case ELECTRONVOLT -> "energy_eV";
    };
  }

  /** Empty for any other heading, such as "Alexa 488 nm" or "Channel 2". */
  static Optional<AxisHeading> of(String heading) {
    Matcher matcher = WORD.matcher(heading.toLowerCase(Locale.ROOT).replace('_', ' ').strip());
    if (heading.isBlank() || !matcher.matches()) {
      return Optional.empty();
    }
    Optional<BandUnit> unit = BandUnit.parse(matcher.group("unit"));
    if (unit.isEmpty() && !matcher.group("unit").isEmpty()) {
      return Optional.empty();
    }
    Optional<BandUnit> implied = Optional.empty();
    if (matcher.group("wavenumber") != null) {
      implied = Optional.of(BandUnit.WAVENUMBER);
    } else if (matcher.group("energy") != null) {
      implied = Optional.of(BandUnit.ELECTRONVOLT);
    } else if (matcher.group("count") != null) {
      implied = Optional.of(BandUnit.BAND);
    }
    return Optional.of(new AxisHeading(unit, implied));
  }

  /** Whether the column only numbers the bands. */
  boolean counts() {
    return unit.or(() -> implied).equals(Optional.of(BandUnit.BAND));
  }
}

package nmfunmix.cube;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class BandUnitTest {
  @ParameterizedTest
  @CsvSource({
    "Nanometer, 500",
    "(NM), 500",
    "µm, 0.5",
    "μm, 0.5",
    "um, 0.5",
    "Microns, 0.5",
    "cm-1, 20000",
    "1/cm, 20000",
    "cm⁻¹, 20000",
    "Wavenumber, 20000",
    "eV, 2.479684"
  })
  void everySpellingConvertsGreenLight(String word, double green) {
    BandUnit unit = BandUnit.parse(word).orElseThrow();
    assertThat(unit.toNanometres(green)).isCloseTo(500, within(1e-4));
    assertThat(unit.fromNanometres(500)).isCloseTo(green, within(1e-6));
  }

  @Test
  void unstatedUnitIsGuessedFromThePositions() {
    assertThat(BandUnit.parse("Unknown")).isEmpty();
    assertThat(BandUnit.guess(new double[] {1, 2, 3})).isEqualTo(BandUnit.BAND);
    assertThat(BandUnit.guess(new double[] {0.4, 2.5})).isEqualTo(BandUnit.MICROMETRE);
    assertThat(BandUnit.guess(new double[] {400, 401})).isEqualTo(BandUnit.NANOMETRE);
  }
}

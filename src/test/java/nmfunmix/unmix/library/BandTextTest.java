package nmfunmix.unmix.library;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import nmfunmix.UnmixException;
import nmfunmix.cube.BandUnit;
import nmfunmix.cube.Bands;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class BandTextTest {
  private static final Bands TEN = BandText.wavelengths("400 step 10", 10);

  @ParameterizedTest
  @ValueSource(
      strings = {
        "420, 430.5, 441 nm",
        "420,430.5,441",
        " 420nm;430.5nm;441nm ",
        "420 430.5 441 Nanometers",
        "420 step 10.5 nm",
        "start=420nm, STEP=10.5"
      })
  void wavelengthsAreAListOrAStartAndAStep(String text) {
    Bands bands = BandText.wavelengths(text, 3);
    assertThat(bands.positions()).containsExactly(420, 430.5, 441);
    assertThat(bands.unit()).isEqualTo(BandUnit.NANOMETRE);
  }

  @Test
  void stepsMayFallAndHaveAnyUnit() {
    assertThat(BandText.wavelengths("0.4 step 0.1 µm", 4).positions())
        .containsExactly(0.4, 0.5, 0.6, 0.7);
    assertThat(BandText.wavelengths("10 step -10 cm-1", 3).positions()).containsExactly(10, 0, -10);
    assertThat(BandText.wavelengths("10, 20 1/cm", 2).unit()).isEqualTo(BandUnit.WAVENUMBER);
    assertThat(BandText.wavelengths("0.4, 0.5", 2).unit()).isEqualTo(BandUnit.MICROMETRE);
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "",
        "420, 430",
        "420,5; 430",
        "420 step 0",
        "1, 2, 3 feet",
        "1nm 2um 3nm",
        "4-5-6",
        "420, 420, 420"
      })
  void otherWavelengthsAreRefused(String text) {
    assertThatThrownBy(() -> BandText.wavelengths(text, 3)).isInstanceOf(UnmixException.class);
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      value = {
        "1-3, 10 | [0, 1, 2, 9]",
        "1,2, 5 - 6 | [0, 1, 4, 5]",
        "2 4;6 | [1, 3, 5]",
        "420-440 nm, 1 | [0, 2, 3, 4]",
        "0.44 to 0.42 µm | [2, 3, 4]",
        "24000-26000 cm-1 | [0, 1]",
        "433 nm | [3]",
        "' ' | []"
      })
  void excludedBandsAreNumbersOrPositions(String text, String indices) {
    assertThat(BandText.excluded(text, TEN)).hasToString(indices);
  }

  @ParameterizedTest
  @ValueSource(strings = {"0", "11", "420-440", "1.5", "900-950 nm", "first", "1-", "433,5 nm"})
  void otherExclusionsAreRefused(String text) {
    assertThatThrownBy(() -> BandText.excluded(text, TEN)).isInstanceOf(UnmixException.class);
  }
}

package nmfunmix.cube;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.List;
import java.util.Optional;
import java.util.Random;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class BandLabelsTest {
  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      value = {
        "520 nm|530 nm|520|NANOMETRE",
        "em520,5nm.tif|em530,5nm.tif|520.5|NANOMETRE",
        "500-550 nm|550-600 nm|525|NANOMETRE",
        "scan2-520nm|scan2-530nm|520|NANOMETRE",
        "ex 488 nm, em 520 nm|ex 488 nm, em 530 nm|520|NANOMETRE",
        "c:1/2 - 0.4 Micrometers|c:2/2 - 0.5 Micrometers|0.4|MICROMETRE",
        "-12 cm⁻¹|3 1/cm|-12|WAVENUMBER"
      })
  void positionsAreFound(String first, String second, double position, BandUnit unit) {
    Bands bands = BandLabels.parse(List.of(first, second)).orElseThrow();
    assertThat(bands.positions()[0]).isEqualTo(position);
    assertThat(bands.unit()).isEqualTo(unit);
  }

  @ParameterizedTest
  @CsvSource({
    "c:1/32 - a, c:2/32 - a",
    "Alexa 488, Alexa 555",
    "488nm_1, 488nm_2",
    "520 nm, DAPI",
    "5 nm, 6 eV",
    "1 umbrella, 2 umbrella"
  })
  void otherNumbersAreNoPositions(String first, String second) {
    assertThat(BandLabels.parse(List.of(first, second))).isEmpty();
  }

  @Property(tries = 100, seed = "1")
  void labelsReadBack(@ForAll BandUnit unit, @ForAll long seed) {
    double[] positions = new Random(seed).doubles(3, -100, 4000).toArray();
    Optional<Bands> back = BandLabels.parse(BandLabels.of(Bands.of(positions, unit)));
    if (unit == BandUnit.BAND) {
      assertThat(back).isEmpty();
    } else {
      assertThat(back.orElseThrow().positions()).isEqualTo(positions);
      assertThat(back.orElseThrow().unit()).isEqualTo(unit);
    }
  }
}

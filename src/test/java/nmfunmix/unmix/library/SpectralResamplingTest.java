package nmfunmix.unmix.library;

import static nmfunmix.cube.BandUnit.NANOMETRE;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.within;

import java.util.Arrays;
import java.util.List;
import java.util.Set;
import java.util.function.DoubleUnaryOperator;
import java.util.stream.IntStream;
import nmfunmix.Shared;
import nmfunmix.cube.BandUnit;
import nmfunmix.cube.Bands;
import nmfunmix.cube.Spectra;
import nmfunmix.io.spectra.SpectraFiles;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

class SpectralResamplingTest {
  @Test
  void aLineBetweenTwoCentresIsNotLost() {
    Spectra line = curve(grid(400, 1, 100), nm -> nm == 443 ? 10 : 0);
    assertThat(onto(line, grid(430, 10, 4)))
        .containsExactly(new double[] {0, 1, 0, 0}, within(1e-12));
  }

  @Test
  void finerBandsAreInterpolated() {
    assertThat(onto(curve(grid(400, 20, 6), nm -> nm), grid(431, 3, 9)))
        .containsExactly(grid(431, 3, 9).positions(), within(1e-9));
  }

  @ParameterizedTest
  @EnumSource(names = {"MICROMETRE", "WAVENUMBER", "ELECTRONVOLT"})
  void anyUnitAndOrderGiveTheSameSpectrum(BandUnit unit) {
    double[] at =
        Arrays.stream(grid(700, -0.5, 600).positions()).map(unit::fromNanometres).toArray();
    Spectra spectra = curve(Bands.of(at, unit), unit::toNanometres);
    assertThat(onto(spectra, grid(450, 20, 10)))
        .containsExactly(grid(450, 20, 10).positions(), within(0.01));
  }

  @Test
  void theSameBandsAreLeftAloneEvenOutOfOrder() {
    Bands bands = Bands.of(new double[] {500, 510, 505, 505, 600}, NANOMETRE);
    double[] values = {1, 2, 3, 4, 5};
    Spectra spectra = new Spectra(bands, List.of("a"), new double[][] {values});
    assertThat(onto(spectra, bands)).containsExactly(values);
    assertThat(onto(spectra, Bands.numbered(5))).containsExactly(values);
    assertThatThrownBy(() -> onto(spectra, Bands.numbered(6)))
        .hasMessageContainingAll("5 bands", "has 6", "wavelengths of the image");
  }

  @Test
  void bandsThatAreNotCoveredAreRefusedUnlessTheyAreBad() {
    Spectra flat = curve(grid(400, 10, 11), nm -> nm == 450 ? Double.NaN : 1);
    Bands bands = grid(430, 10, 10);
    assertThatThrownBy(() -> onto(flat, bands))
        .hasMessageContainingAll("\"dye\"", "3 of", "band 3");
    assertThat(onto(flat, new Bands(bands.positions(), NANOMETRE, Set.of(2, 8, 9))))
        .containsExactly(1, 1, 0, 1, 1, 1, 1, 1, 0, 0);
  }

  @Test
  void aGapInTheSpectrumIsNotBridged() {
    Bands cut = Bands.of(new double[] {400, 410, 420, 600, 610, 620}, NANOMETRE);
    assertThatThrownBy(() -> onto(curve(cut, nm -> 1), grid(400, 10, 23)))
        .hasMessageContaining("17 of");
  }

  @Test
  void aPeakThatHasDiedAwayGoesOnAsZeroButMustBeSeen() {
    Spectra peak = curve(grid(480, 1, 41), nm -> Math.exp(-(nm - 500) * (nm - 500) / 50));
    assertThat(onto(peak, grid(400, 50, 5))).startsWith(0, 0).endsWith(0, 0);
    assertThatThrownBy(() -> onto(peak, grid(900, 50, 5))).hasMessageContaining("5 of");
  }

  @Test
  void aLibraryOnAScenesBandsGivesThatScenesSpectra() {
    Spectra truth = SpectraFiles.read(Shared.path("scenes/fluo-camera/spectra.csv"));
    Spectra library = SpectraFiles.read(Shared.path("libraries/fluorophores.csv"));
    List<LibraryMatch> matches =
        LibraryMatch.of(truth, library).stream().map(match -> match.orElseThrow()).toList();
    assertThat(matches).extracting(LibraryMatch::name).isEqualTo(truth.names());
    assertThat(matches).allMatch(match -> match.angle() < 2);
  }

  private static double[] onto(Spectra spectra, Bands bands) {
    return SpectralResampling.onto(spectra, bands).values()[0];
  }

  private static Bands grid(double start, double step, int count) {
    return Bands.of(
        IntStream.range(0, count).mapToDouble(b -> start + b * step).toArray(), NANOMETRE);
  }

  private static Spectra curve(Bands bands, DoubleUnaryOperator value) {
    return new Spectra(
        bands,
        List.of("dye"),
        new double[][] {Arrays.stream(bands.positions()).map(value).toArray()});
  }
}

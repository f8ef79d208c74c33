package nmfunmix.io.spectra;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import java.util.Locale;
import java.util.Random;
import nmfunmix.Shared;
import nmfunmix.UnmixException;
import nmfunmix.cube.BandUnit;
import nmfunmix.cube.Bands;
import nmfunmix.cube.Spectra;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.EnumSource;
import org.junit.jupiter.params.provider.ValueSource;

class SpectraFilesTest {
  private static final String CLEAN = "wavelength_nm,A,B 2\n420,0.5,1234.5\n430.5,1,-2\n441,0,3\n";

  @TempDir Path folder;

  @ParameterizedTest
  @ValueSource(
      strings = {
        CLEAN,
        "Channel,1,\n" + CLEAN,
        "\uFEFFWavelength (Nanometer);A;B 2\r\n420;0,5;1.234,5\r\n\r\n430,5;1;−2\r\n441;0;3\r\n;;",
        "sep=;\nRun 7;;\nWAVE;A;B 2\n[nm];[%];[%]\n420;0,5;1\u00A0234,5\n430,5;1;-2\n441;0;3",
        "Date: 3 May 2020\nScans\t10\nnm\tA\tB 2\n4.2E2\t.5\t1234.5\n430.5\t1\t-2\n441\t0\t3\nEnd",
        "# lambda A \"B 2\"\n  420  0.5 1234.5\n# lamp off\n430.5 1 -2\n441 0 3\n",
        "A,B 2,Wavelength,Note\n0.5,\"1,234.5\",420,ok\n1,-2,430.5,\n0,3,441,ok\n",
        ",wavelength,A,B 2\n0,420,0.5,1234.5\n1,430.5,1,-2\n2,441,0,3\n",
        "Band,Wavelength,A,B 2\n1,420,0.5,1234.5\n2,430.5,1,-2\n3,441,0,3\n",
        "nm,A,nm,B 2\n420,0.5,420,1234.5\n430.5,1,430.5,-2\n441,0,441,3\n",
        ",A,B 2\n420,0.5,1234.5\n430.5,1,-2\n441,0,3\n",
        "Filter,A,B 2\n420 nm,0.5,1234.5\n430.5 nm,1,-2\n441 nm,0,3\n",
        "wavelength_nm,420,430.5,441\nA,0.5,1,0\nB 2,1234.5,-2,3\n",
        "Title\nName;420;430,5;441\nA;0,5;1;0\nB 2;1234,5;-2;3\n",
        ",420,430.5,441\nA,0.5,1,0\nB 2,1234.5,-2,3\n",
        "Name,420 nm,430.5 nm,441 nm\nA,0.5,1,0\nB 2,1234.5,-2,3\n"
      })
  void everyLayoutReadsAsTheCleanOne(String text) throws IOException {
    Spectra spectra = read(text);
    assertThat(spectra.names()).containsExactly("A", "B 2");
    assertThat(spectra.bands().unit()).isEqualTo(BandUnit.NANOMETRE);
    assertThat(spectra.bands().positions()).containsExactly(420, 430.5, 441);
    assertThat(spectra.values()).isDeepEqualTo(new double[][] {{0.5, 1, 0}, {1234.5, -2, 3}});
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      value = {
        "nm;A/420;980/430;1.234/440;700 | Line 3 .*\"1.234\".*thousands",
        "nm;A/420;0,5/430;0.25 | Line 2 .*decimal comma",
        "nm,A/420,0,5/430,0,25 | Line 1 .*2 cells",
        "nm,A,B/420,1,2/430,1,2/440,1 | Line 4 .*2 cells",
        "nm,A/420,#DIV!/430,1/440,2/450,3 | Line 2 .*#DIV!",
        "nm,A/about 420,1/430,1/440,2 | Line 2 .*about 420",
        "nm,A/420,1/430,1/440,2/ca 450,3 | Line 5 .*ca 450",
        "nm,A,B/,1,2/430,1,2/440,2,3 | Line 2 .*lacks a band position",
        "nm,A,B/420,1,2/430,1,2/440,2,3/Total,4,7 | Line 5 .*Total",
        "DAPI,GFP/900,1/400,8/120,3 | Cannot tell where the band positions",
        "nm,A,nm,B/420,1,500,2/430,1,510,2 | second column of band positions",
        "0.5/0.25/0.1 | no table of numbers",
        "nm,?,430,440/A,1,2,3/B,2,3,4/C,1,1,1 | above line 2 .*mixes numbers",
        "nm,420,430/A,1,2/B,2,3/Total,3,5 | Line 4 .*total",
        "nm,A/420,1 | two or more bands"
      })
  void anAmbiguousOrDamagedTableIsRefusedByCause(String lines, String cause) {
    assertThatThrownBy(() -> read(lines.replace('/', '\n')))
        .isInstanceOf(UnmixException.class)
        .hasMessageFindingMatch(cause);
  }

  @ParameterizedTest
  @CsvSource({
    "Wavelength [µm], 0.4, MICROMETRE",
    "wavelength, 0.4, MICROMETRE",
    "Raman shift, 400, WAVENUMBER",
    "Wavenumber (cm⁻¹), 400, WAVENUMBER",
    "Photon energy / eV, 2, ELECTRONVOLT",
    "Channel, 5, BAND",
    "Pixel, 400, BAND"
  })
  void theUnitIsStatedOrImplied(String heading, double start, BandUnit unit) throws IOException {
    String text = heading + ",A\n" + start + ",1\n" + (start + 0.5) + ",2\n";
    assertThat(read(text).bands().unit()).isEqualTo(unit);
  }

  @Test
  void excelsUnicodeTextIsRead() throws IOException {
    Path file = folder.resolve("a.txt");
    Files.writeString(file, "\uFEFFnm\tCafé\n420\t1\n430\t\n440\t2\n", StandardCharsets.UTF_16LE);
    Spectra spectra = SpectraFiles.read(file);
    assertThat(spectra.names()).containsExactly("Café");
    assertThat(spectra.values()[0]).containsExactly(1, Double.NaN, 2);
  }

  @ParameterizedTest
  @EnumSource(BandUnit.class)
  void aWrittenFileReadsBackExactlyInAnyLocale(BandUnit unit) throws IOException {
    List<String> names =
        List.of("=1+1", "'=x", "a,b;\"c\"\td", "488", "two\nlines", "band", "-", "#1", "NaN", "@é");
    Random random = new Random(1);
    double[][] values = new double[names.size()][];
    Arrays.setAll(values, k -> random.doubles(4).map(v -> v * Math.pow(10, 3 * k - 12)).toArray());
    Spectra spectra = new Spectra(Bands.of(new double[] {1.234, 3, 2, 4000}, unit), names, values);
    Path file = folder.resolve("endmembers.csv");
    Locale before = Locale.getDefault();
    try {
      Locale.setDefault(Locale.GERMANY);
      SpectraFiles.write(spectra, file);
      assertThat(SpectraFiles.read(file)).usingRecursiveComparison().isEqualTo(spectra);
    } finally {
      Locale.setDefault(before);
    }
    assertThat(Files.readString(file)).contains(",'=1+1,").contains(",'@é\n1.234,");
    assertThat(folder.toFile().list()).containsExactly("endmembers.csv");
  }

  @Test
  void aMangledFileIsReadWholeOrRefused() throws IOException {
    Random random = new Random(5);
    String alphabet = "0123456789.,;\t \n\n\"#-eEnm\0";
    int refused = 0;
    for (int trial = 0; trial < Integer.getInteger("fuzz", 600); trial++) {
      StringBuilder text = new StringBuilder(trial % 2 == 0 ? CLEAN : "nm,420,430\nA,1,2\nB,3,4\n");
      for (int edits = random.nextInt(1, 7); edits > 0 && text.length() > 0; edits--) {
        int at = random.nextInt(text.length());
        String with = String.valueOf(alphabet.charAt(random.nextInt(alphabet.length())));
        text.replace(at, at + random.nextInt(4), with);
      }
      try {
        Spectra spectra = read(text.toString());
        assertThat(spectra.values()).hasDimensions(spectra.names().size(), spectra.bands().count());
        assertThat(Arrays.stream(spectra.bands().positions())).allMatch(Double::isFinite);
      } catch (UnmixException e) {
        assertThat(e).hasMessageContaining("a.csv");
        refused++;
      }
    }
    assertThat(refused).isPositive();
  }

  @ParameterizedTest
  @CsvSource({
    "formats/spectra/OO_comma.txt, 1, 2048, 178.23, 401.471",
    "formats/spectra/OceanView.txt, 1, 2389, 187.92, 18.995",
    "formats/spectra/avasoft8.txt, 4, 401, 300, -6.893",
    "formats/spectra/spec.csv, 1, 1994, 299.99, 10.013",
    "libraries/fluorophores.csv, 20, 441, 380, 0.004753048",
    "libraries/usgs-minerals.csv, 498, 224, 383.15, 0.04158624",
    "scenes/urban/spectra.csv, 4, 162, 1, 0.097"
  })
  void instrumentsFilesAreRead(String name, int count, int bands, double position, double value) {
    Spectra spectra = SpectraFiles.read(Shared.path(name));
    assertThat(spectra.values()).hasDimensions(count, bands);
    assertThat(spectra.bands().positions()[0]).isEqualTo(position);
    assertThat(spectra.values()[0][0]).isEqualTo(value);
  }

  @ParameterizedTest
  @ValueSource(strings = {"library_berlin.sli", "library_berlin.hdr"})
  void anEnviLibraryIsReadFromEitherFile(String name) {
    Spectra spectra = SpectraFiles.read(Shared.path("formats/spectra/" + name));
    assertThat(spectra.values()).hasDimensions(75, 177);
    assertThat(spectra.names()).startsWith("red clay tile 1");
  }

  private Spectra read(String text) throws IOException {
    return SpectraFiles.read(Files.writeString(folder.resolve("a.csv"), text));
  }
}

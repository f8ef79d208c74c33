package nmfunmix.cli;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.withinPercentage;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import nmfunmix.cube.ArrayCube;
import nmfunmix.cube.Bands;
import nmfunmix.cube.Geometry;
import nmfunmix.cube.Grid;
import nmfunmix.io.results.ResultFolder;
import nmfunmix.io.results.RunFile;
import nmfunmix.io.spectra.SpectraFiles;
import nmfunmix.sim.CubeValues;
import nmfunmix.sim.Detector;
import nmfunmix.sim.Recipe;
import nmfunmix.sim.Scene;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** A results folder says what is true of its run, and gives its maps again. */
class SavedResultTest {
  private static final Scene SCENE =
      Recipe.fluorescence()
          .size(48, 48)
          .bands(8)
          .rank(3)
          .detector(Detector.photons(2000))
          .seed(6)
          .build();
  private static final List<String> NMF =
      List.of("--method", "nmf", "--rank", "3", "--report=false");

  @TempDir Path folder;
  private Path image;
  private Path first;

  @BeforeEach
  void saveTheScene() {
    image = CubeValues.save(SCENE.cube(), folder.resolve("cells.tif"));
    first = folder.resolve("first");
  }

  @ParameterizedTest
  @ValueSource(strings = {"auto", "onmf-limited", "beta-whitened", "minvol-hull"})
  void aFolderInTheFirstFormatStillGivesItsFit(String name) {
    Path saved = Path.of("src/test/resources/format-1", name);
    image = Path.of("sample-images/lambda-stack.tif");
    RunFile then = RunFile.read(saved);
    RunFile now = RunFile.read(applied(saved));
    assertThat(now.figure(RunFile.RELATIVE_ERROR).orElseThrow())
        .isCloseTo(then.figure(RunFile.RELATIVE_ERROR).orElseThrow(), withinPercentage(0.1));
    assertThat(now.figure(RunFile.MISFIT).orElseThrow())
        .isCloseTo(then.figure(RunFile.MISFIT).orElseThrow(), withinPercentage(0.1));
    assertThat(now.solution().orElseThrow().leftOutBands())
        .isEqualTo(name.equals("auto") ? List.of(20) : List.of());
  }

  @Test
  void aResultThatWasItselfAppliedKeepsTheAbundanceStep() {
    Run.ok("run", image, "--out", first, NMF);
    assertSameMaps(applied(applied(first)));
  }

  @Test
  void typedWavelengthsNeedNotBeTypedAgain() {
    ArrayCube cube = SCENE.cube();
    CubeValues.save(new ArrayCube(cube.grid(), Bands.numbered(8), cube.values()), image);
    Run.ok("run", image, "--out", first, NMF, "--wavelengths", "400 step 10 nm");
    assertSameMaps(applied(first));
  }

  @Test
  void theAxisNeedNotBeChosenAgain() {
    Grid eightSlices = new Grid(48, 6, 8, 1, Geometry.NONE);
    CubeValues.save(new ArrayCube(eightSlices, Bands.numbered(8), SCENE.cube().values()), image);
    Run.ok("run", image, "--out", first, NMF, "--axis", "z");
    assertSameMaps(applied(applied(first)));
  }

  @Test
  void aReferenceMustBeGivenForBothOrNeither() {
    Path white =
        CubeValues.save(CubeValues.scaled(SCENE.cube(), 0, 900), folder.resolve("white.tif"));
    Run.ok("run", image, "--out", first, NMF, "--white", white);
    Run.of("apply", image, "--spectra", first, "--out", folder.resolve("raw"))
        .refused(2, "with a white");
    assertSameMaps(applied(first, "--white", white));
  }

  @Test
  void otherSpectraNeverStandBesideAnEarlierRunsRecord() {
    Run.ok("run", image, "--out", first, NMF);
    Path controls = CubeValues.save(SCENE.cube(), folder.resolve("controls/dye.tif")).getParent();
    Run.ok("measure", controls, "--out", first, "--overwrite");
    assertThat(first.toFile().list())
        .containsExactlyInAnyOrder("endmembers.csv", "endmembers.png", "run.json");
    assertThat(RunFile.read(first).solution()).isEmpty();
  }

  @Test
  void aPurePixelIsNamedOnlyInItsOwnImage() {
    assertThat(Run.ok("run", image, "--out", first, "--report=false").out())
        .contains("purest at x=");
    assertThat(Run.ok("apply", image, "--spectra", first, "--out", folder.resolve("b")).out())
        .doesNotContain("purest at");
  }

  @Test
  void theMethodsParagraphAdmitsToSmoothing() {
    Run.ok("run", image, "--out", first, "--rank", 3, "--smooth-maps");
    assertThat(first.resolve("report.html"))
        .content()
        .contains("total-variation")
        .doesNotContain("without smoothing");
  }

  @Test
  void unsolvedPixelsAreCounted() {
    ArrayCube holed = CubeValues.copy(SCENE.cube());
    Arrays.stream(holed.values()).forEach(band -> Arrays.fill(band, 0, 5, Float.NaN));
    Run.ok("run", CubeValues.save(holed, image), "--out", first, NMF);
    assertThat(RunFile.read(first).warnings()).anyMatch(text -> text.contains("NaN in 5 of 2304"));
  }

  @Test
  void aSeriesThatFailsDoesNotStopTheOthers() throws IOException {
    Path file = Path.of("src/test/resources/nmfunmix/io/image/two-series.ome.tif");
    Files.writeString(Files.createDirectories(first.resolve("series-1")).resolve("cube.tif"), "");
    Run run = Run.of("info", file, "--out", first);
    assertThat(run.status()).isOne();
    assertThat(run.err()).contains("series-1 failed", "1 of 2 series");
    assertThat(first.resolve("series-2/cube.tif")).exists();
  }

  @Test
  void aFailedWriteNamesTheUsersFolderAndLeavesNothing() {
    ResultFolder results = new ResultFolder(first, false, List.of());
    assertThatThrownBy(
            () ->
                results.save(
                    partial -> SpectraFiles.write(SCENE.spectra(), partial.resolve("no/a.csv"))))
        .hasMessageStartingWith("The results cannot be written to " + first + " (");
    assertThat(folder.toFile().list()).containsExactly("cells.tif");
  }

  private Path applied(Path results, Object... options) {
    Path out = folder.resolve(results.getFileName() + "-again");
    Run.ok("apply", image, "--spectra", results, "--out", out, "--report=false", List.of(options));
    return out;
  }

  private void assertSameMaps(Path results) {
    assertThat(
            CubeValues.error(
                CubeValues.of(results.resolve("abundances.tif")),
                CubeValues.of(first.resolve("abundances.tif"))))
        .isLessThan(1e-5);
  }
}

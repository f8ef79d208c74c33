package nmfunmix.cli;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import java.util.Locale;
import java.util.stream.Stream;
import nmfunmix.cube.ArrayCube;
import nmfunmix.cube.Bands;
import nmfunmix.cube.Grid;
import nmfunmix.io.results.RunFile;
import nmfunmix.io.spectra.SpectraFiles;
import nmfunmix.sim.CubeValues;
import nmfunmix.sim.Detector;
import nmfunmix.sim.Recipe;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class BatchTest {
  private static final Recipe DYES =
      Recipe.fluorescence().size(48, 48).bands(8).rank(3).detector(Detector.photons(2000)).seed(6);

  @TempDir Path folder;
  private Path in;
  private Path out;

  /** Each file lacks two of the three dyes, so only all of them together show the whole set. */
  @BeforeEach
  void saveThreeFields() {
    in = folder.resolve("in");
    out = folder.resolve("out");
    for (int k = 0; k < 3; k++) {
      CubeValues.save(field(k), in.resolve("field" + k + ".tif"));
    }
  }

  @Test
  void oneSetOfSpectraIsLearntFromAllFiles() {
    Run.ok("batch", in, "--out", out);
    assertThat(DYES.build().meanAngle(SpectraFiles.read(out.resolve("endmembers.csv")).values()))
        .isLessThan(1);
    for (int k = 0; k < 3; k++) {
      assertThat(out.resolve("field" + k + "/endmembers.csv"))
          .hasSameBinaryContentAs(out.resolve("endmembers.csv"));
    }
    assertThat(out.resolve("index.html")).content().contains("field0", "field1", "field2");
  }

  @Test
  void eachFileMayHaveItsOwnSpectraOrGivenOnes() {
    Run.ok("batch", in, "--out", out, "--learn", "each");
    assertThat(RunFile.read(out.resolve("field1")).solution().orElseThrow().components().size())
        .isOne();
    Path spectra = folder.resolve("spectra.csv");
    SpectraFiles.write(DYES.build().spectra(), spectra);
    Run.ok("batch", in, "--out", folder.resolve("given"), "--spectra", spectra);
    assertThat(
            RunFile.read(folder.resolve("given/field1"))
                .solution()
                .orElseThrow()
                .components()
                .size())
        .isEqualTo(3);
  }

  @Test
  void badFilesAreReportedAndTheRestIsDone() throws IOException {
    Files.writeString(in.resolve("broken.tif"), "not an image");
    CubeValues.save(
        new ArrayCube(Grid.of(48, 48), Bands.numbered(3), DYES.bands(3).build().cube().values()),
        in.resolve("a-overview.tif"));
    Run run = Run.of("batch", in, "--out", out);
    assertThat(run.status()).isOne();
    assertThat(run.err()).contains("2 of 5");
    assertThat(Files.readAllLines(out.resolve("summary.csv")))
        .hasSize(6)
        .anyMatch(line -> line.startsWith("broken.tif,,failed"))
        .anyMatch(line -> line.startsWith("a-overview.tif,,failed"))
        .filteredOn(line -> line.contains(",done,"))
        .hasSize(3);
    assertThat(out.resolve("broken")).doesNotExist();
  }

  @Test
  void inputsNeverShareAFolderAndResultsAreNeverInputs() throws IOException {
    for (String name :
        List.of("field0.tiff", "FIELD1.tif", "field2/inner.tif", "summary.csv.tif")) {
      CubeValues.save(DYES.build().cube(), in.resolve(name));
    }
    for (Path results : List.of(in.resolve("results"), in)) {
      Run.ok("batch", in, "--out", results, "--recursive", "--report=false");
      assertThat(Run.ok("batch", in, "--out", results, "--recursive", "--report=false").out())
          .contains("7 of 7", "7 of them");
      assertThat(
              Files.readAllLines(results.resolve("summary.csv")).stream()
                  .map(line -> line.split(",")[1].toLowerCase(Locale.ROOT)))
          .doesNotHaveDuplicates()
          .doesNotContain("field2");
    }
  }

  @Test
  void referencesAndMasksInTheFolderAreNotSpecimens() {
    Path dark =
        CubeValues.save(CubeValues.scaled(DYES.build().cube(), 0, 1), in.resolve("dark.tif"));
    assertThat(Run.ok("batch", in, "--out", out, "--dark", dark, "--report=false").out())
        .contains("3 of 3");
  }

  @Test
  void sharedSpectraNameNoPlaceInThePatchesThatTheyWereLearntFrom() {
    Run.ok("batch", in, "--out", out);
    assertThat(RunFile.read(out).solution().orElseThrow().components())
        .allMatch(named -> named.purePixel().isEmpty());
    assertThat(out.resolve("field0/report.html")).content().doesNotContain("purest at");
  }

  @Test
  void filesWithOtherOffsetsShareTheirSpectraAndKeepTheirOffsets() {
    for (int k = 0; k < 3; k++) {
      CubeValues.save(
          CubeValues.scaled(field(k), 1, 100 + 15 * k), in.resolve("field" + k + ".tif"));
    }
    assertTrueSpectraAreLearnt();
    for (int k = 0; k < 3; k++) {
      assertThat(
              RunFile.read(out.resolve("field" + k))
                  .solution()
                  .orElseThrow()
                  .offset()
                  .getAsDouble())
          .isCloseTo(100 + 15 * k, within(1.0));
    }
  }

  @Test
  void aConstantFileOrABandThatIsDeadInOneFileDoesNotSpoilTheSpectra() {
    for (int k = 0; k < 3; k++) {
      ArrayCube cube = CubeValues.scaled(field(k), 1, 100);
      CubeValues.save(cube, in.resolve("field" + k + ".tif"));
      Arrays.fill(cube.values()[3], 0);
      CubeValues.save(cube, in.resolve("dead.tif"));
    }
    CubeValues.save(CubeValues.scaled(field(0), 0, 7), in.resolve("constant.tif"));
    assertTrueSpectraAreLearnt();
  }

  private static ArrayCube field(int dye) {
    return DYES.only(dye).build().cube();
  }

  private void assertTrueSpectraAreLearnt() {
    Run.ok("batch", in, "--out", out, "--rank", 3, "--report=false");
    assertThat(DYES.build().meanAngle(SpectraFiles.read(out.resolve("endmembers.csv")).values()))
        .isLessThan(1);
  }

  @Test
  void noOptionIsIgnored() {
    Path spectra = folder.resolve("spectra.csv");
    SpectraFiles.write(DYES.build().spectra(), spectra);
    Run.of("batch", in, "--out", out, "--spectra", spectra, "--pool", 3).refused(2, "'pool'");
    Run.of("batch", in, "--out", out, "--iterations", 3).refused(2, "'iterations'");
    Run.of("batch", in, "--out", out, "--recursive", "--band-folders").refused(2, "'recursive'");
    Run.of("batch", in, "--out", in, "--band-folders").refused(2, "among the bands");
  }

  @Test
  void aKillBetweenTheIndexAndTheSummaryIsSurvived() throws IOException {
    Run.ok("batch", in, "--out", out, "--report=false");
    Files.delete(out.resolve("summary.csv"));
    Files.createDirectory(out.resolve(".partial-" + Integer.toHexString("out".hashCode()) + "-1"));
    assertThat(Run.ok("batch", in, "--out", out, "--report=false").out()).contains("3 of them");
    assertThat(isWriting()).isFalse();
  }

  @Test
  void aPatternChoosesTheFiles() {
    assertThat(Run.ok("batch", in, "--out", out, "--pattern", "FIELD1.*").out()).contains("1 of 1");
    Run.of("batch", in, "--out", out, "--pattern", "*.czi").refused(1, "*.czi");
  }

  @Test
  void resultsOfOtherOptionsOrOfAChangedFileAreNeverAccepted() {
    Run.ok("batch", in, "--out", out, "--rank", 3);
    Run.of("batch", in, "--out", out, "--rank", 2).refused(1, "other options");
    Run.of("batch", in, "--out", out, "--rank", 3, "--learn", "each").refused(1, "other options");
    assertThat(out.resolve("summary.csv")).content().doesNotContain("failed");
    CubeValues.save(DYES.size(40, 40).build().cube(), in.resolve("field1.tif"));
    assertThat(Run.of("batch", in, "--out", out, "--rank", 3).err())
        .contains("field1.tif failed", "1 of 3");
    Run.ok("batch", in, "--out", out, "--rank", 2, "--overwrite");
    assertThat(RunFile.read(out.resolve("field0")).solution().orElseThrow().components().size())
        .isEqualTo(2);
  }

  @Test
  void shardsGiveWhatThePlainBatchGives() throws IOException {
    Path plain = folder.resolve("plain");
    Run.ok("batch", in, "--out", plain);
    Run.of("batch", in, "--out", out, "--shard", "1/2").refused(1, "learn-only");
    Run.of("batch", in, "--out", out, "--shard", "0/2").refused(2, "shard");
    Run.ok("batch", in, "--out", out, "--learn-only");
    assertThat(Run.ok("batch", in, "--out", out, "--shard", "2/2").out()).contains("1 of 1");
    assertThat(Run.ok("batch", in, "--out", out, "--shard", "1/2").out()).contains("2 of 2");
    assertThat(out.resolve("summary.csv")).doesNotExist();
    assertThat(Run.ok("batch", in, "--out", out).out()).contains("3 of them already were");
    assertSameResults(out, plain);
  }

  @Test
  void aKilledBatchIsFinishedByRunningItAgain() throws Exception {
    Path plain = folder.resolve("plain");
    Run.ok("batch", in, "--out", plain);
    for (String sign : List.of("run.json", "field0")) {
      Process process =
          Run.process(List.of(), "batch", in, "--out", out)
              .redirectOutput(ProcessBuilder.Redirect.DISCARD)
              .start();
      while (process.isAlive() && !(Files.exists(out.resolve(sign)) && isWriting())) {
        Thread.sleep(1);
      }
      process.destroyForcibly().waitFor();
    }
    long finished = out.resolve("field0/run.json").toFile().lastModified();
    Run.ok("batch", in, "--out", out);
    assertThat(out.resolve("field0/run.json").toFile().lastModified()).isEqualTo(finished);
    assertSameResults(out, plain);
  }

  private boolean isWriting() {
    return Arrays.stream(out.toFile().list()).anyMatch(name -> name.startsWith("."));
  }

  /** The same files, with the same bytes in all that hold no path or time. */
  static void assertSameResults(Path found, Path expected) throws IOException {
    assertThat(filesIn(found)).isEqualTo(filesIn(expected));
    for (String name : filesIn(expected)) {
      if (name.matches(".*\\.(tif|csv|png)")) {
        assertThat(found.resolve(name)).hasSameBinaryContentAs(expected.resolve(name));
      }
    }
  }

  private static List<String> filesIn(Path root) throws IOException {
    try (Stream<Path> files = Files.walk(root)) {
      return files.map(file -> root.relativize(file).toString()).sorted().toList();
    }
  }
}

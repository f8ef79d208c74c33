package nmfunmix.cli;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import nmfunmix.command.Action;
import nmfunmix.cube.ArrayCube;
import nmfunmix.cube.Bands;
import nmfunmix.io.spectra.SpectraFiles;
import nmfunmix.sim.CubeValues;
import nmfunmix.sim.Recipe;
import nmfunmix.sim.Scene;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.EnumSource;

/** Bad input gets one sentence and the right exit status, and leaves nothing behind. */
class BadInputTest {
  private static final Scene SCENE = Recipe.fluorescence().size(32, 32).bands(6).rank(2).build();

  @TempDir Path folder;
  private Path image;
  private Path out;

  @BeforeEach
  void saveAnImage() {
    image = CubeValues.save(SCENE.cube(), folder.resolve("image.tif"));
    out = folder.resolve("new/results");
  }

  @ParameterizedTest
  @CsvSource({
    "--rank 0, rank", "--rank 2.7, whole number", "--rank abc, whole number", "--rank 101, 100",
    "--colour red, --colour", "--method pca, minvol", "--threads 0, threads", "--rank, --rank",
    "--rank 2 --rank 3, --rank", "--method nmf --lambda 2, minvol", "--gain -1, gain",
        "--refine, spectra",
    "--offset low, offset", "--axis w, axis"
  })
  void aWrongCallIsStatusTwo(String options, String word) {
    Run.of("run", image, "--out", out, List.of(options.split(" "))).refused(2, word);
    assertNothingIsLeft();
  }

  @Test
  void missingPartsOfACallAreNamed() {
    Run.of("run", "--out", out).refused(2, "IMAGE");
    Run.of("run", image).refused(2, "--out");
    Run.of("apply", image, "--out", out).refused(2, "spectra");
    Run.of("measure", image, "--out", out).refused(2, "rois");
    Run.of("unmix", image).refused(2, "--help");
    assertNothingIsLeft();
  }

  @Test
  void anImageThatCannotBeUnmixedIsStatusOne() throws IOException {
    Run.of("run", folder.resolve("absent.tif"), "--out", out).refused(1, "absent.tif");
    Run.of("run", image, "--out", out, "--rank", 7).refused(1, "6 usable bands");
    Run.of("run", image, "--out", out, "--exclude", "1-5").refused(1, "exclude fewer");
    Run.of("run", image, "--out", out, "--extract", "DAPI").refused(1, "'DAPI'", "Component 1");
    Run.of("run", image, "--out", out, "--mask", "selection").refused(1, "no selection");
    Files.write(image, Arrays.copyOf(Files.readAllBytes(image), 5000));
    Run.of("run", image, "--out", out).refused(1, "image.tif");
    CubeValues.save(CubeValues.scaled(SCENE.cube(), 0, 0), image);
    Run.of("run", image, "--out", out).refused(1, "zero");
    CubeValues.save(CubeValues.scaled(SCENE.cube(), Double.NaN, 0), image);
    Run.of("run", image, "--out", out).refused(1, "NaN");
    CubeValues.save(
        new ArrayCube(
            SCENE.cube().grid(), Bands.numbered(1), Arrays.copyOf(SCENE.cube().values(), 1)),
        image);
    Run.of("run", image, "--out", out).refused(1, "one band");
    assertNothingIsLeft();
  }

  @Test
  void aFolderThatCannotBeWrittenIsRefused() {
    Run.of("run", image, "--out", image.resolve("below")).refused(1, "cannot be written");
    Run.of("run", image, "--out", image).refused(1, "cannot be written");
    assertNothingIsLeft();
  }

  @Test
  void resultsAreReplacedOnlyWhenAskedAndThenWholly() throws IOException {
    Run.ok("run", image, "--out", out, "--rank", 2, "--labels");
    Files.writeString(out.resolve("notes.txt"), "mine");
    String before = Files.readString(out.resolve("endmembers.csv"));
    Run.of("run", image, "--out", out, "--rank", 1).refused(1, "overwrite");
    assertThat(out.resolve("endmembers.csv")).hasContent(before);
    Run.ok("run", image, "--out", out, "--rank", 1, "--overwrite");
    assertThat(SpectraFiles.read(out.resolve("endmembers.csv")).count()).isOne();
    assertThat(out.toFile().list())
        .contains("notes.txt")
        .doesNotContain("labels.tif")
        .noneMatch(n -> n.startsWith("."));
  }

  @Test
  void theInputIsNeverReplaced() {
    Path input = CubeValues.save(SCENE.cube(), out.resolve("abundances.tif"));
    Run.of("run", input, "--out", out, "--overwrite").refused(1, "replace the input");
    assertThat(CubeValues.of(input)).isDeepEqualTo(SCENE.cube().values());
    assertThat(out.toFile().list()).containsExactly("abundances.tif");
  }

  @Test
  void aDamagedOrLaterRunFileIsRefusedByName() throws IOException {
    Run.ok("run", image, "--out", out, "--rank", 2);
    for (String text : List.of("{", "[]", "{\"formatVersion\": 1}", "{\"formatVersion\": 99}")) {
      Files.writeString(out.resolve("run.json"), text);
      Run.of("apply", image, "--spectra", out, "--out", folder.resolve("again"))
          .refused(1, "run.json");
    }
  }

  @ParameterizedTest
  @EnumSource
  void everyCommandHasHelpThatListsItsOptions(Action action) {
    String help = Run.ok(action.word(), "--help").out();
    assertThat(action.options().stream().skip(1))
        .allMatch(option -> help.contains("--" + option.key()));
    assertThat(Run.ok("--help").out()).contains(action.word());
  }

  private void assertNothingIsLeft() {
    assertThat(folder.toFile().list()).containsExactly("image.tif");
  }
}

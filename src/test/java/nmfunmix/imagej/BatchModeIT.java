package nmfunmix.imagej;

import static org.assertj.core.api.Assertions.assertThat;

import java.nio.file.Files;
import java.nio.file.Path;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** {@code unmix imagej -batch}, with a display and without. */
class BatchModeIT {
  @TempDir Path folder;

  @Test
  void theFolderMacroNeedsNoDisplay() throws Exception {
    Path in = Files.createDirectory(folder.resolve("my images"));
    Files.copy(Launch.SAMPLE, in.resolve("one.tif"));
    Files.copy(Launch.SAMPLE, in.resolve("two [b].tif"));
    Path out = folder.resolve("my results");
    batch(true, Path.of("macros/unmix-folder.ijm").toAbsolutePath(), in + "|" + out).succeeded();
    assertThat(out.resolve("summary.csv")).content().contains("one", "two [b]");
    assertThat(out.resolve("two [b]/abundances.tif")).isNotEmptyFile();
  }

  @ParameterizedTest
  @ValueSource(booleans = {true, false})
  void aFailedCommandStopsTheMacroWithStatusOne(boolean headless) throws Exception {
    Launch run = batch(headless, macro("run('Unmix Spectra...'); print('went on');"), "");
    assertThat(run.status()).isEqualTo(1);
    assertThat((run.out() + run.err()).lines()).singleElement().asString().contains("No image");
  }

  @ParameterizedTest
  @ValueSource(booleans = {true, false})
  void anErrorInTheMacroItselfDoesNotWaitInADialog(boolean headless) throws Exception {
    Launch run = batch(headless, macro("print(nonsense);"), "");
    assertThat(run.status()).isEqualTo(1);
    assertThat(run.err()).contains(headless ? "display" : "Undefined variable");
  }

  private Path macro(String code) throws Exception {
    return Files.writeString(folder.resolve("test.ijm"), code);
  }

  private Launch batch(boolean headless, Path macro, String argument) throws Exception {
    if (!headless) {
      RealImageJ.assumeDisplay();
    }
    return Launch.java(
        folder,
        "-Djava.awt.headless=" + headless,
        "-Dplugins.dir=" + Path.of("").toAbsolutePath(),
        "-cp",
        Launch.STANDALONE,
        Launcher.class.getName(),
        "imagej",
        "-batch",
        macro,
        argument);
  }
}

package nmfunmix.cli;

import static org.assertj.core.api.Assertions.assertThat;

import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import nmfunmix.cube.Cube;
import nmfunmix.sim.CubeValues;
import nmfunmix.sim.Recipe;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class SmallHeapTest {
  @TempDir Path folder;

  @Test
  void aStackFourTimesTheHeapGivesTheSameFiles() throws Exception {
    Cube cube = Recipe.fluorescence().size(256, 256).bands(16).rank(4).streamed(64);
    Path image = CubeValues.save(cube, folder.resolve("series.tif"));
    assertThat(Files.size(image)).isGreaterThan(4 * (64L << 20));
    Run.ok("run", image, "--out", folder.resolve("roomy"));
    Run tight = inHeap("64m", "run", image, "--out", folder.resolve("tight"));
    assertThat(tight.status()).as(tight.err()).isZero();
    BatchTest.assertSameResults(folder.resolve("tight"), folder.resolve("roomy"));
  }

  @Test
  void aHeapThatIsTooSmallGetsOneSentence() throws Exception {
    Path image =
        CubeValues.save(
            Recipe.reflectance().size(100, 100).bands(600).build().cube(),
            folder.resolve("cube.tif"));
    Run run = inHeap("16m", "run", image, "--out", folder.resolve("out"));
    assertThat(run.status()).isEqualTo(1);
    // Java's own threads may complain too, if they need memory at that moment.
    assertThat(run.err()).contains("ran out of its 16 MB of memory").doesNotContain("at nmfunmix");
    assertThat(folder.toFile().list()).containsExactly("cube.tif");
  }

  private static Run inHeap(String size, Object... words) throws Exception {
    Process process = Run.process(List.of("-Xmx" + size), words).start();
    String printed = new String(process.getInputStream().readAllBytes(), StandardCharsets.UTF_8);
    return new Run(process.waitFor(), "", printed);
  }
}

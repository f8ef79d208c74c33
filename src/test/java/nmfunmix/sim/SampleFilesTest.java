package nmfunmix.sim;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import java.util.stream.Stream;
import nmfunmix.io.spectra.SpectraFiles;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class SampleFilesTest {
  @Test
  void theSampleFilesAreWhatTheSimulatorMakes(@TempDir Path fresh) throws IOException {
    SampleFiles.write(fresh);
    List<Path> files;
    try (Stream<Path> all = Files.walk(fresh)) {
      files = all.filter(Files::isRegularFile).toList();
    }
    assertThat(files).hasSize(8);
    for (Path file : files) {
      Path kept = Path.of("sample-images").resolve(fresh.relativize(file));
      if (file.toString().endsWith(".csv")) {
        // The last digit of an exponential may differ between processors.
        assertThat(Score.angles(SpectraFiles.read(kept).values(), SpectraFiles.read(file).values()))
            .as("Run nmfunmix.sim.SampleFiles to renew %s", kept)
            .satisfies(angles -> assertThat(Arrays.stream(angles)).allMatch(angle -> angle < 1e-9));
      } else {
        // ImageJ takes a file's byte order from its preferences, so the bytes may differ.
        assertThat(CubeValues.of(kept))
            .as("Run nmfunmix.sim.SampleFiles to renew %s", kept)
            .isDeepEqualTo(CubeValues.of(file));
      }
    }
  }
}

package nmfunmix.command;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import java.util.stream.Stream;
import nmfunmix.UsageException;
import nmfunmix.cli.Run;
import nmfunmix.io.results.RunFile;
import nmfunmix.job.PreparationOptions;
import nmfunmix.linalg.Kernels;
import nmfunmix.linalg.Vectors;
import nmfunmix.option.Option;
import nmfunmix.sim.Detector;
import nmfunmix.sim.Recipe;
import nmfunmix.sim.Scene;
import nmfunmix.sim.Score;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.EnumSource;

/** What all commands have in common. */
class EveryCommandTest {
  private static final String SAMPLE = "sample-images/lambda-stack.tif";

  @TempDir Path folder;

  @ParameterizedTest
  @EnumSource
  void hasEveryOptionOfThePreparation(Action action) {
    assertThat(action.options()).containsAll(PreparationOptions.OPTIONS);
    assertThat(action.options()).extracting(Option::key).doesNotHaveDuplicates();
  }

  @ParameterizedTest
  @CsvSource({
    "rank, " + SAMPLE,
    "purity, " + SAMPLE,
    "info, " + SAMPLE,
    "tensor, " + SAMPLE,
    "measure, sample-images/controls"
  })
  void recordsItsRun(String command, String input) {
    Run.ok(List.of(command, input, "--exclude", "20", "--out", folder.toString()));

    RunFile run = RunFile.read(folder);
    assertThat(run.call().command()).isEqualTo(command);
    assertThat(run.options()).containsEntry("exclude", "20");
    assertThat(run.files()).isNotEmpty().allMatch(name -> Files.exists(folder.resolve(name)));
  }

  @Test
  void commandsWhoseFilesDifferShareAFolder() {
    for (String command : List.of("rank", "run", "purity")) {
      Run.ok(List.of(command, SAMPLE, "--out", folder.toString()));
    }

    assertThat(RunFile.read(folder).call().command()).isEqualTo("run");
    assertThat(Stream.of("run-rank.json", "run-purity.json", "rank.csv"))
        .allMatch(name -> Files.exists(folder.resolve(name)));
  }

  @Test
  void aTensorIgnoresAnExcludedBandAndSubtractsAnOffset() {
    Scene scene =
        Recipe.fluorescence()
            .size(32, 32)
            .bands(8)
            .rank(2)
            .detector(Detector.photons(1000))
            .build();
    double[][] plain = tensorSpectra(scene, "exclude=3");
    Arrays.stream(scene.cube().values()).forEach(band -> Kernels.shift(50, band.length, band));
    Kernels.shift(70.5f, 100, scene.cube().values()[2]);

    assertThat(Score.meanAngle(tensorSpectra(scene, "exclude=3", "offset=50"), plain))
        .isLessThan(0.1);
  }

  @ParameterizedTest
  @CsvSource({
    "method=minvol exponent=1, exponent",
    "method=minvol volume=nuclear delta=0.2, delta",
    "method=separable algorithm=spa candidates=5, candidates",
    "method=onmf sum-to-one=true, sum-to-one",
    "method=beta max-components=2, max-components",
    "iterations=5, iterations"
  })
  void aMethodRefusesWhatItCannotHonour(String options, String key) {
    assertThatThrownBy(() -> Jobs.call(Action.RUN, Path.of(SAMPLE), options.split(" ")))
        .isInstanceOf(UsageException.class)
        .hasMessageContaining("'" + key + "'");
  }

  @Test
  void orthogonalNmfStaysOrthogonalUnderALimitThatItMeets() {
    try (Outcome limited =
            Jobs.call(Action.RUN, Path.of(SAMPLE), "method=onmf", "rank=4", "max-components=2");
        Outcome plain = Jobs.call(Action.RUN, Path.of(SAMPLE), "method=onmf", "rank=4")) {
      assertThat(Jobs.image(limited, "abundances")).isDeepEqualTo(Jobs.image(plain, "abundances"));
    }
  }

  private static double[][] tensorSpectra(Scene scene, String... options) {
    String[] all = Stream.concat(Stream.of("rank=2"), Stream.of(options)).toArray(String[]::new);
    try (Outcome outcome = Jobs.call(Action.TENSOR, scene.cube(), all)) {
      return Vectors.map(
          Jobs.curves(outcome, "axis-1"),
          curve -> Vectors.pick(curve, new int[] {0, 1, 3, 4, 5, 6, 7}));
    }
  }
}

package nmfunmix.cli;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import nmfunmix.command.Action;
import nmfunmix.command.Jobs;
import nmfunmix.cube.ArrayCube;
import nmfunmix.cube.Cube;
import nmfunmix.cube.Grid;
import nmfunmix.cube.Spectra;
import nmfunmix.io.results.RunFile;
import nmfunmix.io.spectra.SpectraFiles;
import nmfunmix.linalg.Kernels;
import nmfunmix.sim.CubeValues;
import nmfunmix.sim.Recipe;
import nmfunmix.sim.Scene;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

/** Every method and command, on images at the edge of sense: a finite result or one sentence. */
class MisuseTest {
  private static final Recipe SMALL = Recipe.fluorescence().size(24, 24).bands(5).rank(2).seed(2);

  @TempDir Path folder;
  private int runs;

  static List<String> methods() {
    return Jobs.choices("method");
  }

  @ParameterizedTest
  @MethodSource("methods")
  void everyMethodSurvives(String method) {
    for (Path image : oddImages()) {
      for (String rank : List.of("1", "2", "auto")) {
        survive("run", image, "--method", method, "--rank", rank, "--report=false");
      }
    }
  }

  @Test
  void everyOtherCommandSurvives() {
    for (Path image : oddImages()) {
      Path spectra = folder.resolve("spectra.csv");
      SpectraFiles.write(SMALL.bands(CubeValues.of(image).length).build().spectra(), spectra);
      survive("apply", image, "--spectra", spectra, "--standard-errors", "--labels");
      survive("apply", image, "--spectra", spectra, "--sum-to-one");
      survive("run", image, "--method", "minvol", "--whiten", "--pool", 3, "--fractions");
      survive("measure", image, "--rois", image);
      for (Action action : Action.values()) {
        if (!Set.of(Action.RUN, Action.APPLY, Action.BATCH, Action.MEASURE).contains(action)) {
          survive(action.word(), image);
        }
      }
    }
  }

  @Test
  void awkwardNamesStayText() throws IOException {
    Scene scene = SMALL.build();
    List<String> names = List.of("=1+1", "<script>\"Zoë's\" [a] b</script>");
    Path spectra = folder.resolve("a [1] 'b'.csv");
    SpectraFiles.write(new Spectra(scene.cube().bands(), names, scene.spectra().values()), spectra);
    Path image = CubeValues.save(scene.cube(), folder.resolve("in/=1+1 [x] {{y}} 100%s.tif"));
    Path out = folder.resolve("out [1]");
    Run.ok("batch", image.getParent(), "--spectra", spectra, "--out", out);
    Path result = out.resolve("=1+1 [x] {{y}} 100%s");
    assertThat(SpectraFiles.read(result.resolve("endmembers.csv")).names()).isEqualTo(names);
    assertThat(Files.readString(result.resolve("endmembers.csv"))).doesNotContain(",=1+1");
    assertThat(Files.readString(out.resolve("summary.csv"))).doesNotContain("\n=1+1", ",=1+1");
    assertThat(Files.readString(result.resolve("report.html")))
        .doesNotContain("<script>")
        .contains("Zoë");
  }

  private void survive(Object... words) {
    Path out = folder.resolve("out" + runs++);
    Run run = Run.of(List.of(words), "--out", out);
    String call = Arrays.toString(words);
    assertThat(run.err()).as(call).doesNotContain("fault of its own");
    if (run.status() != 0) {
      run.refused(1);
      assertThat(out).as(call).doesNotExist();
      return;
    }
    assertThat(run.out()).as(call).doesNotContain("NaN", "Infinity");
    if (RunFile.in(out).flatMap(RunFile::solution).isPresent()) {
      for (double[] spectrum : SpectraFiles.read(out.resolve(RunFile.ENDMEMBERS)).values()) {
        assertThat(Arrays.stream(spectrum))
            .as(call)
            .allMatch(value -> value >= 0 && Double.isFinite(value));
      }
      for (float[] map : CubeValues.of(out.resolve("abundances.tif"))) {
        assertThat(Kernels.sum(map, map.length)).as(call).isFinite().isNotNegative();
      }
    }
  }

  private List<Path> oddImages() {
    ArrayCube plain = SMALL.build().cube();
    ArrayCube infinite = CubeValues.copy(plain);
    infinite.values()[1][7] = Float.POSITIVE_INFINITY;
    infinite.values()[2][9] = Float.NEGATIVE_INFINITY;
    ArrayCube speck = CubeValues.scaled(plain, 0, 0);
    speck.values()[1][50] = 3;
    speck.values()[2][50] = 1;
    float[][] one = {{1}, {4}, {2}, {0}, {1}};
    Map<String, Cube> cubes = new TreeMap<>();
    cubes.put("one-pixel", new ArrayCube(Grid.of(1, 1), plain.bands(), one));
    cubes.put("one-row", new ArrayCube(Grid.of(576, 1), plain.bands(), plain.values()));
    cubes.put("one-column", new ArrayCube(Grid.of(1, 576), plain.bands(), plain.values()));
    cubes.put("two-bands", SMALL.bands(2).build().cube());
    cubes.put("constant", CubeValues.scaled(plain, 0, 7));
    cubes.put("negative", CubeValues.scaled(plain, -1, -1));
    cubes.put("all-nan", CubeValues.scaled(plain, Double.NaN, 0));
    cubes.put("huge", CubeValues.scaled(plain, 1e30, 0));
    cubes.put("infinite", infinite);
    cubes.put("speck", speck);
    return cubes.keySet().stream()
        .map(name -> CubeValues.save(cubes.get(name), folder.resolve(name + ".tif")))
        .toList();
  }
}

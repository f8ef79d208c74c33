package nmfunmix.cli;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import com.google.gson.JsonObject;
import com.google.gson.JsonParser;
import ij.gui.Roi;
import ij.io.RoiEncoder;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import java.util.Locale;
import java.util.stream.Stream;
import nmfunmix.Shared;
import nmfunmix.cube.ArrayCube;
import nmfunmix.cube.Bands;
import nmfunmix.cube.Cube;
import nmfunmix.cube.Grid;
import nmfunmix.cube.Spectra;
import nmfunmix.io.results.RunFile;
import nmfunmix.io.spectra.SpectraFiles;
import nmfunmix.linalg.Kernels;
import nmfunmix.sim.CubeValues;
import nmfunmix.sim.Detector;
import nmfunmix.sim.Recipe;
import nmfunmix.sim.Scene;
import nmfunmix.sim.Score;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

/** Whole jobs from the command line, from files to files. */
class WorkflowTest {
  private static final Recipe DYES =
      Recipe.fluorescence().size(64, 64).bands(12).rank(3).detector(Detector.photons(2000)).seed(4);
  private static final Scene SCENE = DYES.build();

  @TempDir Path folder;
  private Path image;
  private Path truth;
  private Path out;

  @BeforeEach
  void saveTheScene() {
    image = CubeValues.save(SCENE.cube(), folder.resolve("cells.tif"));
    truth = folder.resolve("truth.csv");
    SpectraFiles.write(SCENE.spectra(), truth);
    out = folder.resolve("out");
  }

  @Test
  void aRunWritesTheFilesOfTheContract() throws IOException {
    assertThat(Run.ok("run", image, "--out", out).out()).contains("3 components");
    assertThat(out.toFile().list())
        .containsExactlyInAnyOrder(
            "abundances.tif",
            "endmembers.csv",
            "endmembers.png",
            "report.html",
            "residual.tif",
            "run.json");
    JsonObject run =
        JsonParser.parseString(Files.readString(out.resolve("run.json"))).getAsJsonObject();
    assertThat(run.keySet())
        .contains(
            "formatVersion", "version", "options", "rank", "relativeError", "offset", "warnings");
    assertThat(run.getAsJsonObject("seconds").keySet()).containsExactly("read", "solve", "write");
    assertThat(run.getAsJsonObject("options").get("rank").getAsInt()).isEqualTo(3);
    assertThat(SCENE.meanAngle(found())).isLessThan(1);
  }

  @Test
  void infoPrintsJson() {
    JsonObject info = JsonParser.parseString(Run.ok("info", image).out()).getAsJsonObject();
    assertThat(List.of("width", "height", "bands"))
        .map(key -> info.get(key).getAsInt())
        .containsExactly(64, 64, 12);
    assertThat(info.get("sum").getAsDouble())
        .isEqualTo(
            Arrays.stream(SCENE.cube().values())
                .mapToDouble(band -> Kernels.sum(band, band.length))
                .sum());
  }

  static Stream<String> variants() {
    return Stream.concat(
        MisuseTest.methods().stream().map(method -> "--method " + method),
        Stream.of(
            "--method minvol --model 1",
            "--method nmf --whiten --pool 3",
            "--exclude 1,12 --max-components 2",
            "--fractions",
            "--sum-to-one"));
  }

  @ParameterizedTest
  @MethodSource("variants")
  void aSavedResultReproducesItsMaps(String options) {
    Run.ok("run", image, "--out", out, "--rank", 3, "--report=false", List.of(options.split(" ")));
    Path again = folder.resolve("again");
    Run.ok("apply", image, "--spectra", out, "--out", again, "--report=false");
    assertThat(
            CubeValues.error(
                CubeValues.of(again.resolve("abundances.tif")),
                CubeValues.of(out.resolve("abundances.tif"))))
        .isLessThan(1e-5);
  }

  @Test
  void filesAreTheSameInAnyLocaleAndOnAnyNumberOfThreads() {
    Run.ok("run", image, "--out", out, "--threads", 1);
    Path german = folder.resolve("german");
    Locale before = Locale.getDefault();
    Locale.setDefault(Locale.GERMANY);
    try {
      Run.ok("run", image, "--out", german, "--threads", 8);
    } finally {
      Locale.setDefault(before);
    }
    for (String name :
        List.of("endmembers.csv", "endmembers.png", "abundances.tif", "residual.tif")) {
      assertThat(german.resolve(name)).hasSameBinaryContentAs(out.resolve(name));
    }
  }

  @Test
  void spectraAreResampledOntoOtherBandsOrRefusedByName() {
    Run.ok(
        "run",
        CubeValues.save(DYES.bands(48).build().cube(), folder.resolve("fine.tif")),
        "--out",
        folder.resolve("fine"),
        "--rank",
        3);
    Run.ok("apply", image, "--spectra", folder.resolve("fine"), "--out", out);
    assertThat(SCENE.meanAngle(found())).isLessThan(3);
    Run.of(
            "apply",
            image,
            "--spectra",
            truth,
            "--wavelengths",
            "900 step 10 nm",
            "--out",
            folder.resolve("no"))
        .refused(1, SCENE.spectra().names().get(0));
  }

  @Test
  void componentsAreNamedAfterALibraryUnlessNothingIsClose() {
    Spectra all = SCENE.spectra();
    SpectraFiles.write(
        new Spectra(all.bands(), List.of("DAPI", "GFP"), Arrays.copyOf(all.values(), 2)), truth);
    assertThat(Run.ok("run", image, "--out", out, "--library", truth).out())
        .contains("° from the library", "Nothing in the library");
    assertThat(SpectraFiles.read(out.resolve("endmembers.csv")).names())
        .containsExactly("DAPI", "GFP", "Component 3");
  }

  @Test
  void controlsGiveTheirSpectraWithoutBackgroundOrClipping() {
    Recipe camera =
        DYES.detector(Detector.photons(1500).gain(10).offset(200).readNoise(4).clipAt(4095));
    for (int k = 0; k < 3; k++) {
      CubeValues.save(camera.only(k).build().cube(), folder.resolve("controls/dye " + k + ".tif"));
    }
    Run.ok("measure", folder.resolve("controls"), "--out", out);
    assertThat(SpectraFiles.read(out.resolve("endmembers.csv")).names())
        .containsExactly("dye 0", "dye 1", "dye 2");
    assertThat(SCENE.meanAngle(found())).isLessThan(0.7);
  }

  @Test
  void realControlsGiveThePublishedSpectraAndUnmixBothFields() {
    Run.ok("measure", Shared.path("other/zeiss/controls"), "--out", out);
    Spectra published = SpectraFiles.read(Shared.path("other/zeiss/control-spectra.csv"));
    assertThat(Score.meanAngle(found(), published.values())).isLessThan(1.5);
    assertThat(
            Run.ok(
                    "batch",
                    Shared.path("other/zeiss/fields"),
                    "--spectra",
                    out,
                    "--out",
                    folder.resolve("fields"))
                .out())
        .contains("2 of 2");
  }

  @Test
  void anRoiGivesItsMeanSpectrumUnderItsName() {
    Run.ok("measure", image, "--rois", roi("nucleus", 0, 0, 64, 32), "--offset", 0, "--out", out);
    assertThat(SpectraFiles.read(out.resolve("endmembers.csv")).names()).containsExactly("nucleus");
    double[] mean =
        Arrays.stream(SCENE.cube().values())
            .mapToDouble(band -> Kernels.sum(band, 2048) / 2048)
            .toArray();
    assertThat(found()[0]).containsExactly(mean, within(1e-6));
  }

  @Test
  void aBackgroundRegionOrLevelIsSubtracted() {
    ArrayCube raised = CubeValues.scaled(SCENE.cube(), 1, 50);
    for (float[] band : raised.values()) {
      Arrays.fill(band, 0, 64, 50);
    }
    CubeValues.save(raised, image);
    Run.ok(
        "run",
        image,
        "--method",
        "nmf",
        "--rank",
        3,
        "--background",
        roi("empty", 0, 0, 64, 1),
        "--out",
        out);
    Path level = folder.resolve("level");
    Run.ok("run", image, "--method", "nmf", "--rank", 3, "--offset", "50,0", "--out", level);
    assertThat(RunFile.read(out).solution().orElseThrow().offset().getAsDouble()).isEqualTo(50);
    assertThat(level.resolve("endmembers.csv"))
        .hasSameBinaryContentAs(out.resolve("endmembers.csv"));
  }

  @Test
  void referencesTurnCountsIntoReflectance() {
    Scene minerals =
        Recipe.reflectance()
            .size(30, 20)
            .bands(25)
            .rank(3)
            .detector(Detector.NONE)
            .build()
            .asFractions();
    ArrayCube raw = CubeValues.copy(minerals.cube());
    float[][] white = new float[25][30 * 4];
    for (int b = 0; b < 25; b++) {
      for (int i = 0; i < 600; i++) {
        float lamp = 1000 + 40 * b + 10 * (i % 30);
        raw.values()[b][i] = 90 + lamp * raw.values()[b][i];
        white[b][i % 120] = 90 + lamp;
      }
    }
    Cube lines = new ArrayCube(Grid.of(30, 4), raw.bands(), white);
    SpectraFiles.write(minerals.spectra(), truth);
    Run.ok(
        "apply",
        CubeValues.save(raw, image),
        "--spectra",
        truth,
        "--sum-to-one",
        "--out",
        out,
        "--white",
        CubeValues.save(lines, folder.resolve("white.tif")),
        "--dark",
        CubeValues.save(CubeValues.scaled(raw, 0, 90), folder.resolve("dark.tif")));
    assertThat(
            CubeValues.error(CubeValues.of(out.resolve("abundances.tif")), minerals.abundances()))
        .isLessThan(1e-3);
  }

  @Test
  void furtherOutputsAgreeWithTheMaps() throws IOException {
    Run.ok(
        "apply",
        image,
        "--spectra",
        truth,
        "--out",
        out,
        "--labels",
        "--extract",
        2,
        "--remove",
        SCENE.spectra().names().get(1),
        "--totals",
        roi("top", 0, 0, 64, 10));
    float[][] maps = CubeValues.of(out.resolve("abundances.tif"));
    float[][] own = CubeValues.of(out.resolve("extracted.tif"));
    float[][] rest = CubeValues.of(out.resolve("without.tif"));
    float[] labels = CubeValues.of(out.resolve("labels.tif"))[0];
    double share = found()[1][5];
    for (int i = 0; i < labels.length; i++) {
      float most = Math.max(maps[0][i], Math.max(maps[1][i], maps[2][i]));
      assertThat(labels[i] == 0 ? 0 : maps[(int) labels[i] - 1][i]).isEqualTo(most);
      assertThat(own[5][i]).isCloseTo((float) (share * maps[1][i]), within(0.01f));
      assertThat(own[5][i] + rest[5][i]).isCloseTo(SCENE.cube().values()[5][i], within(0.01f));
    }
    String[] row = Files.readAllLines(out.resolve("totals.csv")).get(1).split(",");
    assertThat(row).startsWith("top", "640");
    assertThat(Double.parseDouble(row[2])).isCloseTo(Kernels.sum(maps[0], 640), within(0.1));
  }

  @Test
  void enviResultsHoldTheSameMaps() {
    Run.ok("apply", image, "--spectra", truth, "--out", out, "--format", "envi");
    Run.ok("apply", image, "--spectra", truth, "--out", folder.resolve("tiff"));
    assertThat(CubeValues.of(out.resolve("abundances.hdr")))
        .isDeepEqualTo(CubeValues.of(folder.resolve("tiff/abundances.tif")));
  }

  @Test
  void aFolderWithAFilePerBandIsOneImage() {
    for (int b = 0; b < 12; b++) {
      Cube band =
          new ArrayCube(
              SCENE.cube().grid(), Bands.numbered(1), new float[][] {SCENE.cube().values()[b]});
      CubeValues.save(band, folder.resolve("fields/one/band" + (b + 1) + ".tif"));
    }
    Run.ok("run", folder.resolve("fields/one"), "--out", out);
    assertThat(SCENE.meanAngle(found())).isLessThan(1);
    Run.ok(
        "batch",
        folder.resolve("fields"),
        "--band-folders",
        "--learn",
        "each",
        "--out",
        folder.resolve("all"));
    assertThat(folder.resolve("all/one/abundances.tif"))
        .hasSameBinaryContentAs(out.resolve("abundances.tif"));
  }

  private double[][] found() {
    return SpectraFiles.read(out.resolve("endmembers.csv")).values();
  }

  private Path roi(String name, int x, int y, int width, int height) {
    Roi roi = new Roi(x, y, width, height);
    roi.setName(name);
    Path file = folder.resolve(name + ".roi");
    RoiEncoder.save(roi, file.toString());
    return file;
  }
}

package nmfunmix.unmix;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.atIndex;
import static org.assertj.core.api.Assertions.within;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Set;
import java.util.concurrent.CancellationException;
import java.util.stream.IntStream;
import nmfunmix.Progress;
import nmfunmix.UnmixException;
import nmfunmix.cube.ArrayCube;
import nmfunmix.cube.Bands;
import nmfunmix.cube.Cube;
import nmfunmix.cube.Geometry;
import nmfunmix.cube.Grid;
import nmfunmix.cube.Region;
import nmfunmix.factor.minvol.MinVol;
import nmfunmix.factor.nmf.Nmf;
import nmfunmix.factor.onmf.Onmf;
import nmfunmix.factor.separable.Separable;
import nmfunmix.linalg.Kernels;
import nmfunmix.linalg.Vectors;
import nmfunmix.sim.CubeValues;
import nmfunmix.sim.Detector;
import nmfunmix.sim.Recipe;
import nmfunmix.sim.Scene;
import nmfunmix.sim.Score;
import nmfunmix.unmix.prepare.Preparation;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.Parameter;
import org.junit.jupiter.params.ParameterizedClass;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** What users run into, with each of the main methods. */
@ParameterizedClass
@ValueSource(strings = {"auto", "minvol", "separable", "onmf", "nmf"})
class EveryMethodTest {
  private static final Recipe DYES =
      Recipe.fluorescence().size(64, 64).bands(12).rank(3).detector(Detector.photons(3000)).seed(3);
  private static final Scene SCENE = DYES.build();

  @Parameter String method;

  @Test
  void findsTheDyes() {
    assertThat(SCENE.meanAngle(spectra(SCENE.cube(), options(3))))
        .isLessThan(method.equals("auto") ? 1 : 10);
  }

  @Test
  void endmembersSumToOneAndRebuildTheImageWithTheStatedError() {
    try (Result result = new Unmixer(options(3)).run(SCENE.cube())) {
      double[][] w = result.endmembers().values();
      float[][] h = CubeValues.of(result.abundances());
      float[][] rebuilt = new float[12][h[0].length];
      for (int b = 0; b < 12; b++) {
        for (int i = 0; i < h[0].length; i++) {
          rebuilt[b][i] =
              (float)
                  (result.solution().noise().offset()[b]
                      + w[0][b] * h[0][i]
                      + w[1][b] * h[1][i]
                      + w[2][b] * h[2][i]);
        }
      }
      assertThat(Arrays.asList(w))
          .allSatisfy(s -> assertThat(Vectors.sum(s)).isCloseTo(1, within(1e-9)));
      assertThat(result.relativeError())
          .isCloseTo(CubeValues.error(rebuilt, SCENE.cube().values()), within(1e-4));
    }
  }

  @Test
  void negativeValuesAreFittedAsTheyAre() {
    Scene scene = DYES.detector(Detector.photons(3000).readNoise(5)).build();
    ArrayCube clipped = CubeValues.copy(scene.cube());
    int negative = 0;
    for (float[] band : clipped.values()) {
      for (int i = 0; i < band.length; i++) {
        negative += band[i] < 0 ? 1 : 0;
        band[i] = Math.max(0, band[i]);
      }
    }
    assertThat(negative).isGreaterThan(12 * 64 * 64 / 5);
    try (Result result = new Unmixer(options(3)).run(scene.cube())) {
      assertThat(CubeValues.of(result.input())).isDeepEqualTo(scene.cube().values());
      assertThat(result.endmembers().values()).isNotEqualTo(spectra(clipped, options(3)));
      assertThat(scene.meanAngle(result.endmembers().values())).isLessThan(10);
    }
  }

  @Test
  void missingSamplesAreLeftOutAndEmptyPixelsAreNan() {
    ArrayCube cube = CubeValues.copy(SCENE.cube());
    cube.values()[4][100] = Float.NaN;
    cube.values()[5][200] = Float.POSITIVE_INFINITY;
    cube.values()[6][200] = Float.NEGATIVE_INFINITY;
    for (float[] band : cube.values()) {
      band[300] = Float.NaN;
    }
    try (Result result = new Unmixer(options(3)).run(cube)) {
      for (float[] map : CubeValues.of(result.abundances())) {
        assertThat(IntStream.range(0, map.length).filter(i -> !Float.isFinite(map[i])))
            .containsExactly(300);
      }
      assertThat(Score.meanAngle(result.endmembers().values(), spectra(SCENE.cube(), options(3))))
          .isLessThan(1);
    }
  }

  @Test
  void deadBandsKeepTheirRowsAndABlackSliceIsZero() {
    float[][] values = new float[12][];
    Arrays.setAll(values, b -> Arrays.copyOf(SCENE.cube().values()[b], 2 * 64 * 64));
    Arrays.fill(values[0], 0);
    Arrays.fill(values[7], 0);
    Cube cube = new ArrayCube(new Grid(64, 64, 2, 1, Geometry.NONE), SCENE.cube().bands(), values);
    try (Result result = new Unmixer(options(3)).run(cube)) {
      assertThat(Arrays.asList(result.endmembers().values()))
          .allSatisfy(
              s -> assertThat(s).hasSize(12).contains(0, atIndex(0)).contains(0, atIndex(7)));
      for (float[] map : CubeValues.of(result.abundances())) {
        assertThat(Kernels.sum(map, 64 * 64)).isFinite().isPositive();
        assertThat(Kernels.sum(Arrays.copyOfRange(map, 64 * 64, map.length), 64 * 64))
            .isBetween(0.0, 400.0);
      }
    }
  }

  @ParameterizedTest
  @ValueSource(doubles = {1e-9, 1e6})
  void theScaleOfTheDataDoesNotMatter(double factor) {
    double[][] scaled = spectra(CubeValues.scaled(SCENE.cube(), factor, 0), options(3));
    assertThat(Score.meanAngle(scaled, spectra(SCENE.cube(), options(3)))).isLessThan(0.2);
  }

  @Test
  void theRankMayEqualTheNumberOfBands() {
    Scene scene = DYES.bands(4).rank(4).build();
    assertThat(scene.meanAngle(spectra(scene.cube(), options(4))))
        .isLessThan(method.equals("auto") ? 2 : 12);
  }

  @Test
  void aRankAboveTheBandsWorksOrNamesTheMethodsThatCan() {
    Cube cube = DYES.bands(3).build().cube();
    if (Set.of("auto", "nmf").contains(method)) {
      assertThatThrownBy(() -> spectra(cube, options(4)))
          .isInstanceOf(UnmixException.class)
          .hasMessageContaining("minvol");
    } else {
      assertThat(spectra(cube, options(4))).hasDimensions(4, 3);
    }
  }

  @Test
  void aSurplusComponentIsFlaggedAndNoOtherIs() {
    assertThat(new Unmixer(options(4)).learn(SCENE.cube()).warnings())
        .filteredOn(w -> w.contains("redundant"))
        .hasSize(1);
    assertThat(new Unmixer(options(3)).learn(SCENE.cube()).warnings()).isEmpty();
  }

  @Test
  void aMissingComponentShowsInTheResidualAndInTheRankEstimate() {
    Cube cube = DYES.rank(4).build().cube();
    try (Result few = new Unmixer(options(3)).run(cube);
        Result enough = new Unmixer(options(4)).run(cube)) {
      assertThat(few.missing()).isPresent();
      assertThat(few.warnings()).anyMatch(warning -> warning.contains("missing"));
      assertThat(few.fit().meanMisfit()).isGreaterThan(enough.fit().meanMisfit());
    }
    assertThat(new Unmixer(options(3)).estimateRank(cube).rank()).isEqualTo(4);
  }

  @Test
  void anyNumberOfThreadsGivesTheSameBitsAndTheImageIsNotChanged() {
    ArrayCube cube = DYES.size(200, 160).build().cube();
    float[][] before = CubeValues.of(cube);
    try (Result one = new Unmixer(options(3).withThreads(1)).run(cube);
        Result eight = new Unmixer(options(3).withThreads(8)).run(cube)) {
      assertThat(eight.endmembers().values()).isDeepEqualTo(one.endmembers().values());
      assertThat(CubeValues.of(eight.abundances())).isDeepEqualTo(CubeValues.of(one.abundances()));
      assertThat(CubeValues.of(eight.residual())).isDeepEqualTo(CubeValues.of(one.residual()));
    }
    assertThat(cube.values()).isDeepEqualTo(before);
  }

  @Test
  void fieldsInWhichOtherDyesDominateGetTheSameOrder() {
    List<int[]> orders = new ArrayList<>();
    for (int dominant : new int[] {0, 2}) {
      ArrayCube cube = CubeValues.copy(SCENE.cube());
      for (int b = 0; b < 12; b++) {
        float extra = (float) SCENE.spectra().values()[dominant][b];
        Kernels.addScaled(extra, SCENE.abundances()[dominant], 64 * 64, cube.values()[b]);
      }
      orders.add(Score.matching(spectra(cube, options(3)), SCENE.spectra().values()));
    }
    assertThat(orders.get(1)).isEqualTo(orders.get(0));
  }

  @Test
  void anRoiAndExcludedBandsGiveTheSpectraOfTheCroppedImage() {
    ArrayCube whole = DYES.size(192, 256).build().cube();
    Region roi =
        new Region("box", p -> p % 192 >= 20 && p % 192 < 150 && p / 192 >= 30 && p / 192 < 130);
    float[][] cropped = new float[10][130 * 100];
    for (int b = 0; b < 10; b++) {
      for (int y = 0; y < 100; y++) {
        System.arraycopy(whole.values()[b + 1], (y + 30) * 192 + 20, cropped[b], y * 130, 130);
      }
    }
    double[][] expected =
        spectra(new ArrayCube(Grid.of(130, 100), Bands.numbered(10), cropped), options(3));
    Preparation part = Preparation.DEFAULT.withExcluded(Set.of(0, 11)).withMask(roi);
    try (Result result = new Unmixer(options(3).with(part)).run(whole)) {
      for (int k = 0; k < 3; k++) {
        assertThat(Arrays.copyOfRange(result.endmembers().values()[k], 1, 11))
            .containsExactly(expected[k], within(1e-9));
      }
      assertThat(result.fit().solvedPixels()).isEqualTo(192 * 256);
    }
  }

  @Test
  void clippedSamplesAreDetectedAndLeftOut() {
    Scene scene = DYES.size(96, 96).detector(Detector.photons(500).gain(40).clipAt(4095)).build();
    try (Result result = new Unmixer(options(3)).run(scene.cube())) {
      assertThat(result.solution().noise().saturation()).isEqualTo(4095);
      float[] raw = scene.cube().values()[6];
      float[] fitted = CubeValues.of(result.input())[6];
      assertThat(IntStream.range(0, raw.length).filter(i -> Float.isNaN(fitted[i])).toArray())
          .isNotEmpty()
          .isEqualTo(IntStream.range(0, raw.length).filter(i -> raw[i] == 4095).toArray());
      assertThat(scene.meanAngle(result.endmembers().values()))
          .isLessThan(method.equals("auto") ? 1 : 15);
    }
  }

  @Test
  void cancellingStopsTheJob() {
    Progress cancelled =
        new Progress() {
          @Override
          public void report(String stage, double fraction) {}

          @Override
          public boolean cancelled() {
            return true;
          }
        };
    assertThatThrownBy(() -> new Unmixer(options(3), cancelled).run(SCENE.cube()))
        .isInstanceOf(CancellationException.class);
  }

  private Options options(int rank) {
    Options options = Options.DEFAULT.withRank(rank);
    return switch (method) {
      case "minvol" -> options.withModel(MinVol.DEFAULT);
      case "separable" -> options.withModel(Separable.DEFAULT);
      case "onmf" -> options.withModel(Onmf.DEFAULT);
      case "nmf" -> options.withModel(Nmf.DEFAULT);
      default -> options;
    };
  }

  private static double[][] spectra(Cube cube, Options options) {
    return new Unmixer(options).learn(cube).endmembers().values();
  }
}

package nmfunmix.unmix;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.within;

import java.util.Arrays;
import java.util.List;
import java.util.stream.IntStream;
import nmfunmix.cube.Cube;
import nmfunmix.cube.Spectra;
import nmfunmix.factor.KnownSpectra;
import nmfunmix.factor.minvol.MinVol;
import nmfunmix.factor.nmf.Nmf;
import nmfunmix.linalg.Orthobasis;
import nmfunmix.linalg.Vectors;
import nmfunmix.sim.CubeValues;
import nmfunmix.sim.Detector;
import nmfunmix.sim.Recipe;
import nmfunmix.sim.Scene;
import nmfunmix.sim.Score;
import nmfunmix.unmix.library.SpectralAngle;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

class KnownSpectraTest {
  private static final Recipe DYES = Recipe.fluorescence().size(96, 96).bands(16).rank(3).seed(5);
  private static final Recipe MINERALS =
      Recipe.reflectance().size(40, 40).bands(30).rank(3).detector(Detector.NONE);

  @Test
  void exactSpectraGiveExactAbundances() {
    Scene scene = MINERALS.build().asFractions();
    try (Result result = apply(scene.cube(), scene.spectra(), Mapping.Scale.FRACTIONS)) {
      assertThat(CubeValues.error(CubeValues.of(result.abundances()), scene.abundances()))
          .isLessThan(1e-3);
      assertThat(result.relativeError()).isLessThan(1e-4);
    }
  }

  @ParameterizedTest
  @EnumSource(names = {"FRACTIONS", "SUM_TO_ONE"})
  void aLibraryInOtherUnitsGivesTheSameFractionsAndSaysSo(Mapping.Scale scale) {
    Scene scene = MINERALS.build().asFractions();
    try (Result result =
        apply(CubeValues.scaled(scene.cube(), 10_000, 0), scene.spectra(), scale)) {
      assertThat(CubeValues.error(CubeValues.of(result.abundances()), scene.abundances()))
          .isLessThan(1e-3);
      assertThat(result.endmembers().values()[0][3])
          .isCloseTo(10_000 * scene.spectra().values()[0][3], within(1e-6));
      assertThat(result.solution().explanation()).contains("multiplied by 10000");
    }
  }

  @Test
  void aNearlyZeroSpectrumIsNamedAndGetsNoAbsurdShare() {
    Scene scene = MINERALS.build().asFractions();
    double[][] values = Arrays.copyOf(scene.spectra().values(), 4);
    values[3] = IntStream.range(0, 30).mapToDouble(b -> 1e-7 * (1 + b % 3)).toArray();
    Spectra library = new Spectra(scene.cube().bands(), List.of("a", "b", "c", "shadow"), values);
    try (Result result =
        apply(CubeValues.scaled(scene.cube(), 10_000, 0), library, Mapping.Scale.FRACTIONS)) {
      assertThat(result.warnings()).anyMatch(warning -> warning.contains("'shadow'"));
      for (float fraction : CubeValues.of(result.abundances())[3]) {
        assertThat(fraction).isBetween(0f, 0.1f);
      }
    }
  }

  @Test
  void learntSpectraComeInTheImagesUnitsWhenFractionsAreAskedFor() {
    Scene scene = MINERALS.size(64, 64).build().asFractions();
    Options options =
        Options.DEFAULT.withRank(3).with(new Mapping(Mapping.Scale.FRACTIONS, 0, false));
    try (Result result = new Unmixer(options).run(scene.cube())) {
      int[] match = Score.matching(result.endmembers().values(), scene.spectra().values());
      for (int k = 0; k < 3; k++) {
        assertThat(result.endmembers().values()[match[k]])
            .containsExactly(scene.spectra().values()[k], within(0.02));
      }
    }
  }

  @Test
  void knownDyesStayFixedAndAutofluorescenceIsLearnt() {
    Scene scene = DYES.rank(4).background(0.2).detector(Detector.photons(2000)).build();
    double[][] truth = scene.spectra().values();
    Spectra dyes =
        new Spectra(scene.cube().bands(), List.of("A", "B", "C"), Arrays.copyOf(truth, 3));
    Options auto = Options.DEFAULT.withRank(4).withKnown(dyes);
    for (Options options :
        List.of(auto, auto.withModel(MinVol.DEFAULT), auto.withModel(Nmf.DEFAULT))) {
      Spectra found = new Unmixer(options).learn(scene.cube()).endmembers();
      assertThat(found.names()).containsExactly("A", "B", "C", "Component 4");
      for (int k = 0; k < 3; k++) {
        assertThat(found.values()[k]).containsExactly(Vectors.toUnitSum(truth[k]), within(1e-12));
      }
      // A named method may add any amount of the dyes to it and fit as well; only auto can tell.
      double[] outside =
          Orthobasis.of(new KnownSpectra(truth, true).matrix(16), 1e-9).residual(found.values()[3]);
      assertThat(Vectors.norm(outside) / Vectors.norm(found.values()[3])).isLessThan(0.03);
      if (options.learning().method().subtractsOffset()) {
        assertThat(SpectralAngle.degrees(found.values()[3], truth[3])).isLessThan(2);
      }
    }
  }

  @Test
  void aStartIsRefined() {
    Scene scene = DYES.build();
    double[][] truth = scene.spectra().values();
    double[] rough =
        IntStream.range(0, 16).mapToDouble(b -> truth[0][b] + 0.2 * truth[1][b]).toArray();
    Spectra start = new Spectra(scene.cube().bands(), List.of("A"), new double[][] {rough});
    Options options = Options.DEFAULT.with(Learning.DEFAULT.withRank(3).withKnown(start, false));
    double[] refined = new Unmixer(options).learn(scene.cube()).endmembers().values()[0];
    assertThat(SpectralAngle.degrees(refined, truth[0]))
        .isLessThan(SpectralAngle.degrees(rough, truth[0]) / 3);
  }

  @Test
  void aPixelThatIsClippedInSomeBandsIsSolvedFromTheOthers() {
    Scene scene = DYES.detector(Detector.photons(20_000).clipAt(4095)).build();
    Scene unclipped = DYES.detector(Detector.photons(20_000)).build();
    try (Result result = apply(scene.cube(), scene.spectra(), Mapping.Scale.INTENSITY);
        Result full = apply(unclipped.cube(), scene.spectra(), Mapping.Scale.INTENSITY)) {
      assertThat(result.solution().noise().saturation()).isEqualTo(4095);
      assertThat(
              CubeValues.error(
                  CubeValues.of(result.abundances()), CubeValues.of(full.abundances())))
          .isLessThan(0.03);
    }
  }

  @Test
  void aLimitPerPixelAllowsMoreSpectraThanBands() {
    Scene scene = DYES.bands(3).rank(4).build();
    assertThatThrownBy(() -> apply(scene.cube(), scene.spectra(), Mapping.Scale.INTENSITY))
        .hasMessageContaining("max-components");
    Options options = Options.DEFAULT.with(new Mapping(Mapping.Scale.INTENSITY, 2, false));
    try (Result result = new Unmixer(options).apply(scene.cube(), scene.spectra())) {
      float[][] h = CubeValues.of(result.abundances());
      assertThat(
              IntStream.range(0, h[0].length)
                  .mapToLong(i -> Arrays.stream(h).filter(map -> map[i] > 0).count())
                  .max())
          .hasValue(2);
    }
  }

  private static Result apply(Cube cube, Spectra spectra, Mapping.Scale scale) {
    return new Unmixer(Options.DEFAULT.with(new Mapping(scale, 0, false))).apply(cube, spectra);
  }
}

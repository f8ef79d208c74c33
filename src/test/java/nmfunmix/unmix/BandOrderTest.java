package nmfunmix.unmix;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.Arrays;
import java.util.List;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import nmfunmix.cube.ArrayCube;
import nmfunmix.cube.BandUnit;
import nmfunmix.cube.Bands;
import nmfunmix.factor.minvol.MinVol;
import nmfunmix.factor.onmf.Onmf;
import nmfunmix.factor.separable.Separable;
import nmfunmix.linalg.Vectors;
import nmfunmix.sim.Recipe;
import nmfunmix.sim.Scene;
import nmfunmix.sim.Score;
import nmfunmix.sim.Trial;
import nmfunmix.unmix.library.SpectralAngle;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;
import org.junit.jupiter.params.provider.MethodSource;

/** The order in which a file happens to list its bands says nothing about the specimen. */
class BandOrderTest {
  private static final Scene SCENE =
      Recipe.fluorescence().size(96, 96).bands(16).rank(4).colocalised(0.2).build();

  static Stream<Options> methods() {
    Options four = Options.DEFAULT.withRank(4);
    return Stream.of(
        Options.DEFAULT,
        four,
        four.withModel(MinVol.DEFAULT),
        four.withModel(Separable.DEFAULT),
        four.withModel(Onmf.DEFAULT));
  }

  @ParameterizedTest
  @MethodSource("methods")
  void reversingOrPermutingNumberedBandsDoesTheSameToTheSpectra(Options options) {
    double[][] plain = learn(options, IntStream.range(0, 16).toArray(), false);
    for (int[] order : orders()) {
      assertThat(
              Score.meanAngle(
                  learn(options, order, false), Vectors.map(plain, s -> Vectors.pick(s, order))))
          .isLessThan(0.1);
    }
  }

  @Test
  void withWavelengthsTheComponentsKeepTheirOrderToo() {
    double[][] plain = learn(Options.DEFAULT.withRank(4), IntStream.range(0, 16).toArray(), true);
    for (int[] order : orders()) {
      double[][] found = learn(Options.DEFAULT.withRank(4), order, true);
      for (int k = 0; k < 4; k++) {
        assertThat(SpectralAngle.degrees(found[k], Vectors.pick(plain[k], order))).isLessThan(0.3);
      }
    }
  }

  @ParameterizedTest
  @EnumSource(
      value = BandUnit.class,
      names = {"MICROMETRE", "WAVENUMBER", "ELECTRONVOLT"})
  void theUnitOfTheWavelengthsChangesNothing(BandUnit unit) {
    Options options = Options.DEFAULT.withRank(4);
    Bands converted =
        Bands.of(
            Arrays.stream(SCENE.cube().bands().positions()).map(unit::fromNanometres).toArray(),
            unit);
    assertThat(Trial.spectra(new Unmixer(options.withWavelengths(converted)).learn(SCENE.cube())))
        .isDeepEqualTo(Trial.spectra(new Unmixer(options).learn(SCENE.cube())));
  }

  private static List<int[]> orders() {
    return List.of(
        IntStream.range(0, 16).map(b -> 15 - b).toArray(),
        IntStream.range(0, 16).map(b -> (7 * b + 3) % 16).toArray());
  }

  private static double[][] learn(Options options, int[] order, boolean wavelengths) {
    ArrayCube cube = SCENE.cube();
    Bands bands =
        wavelengths
            ? Bands.of(Vectors.pick(cube.bands().positions(), order), BandUnit.NANOMETRE)
            : Bands.numbered(order.length);
    float[][] values = Arrays.stream(order).mapToObj(b -> cube.values()[b]).toArray(float[][]::new);
    return Trial.spectra(new Unmixer(options).learn(new ArrayCube(cube.grid(), bands, values)));
  }
}

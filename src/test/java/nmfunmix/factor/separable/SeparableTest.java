package nmfunmix.factor.separable;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.Arrays;
import java.util.Random;
import nmfunmix.factor.Factors;
import nmfunmix.factor.Fits;
import nmfunmix.factor.Model;
import nmfunmix.factor.ModelContract;
import nmfunmix.factor.Problem;
import nmfunmix.factor.separable.Separable.Algorithm;
import nmfunmix.linalg.Matrices;
import nmfunmix.linalg.RandomMatrices;
import nmfunmix.linalg.Subspace;
import nmfunmix.linalg.Tiles;
import nmfunmix.linalg.Workers;
import nmfunmix.sim.Score;
import org.ejml.data.DMatrixRMaj;
import org.ejml.dense.row.CommonOps_DDRM;
import org.junit.jupiter.api.Nested;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.EnumSource;

class SeparableTest {
  private static final DMatrixRMaj SPECTRA = RandomMatrices.peaks(20, 4, 0.6);
  private static final int[] PURE = {5, 100, 513, 699};

  @Nested
  class Default extends ModelContract {
    @Override
    protected Model model() {
      return Separable.DEFAULT;
    }

    @Override
    protected double allowedError() {
      return 0.3; // Brightness varies, so the brightest mixtures outreach the pure pixels.
    }
  }

  /** It runs every other algorithm. */
  @Nested
  class Best extends Default {
    @Override
    protected Model model() {
      return Separable.of(Algorithm.BEST);
    }
  }

  @ParameterizedTest
  @EnumSource
  void findsThePureColumnsOfExactData(Algorithm algorithm) {
    Factors factors =
        new Separable(
                algorithm,
                algorithm == Algorithm.SMOOTHED || algorithm == Algorithm.BEST ? 1 : 0,
                false)
            .fit(Problem.of(separable(), 4));
    assertThat(factors.pure()).containsExactlyInAnyOrder(PURE);
  }

  @ParameterizedTest
  @CsvSource({"SPA, 0.1", "SNPA, 0.1", "FAW, 0.18", "SPA_SPA, 0.35", "MVE_SPA, 0.42"})
  void bearsMiddlePointNoiseBelowItsLimitOnly(Algorithm algorithm, double noise) {
    assertThat(MiddlePoints.recovered(Separable.of(algorithm), noise, 1)).isTrue();
    assertThat(MiddlePoints.recovered(Separable.of(algorithm), 0.6, 1)).isFalse();
  }

  @Test
  void bestFitsNoWorseThanAnyOther() {
    Tiles x = Tiles.of(RandomMatrices.noisy(separable().toMatrix(), 0.1, new Random(2)));
    double best = Fits.error(x, Separable.of(Algorithm.BEST).fit(Problem.of(x, 4)));
    for (Algorithm other : Algorithm.values()) {
      assertThat(Fits.error(x, Separable.of(other).fit(Problem.of(x, 4))))
          .isGreaterThanOrEqualTo(best);
    }
  }

  @Test
  void hotPixelsAreNeverEndmembersUnlikeWithSpa() {
    Tiles x = patches();
    for (int hot = 0; hot < 12; hot++) {
      x.set(hot, 37 * hot, 1000);
    }
    assertThat(Fits.angle(Separable.DEFAULT.fit(Problem.of(x, 4)).w(), SPECTRA)).isLessThan(1);
    assertThat(Fits.angle(Separable.of(Algorithm.SPA).fit(Problem.of(x, 4)).w(), SPECTRA))
        .isGreaterThan(30);
  }

  @Test
  void keepsAMaterialOfSixPixels() {
    Factors factors = Separable.DEFAULT.fit(Problem.of(patches(), 4));
    assertThat(Arrays.stream(factors.pure()).filter(pixel -> pixel >= 3994)).hasSize(1);
  }

  @Test
  void purityIndexCountsOnlyVerticesInAnyOrderOfTiles() {
    Tiles x = separable();
    x.set(3, 50, Float.NaN);
    Subspace signal = Subspace.leading(separable(), 4, Workers.SERIAL);
    PurityIndex forward = new PurityIndex(signal, 50, 0);
    PurityIndex backward = new PurityIndex(signal, 50, 0);
    for (int t = 0; t < 2; t++) {
      forward.add(x.tile(t), x.width(t), t * Tiles.WIDTH);
      backward.add(x.tile(1 - t), x.width(1 - t), (1 - t) * Tiles.WIDTH);
    }
    assertThat(forward.counts()).containsOnlyKeys(5L, 100L, 513L, 699L);
    assertThat(forward.counts().values().stream().mapToInt(n -> n).sum()).isEqualTo(100);
    assertThat(backward.counts()).isEqualTo(forward.counts());
  }

  @Test
  void snpaFindsTheSwimmersSeventeenPartsAndSpaCannot() {
    Tiles x = Fits.stack("other/swimmer.tif");
    assertThat(Fits.error(x, Separable.of(Algorithm.SNPA).fit(Problem.of(x, 17)))).isLessThan(1e-5);
    assertThat(Fits.error(x, Separable.of(Algorithm.SNPA).fit(Problem.of(x, 16))))
        .isGreaterThan(0.01);
    assertThat(Fits.error(x, Separable.of(Algorithm.SPA).fit(Problem.of(x, 17))))
        .isGreaterThan(0.01);
  }

  @Test
  void snpaFindsTheFiveRamanSpecies() {
    DMatrixRMaj profiles = Fits.table("other/raman-kinetics-concentrations.csv");
    DMatrixRMaj spectra = Fits.table("other/raman-kinetics-spectra.csv");
    Tiles x = Tiles.of(CommonOps_DDRM.multTransB(profiles, spectra, null));
    Factors factors = new Separable(Algorithm.SNPA, 0, true).fit(Problem.of(x, 5));
    assertThat(Score.angles(Fits.columns(factors.w()), Fits.columns(profiles)))
        .hasSize(5)
        .matches(angles -> Arrays.stream(angles).allMatch(angle -> angle < 1));
  }

  @Test
  void unmixesSamsonAsWellAsTheBooksCode() {
    Tiles x = Fits.stack("scenes/samson/cube.tif");
    Factors factors = Separable.DEFAULT.fit(Problem.of(x, 3));
    assertThat(Fits.angle(factors.w(), Fits.table("scenes/samson/spectra.csv"))).isLessThan(3.4);
    assertThat(Fits.error(x, factors)).isLessThan(0.08);
  }

  /** Convex mixtures, and one pure column of each spectrum. */
  private static Tiles separable() {
    DMatrixRMaj h = RandomMatrices.uniform(4, 700, new Random(1));
    CommonOps_DDRM.divideCols(h, CommonOps_DDRM.sumCols(h, null).data);
    for (int k = 0; k < 4; k++) {
      Matrices.setColumn(h, PURE[k], Matrices.column(CommonOps_DDRM.identity(4), k));
    }
    return Tiles.of(Matrices.times(SPECTRA, h));
  }

  /** Noisy pure pixels of three materials, then six of a fourth. */
  private static Tiles patches() {
    DMatrixRMaj h = new DMatrixRMaj(4, 4000);
    for (int pixel = 0; pixel < h.numCols; pixel++) {
      h.set(pixel < 3994 ? pixel % 3 : 3, pixel, 1);
    }
    return Tiles.of(RandomMatrices.noisy(Matrices.times(SPECTRA, h), 0.005, new Random(3)));
  }
}

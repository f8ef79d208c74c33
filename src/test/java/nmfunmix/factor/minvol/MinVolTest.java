package nmfunmix.factor.minvol;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.withinPercentage;

import java.util.Random;
import nmfunmix.UsageException;
import nmfunmix.factor.Factors;
import nmfunmix.factor.Fits;
import nmfunmix.factor.Model;
import nmfunmix.factor.ModelContract;
import nmfunmix.factor.Problem;
import nmfunmix.factor.separable.Separable;
import nmfunmix.linalg.Matrices;
import nmfunmix.linalg.RandomMatrices;
import nmfunmix.linalg.Tiles;
import org.ejml.data.DMatrixRMaj;
import org.ejml.dense.row.CommonOps_DDRM;
import org.junit.jupiter.api.Nested;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

class MinVolTest {
  private static final DMatrixRMaj DENSE = RandomMatrices.uniform(8, 3, new Random(1));

  @Nested
  class SpectrumSums extends ModelContract {
    @Override
    protected Model model() {
      return MinVol.DEFAULT;
    }
  }

  @Nested
  class MapSums extends ModelContract {
    @Override
    protected Model model() {
      return MinVol.DEFAULT.with(Constraint.MAP_SUMS);
    }
  }

  @Nested
  class PixelSums extends ModelContract {
    @Override
    protected Model model() {
      return MinVol.DEFAULT.with(Constraint.PIXEL_SUMS);
    }
  }

  @Nested
  class KullbackLeibler extends ModelContract {
    @Override
    protected Model model() {
      return KlMinVol.DEFAULT;
    }

    @Test
    void recoversSpectraWithoutPurePixels() {
      assertThat(angle(model(), 0.3)).isLessThan(0.5);
    }

    @Test
    void tunesLambdaToATargetError() {
      Model model = new KlMinVol(MinVol.DEFAULT.with(Weight.targetError(0.03)));
      assertThat(Fits.error(noisy(), model.fit(Problem.of(noisy(), 3))))
          .isCloseTo(0.03, withinPercentage(3));
    }
  }

  @ParameterizedTest
  @EnumSource
  void recoversSpectraWithoutPurePixelsIfAbundancesAreScattered(Constraint constraint) {
    assertThat(angle(MinVol.DEFAULT.with(constraint), 0.3)).isLessThan(0.1);
  }

  @ParameterizedTest
  @EnumSource
  void determinantsRecoverThemAndNormsBeatPurePixels(Volume volume) {
    boolean determinant = volume == Volume.LOGDET || volume == Volume.DET;
    assertThat(angle(MinVol.DEFAULT.with(volume), 0.2))
        .isLessThan(determinant ? 0.1 : angle(Separable.DEFAULT, 0.2));
  }

  @Test
  void cannotRecoverThemIfAbundancesAreNotScattered() {
    assertThat(angle(MinVol.DEFAULT, 0.75)).isGreaterThan(1);
  }

  @Test
  void recoversFourSpectraFromThreeBands() {
    DMatrixRMaj w = new DMatrixRMaj(3, 4, true, 5, 5, 1, 1, 1, 4, 1, 4, 4, 1, 8, 5);
    DMatrixRMaj h = RandomMatrices.sparse(4, 1000, new Random(2));
    Factors factors = MinVol.DEFAULT.fit(Problem.of(Tiles.of(Matrices.times(w, h)), 4));
    assertThat(Fits.angle(factors.w(), w)).isLessThan(1.5);
  }

  @ParameterizedTest
  @EnumSource
  void tunesLambdaToATargetError(Constraint constraint) {
    Tiles x = noisy();
    MinVol model = MinVol.DEFAULT.with(constraint).with(Weight.targetError(0.025));
    assertThat(Fits.error(x, model.fit(Problem.of(x, 3)))).isCloseTo(0.025, withinPercentage(3));
  }

  @Test
  void pixelSumsAreAtMostOne() {
    Factors factors = MinVol.DEFAULT.with(Constraint.PIXEL_SUMS).fit(Problem.of(noisy(), 3));
    DMatrixRMaj sums = CommonOps_DDRM.sumCols(factors.h().toMatrix(), null);
    assertThat(CommonOps_DDRM.elementMax(sums)).isCloseTo(1, withinPercentage(1e-3));
  }

  @Test
  void refusesOptionsOutOfRange() {
    assertThatThrownBy(() -> Weight.relative(-1)).isInstanceOf(UsageException.class);
    assertThatThrownBy(() -> Weight.targetError(5)).hasMessageContaining("0.05 for 5%");
  }

  @Test
  void unmixesSamsonAsWellAsTheBooksCode() {
    Tiles x = Fits.stack("scenes/samson/cube.tif");
    Factors factors = MinVol.DEFAULT.fit(Problem.of(x, 3));
    assertThat(Fits.angle(factors.w(), Fits.table("scenes/samson/spectra.csv"))).isLessThan(4.7);
    assertThat(Fits.error(x, factors)).isLessThan(0.06);
  }

  /** On the book's H(ω), which is sufficiently scattered exactly when ω is below a half. */
  private static double angle(Model model, double w) {
    DMatrixRMaj h =
        new DMatrixRMaj(3, 6, true, w, 1, 1, w, 0, 0, 1, w, 0, 0, w, 1, 0, 0, w, 1, 1, w);
    return Fits.angle(model.fit(Problem.of(Tiles.of(Matrices.times(DENSE, h)), 3)).w(), DENSE);
  }

  private static Tiles noisy() {
    Random random = new Random(3);
    DMatrixRMaj clean = Matrices.times(DENSE, RandomMatrices.sparse(3, 512, random));
    return Tiles.of(RandomMatrices.noisy(clean, 0.01, random));
  }
}

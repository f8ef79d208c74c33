package nmfunmix.factor.nmf;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.withinPercentage;

import java.util.Random;
import nmfunmix.factor.Factors;
import nmfunmix.factor.Fits;
import nmfunmix.factor.KnownSpectra;
import nmfunmix.factor.Model;
import nmfunmix.factor.ModelContract;
import nmfunmix.factor.Problem;
import nmfunmix.factor.Stopping;
import nmfunmix.linalg.Matrices;
import nmfunmix.linalg.RandomMatrices;
import nmfunmix.linalg.Subspace;
import nmfunmix.linalg.Tiles;
import nmfunmix.linalg.Workers;
import org.ejml.data.DMatrixRMaj;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

class NmfTest extends ModelContract {
  @Override
  protected Model model() {
    return Nmf.DEFAULT;
  }

  @Test
  void rankOneIsTheLeadingSingularVector() {
    Tiles x = Tiles.of(RandomMatrices.uniform(9, 40, new Random(1)));
    DMatrixRMaj leading = Subspace.leading(x, 1, Workers.SERIAL).basis();
    assertThat(Fits.angle(Nmf.DEFAULT.fit(Problem.of(x, 1)).w(), leading)).isLessThan(1e-3);
  }

  @Test
  void residualIsOrthogonalToTheFit() {
    Tiles x = Tiles.of(RandomMatrices.uniform(15, 80, new Random(2)));
    Factors factors = Nmf.DEFAULT.fit(Problem.of(x, 4));
    DMatrixRMaj fit = Matrices.times(factors.w(), factors.h().toMatrix());
    double explained = Matrices.dot(fit, fit) / Matrices.dot(x.toMatrix(), x.toMatrix());
    assertThat(Math.pow(Fits.error(x, factors), 2)).isCloseTo(1 - explained, withinPercentage(0.1));
  }

  @Test
  void nestedSquaresAreExactAtRankThreeOnlyAboveTheThreshold() {
    assertThat(nestedSquaresError(Math.sqrt(2) - 1 + 0.03)).isLessThan(1e-4);
    assertThat(nestedSquaresError(Math.sqrt(2) - 1 - 0.03)).isGreaterThan(1e-3);
  }

  @ParameterizedTest
  @EnumSource
  void stopsWithinATenthOfAPercentOfConvergence(Start start) {
    Tiles x = similarSpectra(0.02);
    Nmf nmf = new Nmf(start, true);
    Factors early = nmf.fit(Problem.of(x, 4));
    Factors late =
        nmf.fit(new Problem(x, 4, KnownSpectra.NONE, 0, new Stopping(600, 0), Workers.SERIAL));
    assertThat(early.converged()).isTrue();
    assertThat(Fits.error(x, early)).isLessThan(1.001 * Fits.error(x, late));
  }

  @Test
  void extrapolationBeatsTwiceAsManyPlainIterations() {
    Tiles x = similarSpectra(0);
    assertThat(errorAfter(x, true, 100)).isLessThan(errorAfter(x, false, 200));
  }

  @Test
  void saysWhenItRanOutOfIterations() {
    Problem problem =
        new Problem(similarSpectra(0), 4, KnownSpectra.NONE, 0, new Stopping(2, 0), Workers.SERIAL);
    assertThat(Nmf.DEFAULT.fit(problem).converged()).isFalse();
  }

  @Test
  void movesSpectraThatAreOnlyAStart() {
    Tiles x = similarSpectra(0);
    KnownSpectra rough = new KnownSpectra(Fits.columns(RandomMatrices.peaks(40, 4, 0.3)), false);
    assertThat(Fits.error(x, Nmf.DEFAULT.fit(Fits.knowing(Problem.of(x, 4), rough))))
        .isLessThan(1e-3);
  }

  @Test
  void fitsSamsonAsWellAsTheBooksCode() {
    Tiles x = Fits.stack("scenes/samson/cube.tif");
    assertThat(Fits.error(x, Nmf.DEFAULT.fit(Problem.of(x, 3)))).isLessThan(0.026);
  }

  private static double errorAfter(Tiles x, boolean extrapolate, int iterations) {
    Problem problem =
        new Problem(x, 4, KnownSpectra.NONE, 0, new Stopping(iterations, 0), Workers.SERIAL);
    return Fits.error(x, new Nmf(Start.RANDOM, extrapolate).fit(problem));
  }

  private static Tiles similarSpectra(double noise) {
    Random random = new Random(3);
    DMatrixRMaj h = RandomMatrices.uniform(4, 512, random);
    DMatrixRMaj x = Matrices.times(RandomMatrices.peaks(40, 4, 1), h);
    return Tiles.of(RandomMatrices.noisy(x, noise, random));
  }

  private static double nestedSquaresError(double e) {
    Tiles x = Tiles.of(new DMatrixRMaj(4, 4, true, 1, 1, e, e, 1, e, 1, e, e, 1, e, 1, e, e, 1, 1));
    return Fits.error(x, new Nmf(Start.RANDOM, true).fit(Problem.of(x, 3)));
  }
}

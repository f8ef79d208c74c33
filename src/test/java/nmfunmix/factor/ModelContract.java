package nmfunmix.factor;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.within;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import java.util.Arrays;
import java.util.Random;
import java.util.concurrent.CancellationException;
import nmfunmix.Progress;
import nmfunmix.linalg.Matrices;
import nmfunmix.linalg.Nnls;
import nmfunmix.linalg.Products;
import nmfunmix.linalg.RandomMatrices;
import nmfunmix.linalg.Tiles;
import nmfunmix.linalg.Workers;
import org.ejml.data.DMatrixRMaj;
import org.ejml.dense.row.CommonOps_DDRM;
import org.junit.jupiter.api.Test;

/** What every {@link Model} must do. A subclass names the model. */
public abstract class ModelContract {
  private static final int BANDS = 12;
  private static final int RANK = 3;
  private static final DMatrixRMaj SPECTRA = RandomMatrices.peaks(BANDS, RANK, 0.5);
  private static final Stopping SHORT = new Stopping(40, 1e-5);

  protected abstract Model model();

  /** The relative error allowed on a mixture whose noise is about 2%. */
  protected double allowedError() {
    return 0.05;
  }

  @Test
  void fitsAMixtureAndLeavesItUnchanged() {
    Tiles x = Tiles.of(mixture(600));
    Factors factors = fit(Problem.of(x, RANK));
    assertThat(Fits.error(x, factors)).isLessThan(allowedError());
    assertThat(x.toMatrix().data).isEqualTo(Tiles.of(mixture(600)).toMatrix().data);
  }

  @Test
  void abundanceStepFitsAsWellAsTheFit() {
    Tiles x = Tiles.of(mixture(600));
    Factors learnt = fit(Problem.of(x, RANK));
    DMatrixRMaj rest = x.toMatrix();
    for (int i = 0; i < rest.getNumElements() && learnt.offset().length > 0; i++) {
      rest.data[i] -= learnt.offset()[i / rest.numCols];
    }
    Tiles h =
        Products.solve(Tiles.of(rest), RANK, () -> model().solver(learnt.w()), Workers.SERIAL);
    Factors applied =
        new Factors(learnt.w(), h, learnt.pure(), 0, true).withOffset(learnt.offset());
    assertThat(Fits.error(x, applied)).isLessThan(1.02 * Fits.error(x, learnt));
  }

  @Test
  void itsAbundancesAreLeastSquaresUnlessItSaysOtherwise() {
    assumeTrue(!model().has(Trait.OWN_SOLVER), "The model has a solver of its own.");
    Tiles x = Tiles.of(mixture(600));
    Tiles own = Products.solve(x, RANK, () -> model().solver(SPECTRA), Workers.SERIAL);
    assertThat(own.toMatrix().data)
        .containsExactly(Nnls.solve(x, SPECTRA, Workers.SERIAL).toMatrix().data, within(1e-5));
  }

  @Test
  void findsTheSameSpectraAtAnyScale() {
    DMatrixRMaj expected = fit(Problem.of(Tiles.of(mixture(600)), RANK)).w();
    for (double scale : new double[] {1e-9, 1e6}) {
      DMatrixRMaj x = mixture(600);
      CommonOps_DDRM.scale(scale, x);
      assertThat(Fits.angle(fit(Problem.of(Tiles.of(x), RANK)).w(), expected)).isLessThan(0.2);
    }
  }

  @Test
  void givesIdenticalFactorsOnAnyNumberOfThreads() {
    Tiles x = Tiles.of(mixture(2600));
    Factors one = fit(new Problem(x, RANK, KnownSpectra.NONE, 0, SHORT, Workers.SERIAL));
    Factors many =
        fit(new Problem(x, RANK, KnownSpectra.NONE, 0, SHORT, new Workers(3, Progress.NONE)));
    assertThat(many.w().data).isEqualTo(one.w().data);
    assertThat(many.h().toMatrix().data).isEqualTo(one.h().toMatrix().data);
  }

  @Test
  void bearsNegativeValuesDeadBandsAndBlackPixels() {
    DMatrixRMaj x = RandomMatrices.noisy(mixture(600), 0.1, new Random(2));
    Arrays.fill(x.data, 4 * x.numCols, 6 * x.numCols, 0);
    for (int pixel = 0; pixel < 50; pixel++) {
      Matrices.setColumn(x, pixel, new double[BANDS]);
    }
    Factors factors = fit(Problem.of(Tiles.of(x), RANK));
    assertThat(Fits.error(Tiles.of(x), factors)).isLessThan(0.4 + allowedError());
  }

  @Test
  void givesFiniteFactorsForDegenerateData() {
    DMatrixRMaj constant = new DMatrixRMaj(4, 30);
    constant.fill(7);
    DMatrixRMaj oneValue = new DMatrixRMaj(4, 30);
    oneValue.set(2, 11, 5);
    DMatrixRMaj twoBands = RandomMatrices.uniform(2, 30, new Random(3));
    for (DMatrixRMaj x : new DMatrixRMaj[] {constant, oneValue, twoBands, mixture(1), mixture(2)}) {
      for (int rank : new int[] {1, 2, Math.min(4, x.numRows)}) {
        fit(new Problem(Tiles.of(x), rank, KnownSpectra.NONE, 0, SHORT, Workers.SERIAL));
      }
    }
  }

  @Test
  void goesAboveTheBandsIfItSaysSo() {
    assumeTrue(model().has(Trait.RANK_ABOVE_BANDS), "The model needs a band for each component.");
    DMatrixRMaj w = new DMatrixRMaj(3, 4, true, 1, 1, 0, 0, 0, 1, 1, 0, 0.2, 0.2, 1, 1);
    Tiles x = Tiles.of(Matrices.times(w, RandomMatrices.sparse(4, 600, new Random(4))));
    assertThat(Fits.error(x, fit(Problem.of(x, 4)))).isLessThan(2 * allowedError());
  }

  @Test
  void holdsKnownSpectraIfItSaysSo() {
    assumeTrue(model().has(Trait.KNOWN_SPECTRA), "The model takes no known spectra.");
    Tiles x = Tiles.of(mixture(600));
    double[] given = Arrays.stream(Matrices.column(SPECTRA, 1)).map(v -> 1000 * v).toArray();
    KnownSpectra known = new KnownSpectra(new double[][] {given}, true);
    Factors factors = fit(Fits.knowing(Problem.of(x, RANK), known));
    DMatrixRMaj first = CommonOps_DDRM.extractColumn(factors.w(), 0, null);
    assertThat(Fits.angle(first, known.matrix(BANDS))).isLessThan(1e-3);
    assertThat(Fits.error(x, factors)).isLessThan(allowedError());
  }

  @Test
  void stopsWhenCancelled() {
    Progress cancelled =
        new Progress() {
          @Override
          public void report(String stage, double fraction) {}

          @Override
          public boolean cancelled() {
            return true;
          }
        };
    Problem problem =
        new Problem(
            Tiles.of(mixture(600)), RANK, KnownSpectra.NONE, 0, SHORT, new Workers(2, cancelled));
    assertThatThrownBy(() -> model().fit(problem)).isInstanceOf(CancellationException.class);
  }

  /** Fits, and checks that the factors have the right shape and are finite and nonnegative. */
  private Factors fit(Problem problem) {
    Factors factors = model().fit(problem);
    DMatrixRMaj h = factors.h().toMatrix();
    assertThat(new int[] {factors.w().numRows, factors.w().numCols, h.numRows, h.numCols})
        .containsExactly(problem.x().rows(), problem.rank(), problem.rank(), problem.x().columns());
    for (double[] values : new double[][] {factors.w().data, h.data}) {
      assertThat(Arrays.stream(values).filter(v -> !(v >= 0 && Double.isFinite(v)))).isEmpty();
    }
    return factors;
  }

  private static DMatrixRMaj mixture(int pixels) {
    Random random = new Random(1);
    DMatrixRMaj clean = Matrices.times(SPECTRA, RandomMatrices.sparse(RANK, pixels, random));
    return Matrices.clip(RandomMatrices.noisy(clean, 0.01, random));
  }
}

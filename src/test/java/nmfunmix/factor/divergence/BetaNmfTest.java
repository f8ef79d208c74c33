package nmfunmix.factor.divergence;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import java.util.Arrays;
import java.util.Random;
import java.util.stream.IntStream;
import nmfunmix.factor.Factors;
import nmfunmix.factor.Model;
import nmfunmix.factor.ModelContract;
import nmfunmix.factor.Problem;
import nmfunmix.factor.Stopping;
import nmfunmix.factor.nmf.Nmf;
import nmfunmix.linalg.Matrices;
import nmfunmix.linalg.Products;
import nmfunmix.linalg.RandomMatrices;
import nmfunmix.linalg.Tiles;
import nmfunmix.linalg.Workers;
import org.ejml.data.DMatrixRMaj;
import org.ejml.dense.row.CommonOps_DDRM;
import org.ejml.dense.row.RandomMatrices_DDRM;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class BetaNmfTest extends ModelContract {
  @Override
  protected Model model() {
    return BetaNmf.DEFAULT;
  }

  @Test
  void rankOneKullbackLeiblerIsTheProductOfTheMargins() {
    DMatrixRMaj x = RandomMatrices.sparse(7, 40, new Random(1));
    Factors factors = BetaNmf.DEFAULT.fit(Problem.of(Tiles.of(x), 1));
    DMatrixRMaj expected =
        Matrices.times(CommonOps_DDRM.sumRows(x, null), CommonOps_DDRM.sumCols(x, null));
    CommonOps_DDRM.divide(expected, CommonOps_DDRM.elementSum(x));
    assertThat(Matrices.times(factors.w(), factors.h().toMatrix()).data)
        .containsExactly(expected.data, within(1e-3));
  }

  @Test
  void kullbackLeiblerKeepsTheRowAndColumnSums() {
    DMatrixRMaj x = RandomMatrices.sparse(9, 60, new Random(2));
    Factors factors = BetaNmf.DEFAULT.fit(Problem.of(Tiles.of(x), 3));
    DMatrixRMaj y = Matrices.times(factors.w(), factors.h().toMatrix());
    assertThat(CommonOps_DDRM.sumRows(y, null).data)
        .containsExactly(CommonOps_DDRM.sumRows(x, null).data, within(0.02));
    assertThat(CommonOps_DDRM.sumCols(y, null).data)
        .containsExactly(CommonOps_DDRM.sumCols(x, null).data, within(0.02));
  }

  @ParameterizedTest
  @ValueSource(doubles = {-1, 0, 0.5, 1, 1.5, 3})
  void fitAndAbundanceStepBeatLeastSquaresInTheirOwnLoss(double beta) {
    Tiles x = speckled();
    BetaNmf model = new BetaNmf(beta);
    Factors own = model.fit(Problem.of(x, 3));
    Factors plain = Nmf.DEFAULT.fit(Problem.of(x, 3));
    Tiles applied = Products.solve(x, 3, () -> model.solver(own.w()), Workers.SERIAL);
    double loss = divergence(x, own.w(), own.h(), beta);
    assertThat(loss).isLessThan(0.997 * divergence(x, plain.w(), plain.h(), beta));
    assertThat(divergence(x, own.w(), applied, beta)).isBetween(0.99 * loss, 1.001 * loss);
    Tiles wt = Tiles.of(Matrices.transpose(own.w()));
    assertThat(new Divergence(x, beta, Workers.SERIAL).moments(wt, own.h()).loss())
        .isBetween(0.99 * loss, 1.01 * loss);
  }

  @ParameterizedTest
  @ValueSource(doubles = {-10, -1, 0, 0.5, 1, 10})
  void staysFiniteOnZerosAndNegativeValuesAtAnyScale(double beta) {
    for (double scale : new double[] {1e-9, 1e6}) {
      DMatrixRMaj x = RandomMatrices_DDRM.rectangle(6, 50, -scale, scale, new Random(3));
      Matrices.setColumn(x, 0, new double[6]);
      BetaNmf model = new BetaNmf(beta);
      Factors factors = model.fit(Problem.of(Tiles.of(x), 2).until(new Stopping(50, 1e-5)));
      Tiles h = Products.solve(Tiles.of(x), 2, () -> model.solver(factors.w()), Workers.SERIAL);
      assertThat(CommonOps_DDRM.elementSum(factors.w())).isFinite().isPositive();
      assertThat(CommonOps_DDRM.elementSum(h.toMatrix())).isFinite().isPositive();
    }
  }

  private static Tiles speckled() {
    Random random = new Random(4);
    DMatrixRMaj x =
        Matrices.times(RandomMatrices.peaks(12, 3, 0.6), RandomMatrices.uniform(3, 150, random));
    Arrays.setAll(x.data, i -> (x.data[i] + 0.01) * Math.exp(0.2 * random.nextGaussian()));
    return Tiles.of(x);
  }

  private static double divergence(Tiles samples, DMatrixRMaj w, Tiles h, double beta) {
    double[] x = samples.toMatrix().data;
    double[] y = Matrices.times(w, h.toMatrix()).data;
    return IntStream.range(0, x.length).mapToDouble(i -> divergence(x[i], y[i], beta)).sum();
  }

  private static double divergence(double x, double y, double beta) {
    if (beta == 0 || beta == 1) {
      return beta == 0 ? x / y - Math.log(x / y) - 1 : x * Math.log(x / y) - x + y;
    }
    return (Math.pow(x, beta) + (beta - 1) * Math.pow(y, beta) - beta * x * Math.pow(y, beta - 1))
        / (beta * (beta - 1));
  }
}

package nmfunmix.factor.weighted;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.Arrays;
import java.util.Random;
import java.util.stream.DoubleStream;
import nmfunmix.factor.Factors;
import nmfunmix.factor.Fits;
import nmfunmix.factor.Model;
import nmfunmix.factor.ModelContract;
import nmfunmix.factor.Problem;
import nmfunmix.linalg.Matrices;
import nmfunmix.linalg.Products;
import nmfunmix.linalg.RandomMatrices;
import nmfunmix.linalg.Tiles;
import nmfunmix.linalg.Workers;
import org.ejml.data.DMatrixRMaj;
import org.ejml.dense.row.CommonOps_DDRM;
import org.junit.jupiter.api.Test;

class WeightedNmfTest extends ModelContract {
  @Override
  protected Model model() {
    return WeightedNmf.DEFAULT;
  }

  @Test
  void recoversTheSpectraAndTheGapsWhenNoPixelIsComplete() {
    Random random = new Random(1);
    DMatrixRMaj w = RandomMatrices.peaks(24, 3, 0.4);
    Tiles whole = Tiles.of(Matrices.times(w, RandomMatrices.sparse(3, 700, random)));
    Tiles x = whole.copy();
    for (int pixel = 0; pixel < x.columns(); pixel++) {
      for (int gap = 0; gap < 10; gap++) {
        x.set(random.nextInt(24), pixel, Float.NaN);
      }
    }
    Factors factors = model().fit(Problem.of(x, 3));
    assertThat(Fits.angle(factors.w(), w)).isLessThan(1);
    assertThat(Fits.error(whole, factors)).isLessThan(0.005);
    Tiles h = Products.solve(x, 3, () -> model().solver(factors.w()), Workers.SERIAL);
    assertThat(Fits.error(whole, new Factors(factors.w(), h, new int[0], 0, true)))
        .isLessThan(0.005);
  }

  @Test
  void bearsABandAndAPixelThatAreAllMissing() {
    DMatrixRMaj x = RandomMatrices.uniform(5, 30, new Random(2));
    Arrays.fill(x.data, 0, 30, Double.NaN);
    Matrices.setColumn(x, 7, DoubleStream.generate(() -> Double.NaN).limit(5).toArray());
    Factors factors = model().fit(Problem.of(Tiles.of(x), 2));
    assertThat(CommonOps_DDRM.elementSum(factors.w())).isFinite().isPositive();
    assertThat(CommonOps_DDRM.elementSum(factors.h().toMatrix())).isFinite().isPositive();
  }
}

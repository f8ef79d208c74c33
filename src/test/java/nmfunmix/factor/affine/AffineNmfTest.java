package nmfunmix.factor.affine;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import java.util.Arrays;
import java.util.Random;
import java.util.stream.IntStream;
import nmfunmix.factor.Factors;
import nmfunmix.factor.Fits;
import nmfunmix.factor.Model;
import nmfunmix.factor.ModelContract;
import nmfunmix.factor.Problem;
import nmfunmix.linalg.Matrices;
import nmfunmix.linalg.RandomMatrices;
import nmfunmix.linalg.Tiles;
import org.ejml.data.DMatrixRMaj;
import org.junit.jupiter.api.Test;

class AffineNmfTest extends ModelContract {
  @Override
  protected Model model() {
    return AffineNmf.DEFAULT;
  }

  @Test
  void separatesASharedBaselineFromTheSpectra() {
    Random random = new Random(1);
    DMatrixRMaj w = RandomMatrices.peaks(20, 3, 0.35);
    DMatrixRMaj x = Matrices.times(w, RandomMatrices.sparse(3, 500, random));
    double[] baseline = IntStream.range(0, 20).mapToDouble(band -> 1 + 0.05 * band).toArray();
    Arrays.setAll(x.data, i -> x.data[i] + baseline[i / x.numCols]);
    Factors factors = model().fit(Problem.of(Tiles.of(RandomMatrices.noisy(x, 0.003, random)), 3));
    assertThat(factors.offset()).containsExactly(baseline, within(0.02));
    assertThat(Fits.angle(factors.w(), w)).isLessThan(1);
  }
}

package nmfunmix.factor.shaped;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.util.Random;
import nmfunmix.factor.Factors;
import nmfunmix.factor.Model;
import nmfunmix.factor.ModelContract;
import nmfunmix.factor.Problem;
import nmfunmix.linalg.Matrices;
import nmfunmix.linalg.RandomMatrices;
import nmfunmix.linalg.Tiles;
import org.ejml.data.DMatrixRMaj;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class SparseNmfTest extends ModelContract {
  @Override
  protected Model model() {
    return SparseNmf.DEFAULT;
  }

  @ParameterizedTest
  @ValueSource(doubles = {0.5, 0.7})
  void justMeetsTheTargetOnEitherSide(double target) {
    Random random = new Random(1);
    Tiles x =
        Tiles.of(
            Matrices.times(
                RandomMatrices.sparse(40, 4, random), RandomMatrices.sparse(4, 200, random)));
    Factors maps = new SparseNmf(target, Side.MAPS).fit(Problem.of(x, 4));
    assertThat(Hoyer.sparsity(maps.h())).isBetween(target, target + 0.02);
    Factors spectra = new SparseNmf(target, Side.SPECTRA).fit(Problem.of(x, 4));
    assertThat(Hoyer.sparsity(Tiles.of(Matrices.transpose(spectra.w()))))
        .isBetween(target, target + 0.02);
  }

  @Test
  void sparsityRunsFromFlatToOneEntry() {
    assertThat(Hoyer.sparsity(Tiles.of(new DMatrixRMaj(1, 4, true, 3, 3, 3, 3)))).isZero();
    assertThat(Hoyer.sparsity(Tiles.of(new DMatrixRMaj(1, 4, true, 0, 5, 0, 0)))).isOne();
  }

  @Test
  void refusesAPercentage() {
    assertThatThrownBy(() -> new SparseNmf(85, Side.MAPS)).hasMessageContaining("such as 0.85");
  }
}

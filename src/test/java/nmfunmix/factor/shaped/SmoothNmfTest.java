package nmfunmix.factor.shaped;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.Random;
import nmfunmix.factor.Fits;
import nmfunmix.factor.Model;
import nmfunmix.factor.ModelContract;
import nmfunmix.factor.Problem;
import nmfunmix.factor.nmf.Nmf;
import nmfunmix.linalg.Matrices;
import nmfunmix.linalg.RandomMatrices;
import nmfunmix.linalg.Tiles;
import org.ejml.data.DMatrixRMaj;
import org.junit.jupiter.api.Test;

class SmoothNmfTest extends ModelContract {
  @Override
  protected Model model() {
    return SmoothNmf.DEFAULT;
  }

  @Test
  void findsBroadSpectraInNoiseBetterThanPlainNmf() {
    Random random = new Random(1);
    DMatrixRMaj w = RandomMatrices.peaks(150, 3, 0.3);
    DMatrixRMaj clean = Matrices.times(w, RandomMatrices.sparse(3, 60, random));
    Problem problem = Problem.of(Tiles.of(RandomMatrices.noisy(clean, 0.1, random)), 3);
    double plain = Fits.angle(Nmf.DEFAULT.fit(problem).w(), w);
    assertThat(Fits.angle(model().fit(problem).w(), w)).isLessThan(0.9 * plain);
    assertThat(Fits.angle(new SmoothNmf(5).fit(problem).w(), w)).isLessThan(0.7 * plain);
  }
}

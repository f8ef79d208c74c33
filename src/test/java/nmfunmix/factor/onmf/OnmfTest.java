package nmfunmix.factor.onmf;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.Random;
import nmfunmix.factor.Factors;
import nmfunmix.factor.Fits;
import nmfunmix.factor.Model;
import nmfunmix.factor.ModelContract;
import nmfunmix.factor.Problem;
import nmfunmix.factor.nmf.Start;
import nmfunmix.linalg.Matrices;
import nmfunmix.linalg.RandomMatrices;
import nmfunmix.linalg.Tiles;
import org.ejml.data.DMatrixRMaj;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

class OnmfTest extends ModelContract {
  @Override
  protected Model model() {
    return Onmf.DEFAULT;
  }

  @Override
  protected double allowedError() {
    return 0.4; // One component a pixel cannot follow a mixture.
  }

  @ParameterizedTest
  @EnumSource
  void findsSixClustersInThreeBands(Start start) {
    Random random = new Random(1);
    DMatrixRMaj w = RandomMatrices.uniform(3, 6, random);
    DMatrixRMaj h = new DMatrixRMaj(6, 600);
    for (int pixel = 0; pixel < h.numCols; pixel++) {
      h.set(pixel % 6, pixel, 0.5 + random.nextDouble());
    }
    Tiles x = Tiles.of(RandomMatrices.noisy(Matrices.times(w, h), 0.005, random));
    assertThat(Fits.angle(new Onmf(start).fit(Problem.of(x, 6)).w(), w)).isLessThan(0.2);
  }

  @Test
  void assignsAPixelToOneEndmemberByAngleEvenInATie() {
    DMatrixRMaj w = new DMatrixRMaj(2, 2, true, 2, 0, 0, 100);
    float[][] h = new float[2][3];
    Onmf.DEFAULT.solver(w).solve(new float[][] {{4, 1, -1}, {4, 50, -1}}, 3, h);
    assertThat(h).isDeepEqualTo(new float[][] {{2, 0, 0}, {0, 0.5f, 0}});
  }

  @Test
  void unmixesSamsonAsWellAsTheBooksCode() {
    Tiles x = Fits.stack("scenes/samson/cube.tif");
    Factors factors = Onmf.DEFAULT.fit(Problem.of(x, 3));
    assertThat(Fits.angle(factors.w(), Fits.table("scenes/samson/spectra.csv"))).isLessThan(4.1);
    assertThat(Fits.error(x, factors)).isLessThan(0.10);
  }
}

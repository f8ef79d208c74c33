package nmfunmix.factor.nmu;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.Random;
import nmfunmix.factor.Factors;
import nmfunmix.factor.Fits;
import nmfunmix.factor.Model;
import nmfunmix.factor.ModelContract;
import nmfunmix.factor.Problem;
import nmfunmix.linalg.Tiles;
import org.ejml.data.DMatrixRMaj;
import org.ejml.dense.row.CommonOps_DDRM;
import org.ejml.dense.row.RandomMatrices_DDRM;
import org.junit.jupiter.api.Test;

class NmuTest extends ModelContract {
  @Override
  protected Model model() {
    return Nmu.DEFAULT;
  }

  /** Staying under the data costs some of the fit. */
  @Override
  protected double allowedError() {
    return 0.25;
  }

  @Test
  void staysUnderTheDataAndExtendsALowerRank() {
    Tiles x = Tiles.of(RandomMatrices_DDRM.rectangle(10, 80, 0.2, 1, new Random(1)));
    Nmu strict = new Nmu(1e4);
    Factors factors = strict.fit(Problem.of(x, 4));
    DMatrixRMaj rest = x.toMatrix();
    CommonOps_DDRM.multAdd(-1, factors.w(), factors.h().toMatrix(), rest);
    assertThat(CommonOps_DDRM.elementMin(rest)).isGreaterThan(-0.01);
    Factors fewer = strict.fit(Problem.of(x, 2));
    assertThat(fewer.h().row(1)).isEqualTo(factors.h().row(1));
    assertThat(Fits.error(x, factors)).isLessThan(Fits.error(x, fewer));
  }

  @Test
  void findsTheSwimmersBodyAndSixteenLimbs() {
    Tiles x = Fits.transposed(Fits.stack("other/swimmer.tif"));
    assertThat(Fits.error(x, model().fit(Problem.of(x, 17)))).isLessThan(0.05);
  }
}

package nmfunmix.factor.archetypal;

import static org.assertj.core.api.Assertions.assertThat;

import nmfunmix.factor.Factors;
import nmfunmix.factor.Fits;
import nmfunmix.factor.Model;
import nmfunmix.factor.ModelContract;
import nmfunmix.factor.Problem;
import nmfunmix.linalg.Matrices;
import nmfunmix.linalg.RandomMatrices;
import nmfunmix.linalg.Tiles;
import org.assertj.core.data.Offset;
import org.ejml.data.DMatrixRMaj;
import org.junit.jupiter.api.Test;

class ArchetypalTest extends ModelContract {
  @Override
  protected Model model() {
    return new Archetypal();
  }

  @Test
  void endsAtTheMostExtremePixelsWhenNoneIsPure() {
    DMatrixRMaj spectra = RandomMatrices.peaks(10, 2, 0.5);
    DMatrixRMaj h = new DMatrixRMaj(2, 5, true, 0.8, 0.7, 0.5, 0.3, 0.1, 0.2, 0.3, 0.5, 0.7, 0.9);
    Tiles x = Tiles.of(Matrices.times(spectra, h));

    Factors factors = model().fit(Problem.of(x, 2));

    assertThat(Fits.angle(factors.w(), x.select(new int[] {0, 4}).toMatrix())).isLessThan(0.01);
  }

  @Test
  void anAverageMovesToTheNearestPointOfItsCorners() {
    ConvexCombination average = new ConvexCombination(new double[] {0, 0});
    double[] target = {2, 2};

    assertThat(average.nearest(target, new double[] {1, 0}))
        .containsExactly(new double[] {1, 0}, Offset.offset(1e-12));
    assertThat(average.nearest(target, new double[] {0, 1}))
        .containsExactly(new double[] {0.5, 0.5}, Offset.offset(1e-12));
  }
}

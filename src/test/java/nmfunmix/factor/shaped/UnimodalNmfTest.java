package nmfunmix.factor.shaped;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import java.util.Arrays;
import java.util.Random;
import java.util.stream.IntStream;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import nmfunmix.factor.Fits;
import nmfunmix.factor.Model;
import nmfunmix.factor.ModelContract;
import nmfunmix.factor.Problem;
import nmfunmix.factor.nmf.Nmf;
import nmfunmix.linalg.GramNnls;
import nmfunmix.linalg.Matrices;
import nmfunmix.linalg.RandomMatrices;
import nmfunmix.linalg.Tiles;
import org.ejml.data.DMatrixRMaj;
import org.ejml.dense.row.CommonOps_DDRM;
import org.ejml.dense.row.RandomMatrices_DDRM;
import org.junit.jupiter.api.Test;

class UnimodalNmfTest extends ModelContract {
  @Override
  protected Model model() {
    return UnimodalNmf.DEFAULT;
  }

  @Property(tries = 200, seed = "1")
  void projectionMatchesTheBestOverEveryPeak(@ForAll long seed) {
    Random random = new Random(seed);
    double[] x = random.doubles(1 + random.nextInt(9), -0.5, 1).toArray();
    double[] projected = new double[x.length];
    Unimodal.project(x, projected);
    assertThat(Curves.peaks(projected)).isLessThanOrEqualTo(1);
    double error =
        IntStream.range(0, x.length).mapToDouble(i -> Math.pow(x[i] - projected[i], 2)).sum();
    double least =
        IntStream.range(0, x.length).mapToDouble(peak -> leastError(x, peak)).min().orElseThrow();
    assertThat(error).isCloseTo(least, within(1e-7));
  }

  @Test
  void separatesOverlappingPeaksThatPlainNmfMixes() {
    Random random = new Random(2);
    DMatrixRMaj w = RandomMatrices.peaks(160, 4, 0.25);
    DMatrixRMaj neverPure = RandomMatrices_DDRM.rectangle(4, 80, 0.4, 1, random);
    DMatrixRMaj x = RandomMatrices.noisy(Matrices.times(w, neverPure), 0.002, random);
    Problem problem = Problem.of(Tiles.of(x), 4);
    DMatrixRMaj found = model().fit(problem).w();
    assertThat(Fits.angle(Nmf.DEFAULT.fit(problem).w(), w)).isGreaterThan(12);
    assertThat(Fits.angle(found, w)).isLessThan(4);
    assertThat(Arrays.stream(Fits.columns(found)).map(Curves::peaks)).containsOnly(1);
  }

  /** A vector with its peak here is a nonnegative sum of boxes that all cover that place. */
  private static double leastError(double[] x, int peak) {
    DMatrixRMaj boxes = new DMatrixRMaj(x.length, (peak + 1) * (x.length - peak));
    for (int box = 0; box < boxes.numCols; box++) {
      for (int i = box % (peak + 1); i <= peak + box / (peak + 1); i++) {
        boxes.set(i, box, 1);
      }
    }
    DMatrixRMaj rest = new DMatrixRMaj(x);
    double[] h = new double[boxes.numCols];
    new GramNnls(h.length)
        .solve(Matrices.inner(boxes, boxes).data, Matrices.inner(boxes, rest).data, h);
    CommonOps_DDRM.multAdd(-1, boxes, new DMatrixRMaj(h), rest);
    return Matrices.dot(rest, rest);
  }
}

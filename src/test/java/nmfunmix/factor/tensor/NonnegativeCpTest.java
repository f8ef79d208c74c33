package nmfunmix.factor.tensor;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.List;
import java.util.Random;
import nmfunmix.Progress;
import nmfunmix.factor.Fits;
import nmfunmix.factor.KnownSpectra;
import nmfunmix.factor.Problem;
import nmfunmix.factor.Stopping;
import nmfunmix.linalg.Matrices;
import nmfunmix.linalg.Tiles;
import nmfunmix.linalg.Workers;
import org.ejml.data.DMatrixRMaj;
import org.ejml.dense.row.CommonOps_DDRM;
import org.junit.jupiter.api.Test;

class NonnegativeCpTest {
  private static final Unfolding THREE = new Unfolding(List.of(5, 8), List.of(600));

  @Test
  void recoversEveryFactorAtAnyOrderAndUnfolding() {
    for (Unfolding axes :
        List.of(
            THREE,
            new Unfolding(List.of(7), List.of(9, 70)),
            new Unfolding(List.of(4, 6), List.of(7, 9)),
            new Unfolding(List.of(4, 3, 5), List.of(6, 5)))) {
      Decomposition truth = Tensors.random(axes, 3, 0, 1);
      assertRecovers(NonnegativeCp.DEFAULT.fit(Problem.of(Tensors.matrix(truth), 3), axes), truth);
    }
  }

  @Test
  void recoversTheFactorsAroundMissingSamples() {
    Decomposition truth = Tensors.random(THREE, 3, 0, 2);
    Tiles x = Tensors.matrix(truth);
    Random random = new Random(3);
    for (int i = 0; i < 3000; i++) {
      x.set(random.nextInt(40), random.nextInt(600), Float.NaN);
    }
    assertRecovers(NonnegativeCp.DEFAULT.fit(Problem.of(x, 3), THREE), truth);
  }

  @Test
  void findsTheSameFactorsAtAnyScale() {
    Decomposition truth = Tensors.random(THREE, 3, 0, 4);
    for (double scale : new double[] {1e-9, 1e6}) {
      DMatrixRMaj x = Tensors.matrix(truth).toMatrix();
      CommonOps_DDRM.scale(scale, x);
      assertRecovers(NonnegativeCp.DEFAULT.fit(Problem.of(Tiles.of(x), 3), THREE), truth);
    }
  }

  @Test
  void extrapolationNeedsUnderHalfTheIterationsWhenIllConditioned() {
    Unfolding axes = new Unfolding(List.of(12, 14), List.of(40));
    double logRatios = 0;
    for (int seed = 0; seed < 5; seed++) {
      Problem problem = Problem.of(Tensors.matrix(Tensors.peaked(axes, 5, seed)), 5);
      Decomposition plain =
          new NonnegativeCp(1, false).fit(problem.until(new Stopping(100, -1)), axes);
      Decomposition quick =
          new NonnegativeCp(1, true).fit(problem.until(new Stopping(50, -1)), axes);
      logRatios += Math.log(quick.outcome().loss() / plain.outcome().loss());
    }
    assertThat(logRatios).isNegative();
  }

  @Test
  void givesIdenticalFactorsOnAnyNumberOfThreads() {
    Unfolding axes = new Unfolding(List.of(3, 4), List.of(3000));
    Tiles x = Tensors.matrix(Tensors.random(axes, 3, 0, 6));
    Problem one = Problem.of(x, 2);
    Problem many =
        new Problem(x, 2, KnownSpectra.NONE, 0, Stopping.DEFAULT, new Workers(3, Progress.NONE));
    assertThat(NonnegativeCp.DEFAULT.fit(many, axes).h().toMatrix().data)
        .isEqualTo(NonnegativeCp.DEFAULT.fit(one, axes).h().toMatrix().data);
  }

  private static void assertRecovers(Decomposition found, Decomposition truth) {
    for (int axis = 0; axis < truth.unfolding().order(); axis++) {
      DMatrixRMaj factor = Matrices.transpose(found.factors().get(axis).toMatrix());
      DMatrixRMaj expected = Matrices.transpose(truth.factors().get(axis).toMatrix());
      assertThat(Fits.angle(factor, expected))
          .as("axis %d of %s", axis, truth.unfolding())
          .isLessThan(0.5);
    }
  }
}

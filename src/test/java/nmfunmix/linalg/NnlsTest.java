package nmfunmix.linalg;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.Arrays;
import java.util.Random;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.constraints.IntRange;
import org.ejml.data.DMatrixRMaj;
import org.ejml.dense.row.CommonOps_DDRM;
import org.ejml.dense.row.MatrixFeatures_DDRM;
import org.junit.jupiter.api.Test;

class NnlsTest {
  @Property(tries = 120, seed = "1")
  void meetsTheOptimalityConditionsForAnyShapeAndScale(
      @ForAll @IntRange(min = 1, max = 30) int bands,
      @ForAll @IntRange(min = 1, max = 14) int rank,
      @ForAll @IntRange(min = -9, max = 6) int exponent,
      @ForAll boolean degenerate,
      @ForAll long seed) {
    Random random = new Random(seed);
    DMatrixRMaj w = RandomMatrices.uniform(bands, rank, random);
    if (degenerate) {
      Matrices.setColumn(w, rank / 2, new double[bands]);
      Matrices.setColumn(w, rank - 1, Matrices.column(w, 0));
    }
    DMatrixRMaj x = Matrices.times(w, RandomMatrices.sparse(rank, 60, random));
    x = RandomMatrices.noisy(x, random.nextInt(3) * 0.2, random);
    CommonOps_DDRM.scale(Math.pow(10, exponent), x);
    CommonOps_DDRM.scale(Math.pow(10, random.nextInt(13) - 6), w);
    assertOptimal(x, w);
  }

  @Test
  void solvesTheLargestRank() {
    Random random = new Random(1);
    DMatrixRMaj w = RandomMatrices.peaks(150, 100, 1.5);
    DMatrixRMaj x = Matrices.times(w, RandomMatrices.sparse(100, 20, random));
    assertOptimal(RandomMatrices.noisy(x, 0.05, random), w);
  }

  @Test
  void recoversAbundancesOfVerySimilarSpectra() {
    DMatrixRMaj w = RandomMatrices.peaks(32, 5, 2.5);
    DMatrixRMaj h = RandomMatrices.sparse(5, 1300, new Random(2));
    Tiles found = Nnls.solve(Tiles.of(Matrices.times(w, h)), w, Workers.SERIAL);
    assertThat(MatrixFeatures_DDRM.isIdentical(found.toMatrix(), h, 1e-3)).isTrue();
  }

  @Test
  void givesZerosForZeroSpectra() {
    Tiles x = Tiles.of(RandomMatrices.uniform(3, 4, new Random(3)));
    assertThat(Nnls.solve(x, new DMatrixRMaj(3, 2), Workers.SERIAL).toMatrix().data)
        .containsOnly(0);
  }

  @Property(tries = 40, seed = "1")
  void hullGivesTheNearestPointWithSumAtMostOne(
      @ForAll @IntRange(min = 1, max = 12) int bands,
      @ForAll @IntRange(min = 1, max = 10) int rank,
      @ForAll long seed) {
    Random random = new Random(seed);
    DMatrixRMaj w = RandomMatrices.uniform(bands, rank, random);
    DMatrixRMaj x = RandomMatrices.noisy(RandomMatrices.uniform(bands, 30, random), 0.5, random);
    DMatrixRMaj h =
        Products.solve(Tiles.of(x), rank, () -> new HullProjection(w), Workers.SERIAL).toMatrix();
    DMatrixRMaj slopes = Matrices.inner(w, CommonOps_DDRM.subtract(Matrices.times(w, h), x, null));
    assertThat(CommonOps_DDRM.elementMin(h)).isNotNegative();
    assertThat(CommonOps_DDRM.elementMax(CommonOps_DDRM.sumCols(h, null))).isLessThan(1 + 1e-6);
    for (int j = 0; j < x.numCols; j++) {
      // At the optimum, no vertex of the hull (the origin included) lies downhill.
      double[] slope = Matrices.column(slopes, j);
      double lowest = Math.min(0, Arrays.stream(slope).min().orElseThrow());
      assertThat(Vectors.dot(slope, Matrices.column(h, j))).isLessThan(lowest + 1e-4);
    }
  }

  private static void assertOptimal(DMatrixRMaj x, DMatrixRMaj w) {
    DMatrixRMaj h = Nnls.solve(Tiles.of(x), w, Workers.SERIAL).toMatrix();
    DMatrixRMaj residual = CommonOps_DDRM.subtract(Matrices.times(w, h), x, null);
    DMatrixRMaj unit = w.copy();
    Matrices.normaliseColumns(unit);
    DMatrixRMaj gradient = Matrices.inner(unit, residual);
    double worst = 0;
    for (int j = 0; j < x.numCols; j++) {
      double length = Vectors.norm(Matrices.column(x, j)) + Double.MIN_NORMAL;
      for (int k = 0; k < w.numCols; k++) {
        double slope = gradient.get(k, j) / length;
        worst = Math.max(worst, h.get(k, j) > 0 ? Math.abs(slope) : -slope);
      }
    }
    assertThat(CommonOps_DDRM.elementMin(h)).isNotNegative();
    assertThat(worst).isLessThan(1e-4);
  }
}

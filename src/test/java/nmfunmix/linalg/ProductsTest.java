package nmfunmix.linalg;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;
import static org.assertj.core.api.Assertions.withinPercentage;

import java.util.Arrays;
import java.util.Random;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.constraints.IntRange;
import nmfunmix.Progress;
import org.ejml.data.DMatrixRMaj;
import org.ejml.dense.row.CommonOps_DDRM;
import org.ejml.dense.row.SingularOps_DDRM;
import org.ejml.dense.row.SpecializedOps_DDRM;
import org.junit.jupiter.api.Test;

class ProductsTest {
  @Property(tries = 30, seed = "1")
  void agreeWithDenseAlgebra(
      @ForAll @IntRange(min = 1, max = 11) int bands,
      @ForAll @IntRange(min = 1, max = 9) int rank,
      @ForAll @IntRange(min = 1, max = 1600) int pixels) {
    Random random = new Random(pixels);
    DMatrixRMaj x = RandomMatrices.uniform(bands, pixels, random);
    DMatrixRMaj w = RandomMatrices.uniform(bands, rank, random);
    DMatrixRMaj h = RandomMatrices.uniform(rank, pixels, random);
    Workers workers = Workers.SERIAL;
    assertClose(Products.inner(w, Tiles.of(x), workers).toMatrix(), Matrices.inner(w, x));
    assertClose(
        Products.cross(Tiles.of(x), Tiles.of(h), workers), CommonOps_DDRM.multTransB(x, h, null));
    assertClose(Products.gram(Tiles.of(x), workers), CommonOps_DDRM.multTransB(x, x, null));
    DMatrixRMaj residual = CommonOps_DDRM.subtract(x, Matrices.times(w, h), null);
    assertThat(Products.squaredError(Tiles.of(x), w, Tiles.of(h), workers))
        .isCloseTo(SpecializedOps_DDRM.elementSumSq(residual), withinPercentage(1e-3));
  }

  @Test
  void sumsAreTheSameOnAnyNumberOfThreads() {
    Tiles x = Tiles.of(RandomMatrices.uniform(5, 20_000, new Random(1)));
    assertThat(Products.gram(x, new Workers(7, Progress.NONE)).data)
        .isEqualTo(Products.gram(x, Workers.SERIAL).data);
  }

  @Property(tries = 8, seed = "1")
  void subspaceHasTheLeadingSingularValues(@ForAll @IntRange(min = 4, max = 200) int bands) {
    Random random = new Random(bands);
    DMatrixRMaj clean =
        Matrices.times(RandomMatrices.peaks(bands, 4, 1), RandomMatrices.sparse(4, 520, random));
    DMatrixRMaj x = RandomMatrices.noisy(clean, 0.01, random);
    Subspace subspace = Subspace.leading(Tiles.of(x), 4, Workers.SERIAL);
    double[] singular = SingularOps_DDRM.singularValues(x);
    DMatrixRMaj gram = Products.gram(subspace.project(Tiles.of(x), Workers.SERIAL), Workers.SERIAL);
    for (int k = 0; k < 4; k++) {
      double energy = singular[k] * singular[k];
      assertThat(subspace.energies()[k]).isCloseTo(energy, withinPercentage(0.1));
      assertThat(gram.get(k, k)).isCloseTo(energy, withinPercentage(0.1));
    }
  }

  @Test
  void subspaceOfZerosIsStillOrthonormal() {
    DMatrixRMaj basis = Subspace.leading(new Tiles(100, 3), 2, Workers.SERIAL).basis();
    assertClose(Matrices.inner(basis, basis), CommonOps_DDRM.identity(2));
  }

  @Test
  void simplexProjectionShiftsAndClips() {
    double[] v = {0.9, -3, 0.5, 0.1};
    SimplexProjection.project(v, 1);
    assertThat(v).containsExactly(new double[] {0.7, 0, 0.3, 0}, within(1e-12));
  }

  @Test
  void rankingPutsTheFirstOfEqualValuesFirst() {
    float[] values = {1, 5, 3, 5, 4};
    assertThat(Ranking.largest(values)).isEqualTo(1);
    assertThat(Ranking.largest(values, 3)).containsExactly(1, 3, 4);
  }

  private static void assertClose(DMatrixRMaj found, DMatrixRMaj expected) {
    double largest = Arrays.stream(expected.data).max().orElseThrow();
    assertThat(found.data).containsExactly(expected.data, within(1e-5 * largest));
  }
}

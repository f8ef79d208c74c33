package nmfunmix.factor.hierarchical;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.Arrays;
import java.util.Random;
import java.util.stream.IntStream;
import nmfunmix.factor.ClusterTree;
import nmfunmix.factor.Factors;
import nmfunmix.factor.Fits;
import nmfunmix.factor.Model;
import nmfunmix.factor.ModelContract;
import nmfunmix.factor.Problem;
import nmfunmix.linalg.Matrices;
import nmfunmix.linalg.RandomMatrices;
import nmfunmix.linalg.Tiles;
import nmfunmix.sim.Score;
import org.ejml.data.DMatrixRMaj;
import org.junit.jupiter.api.Test;

class HierarchicalNmfTest extends ModelContract {
  @Override
  protected Model model() {
    return HierarchicalNmf.DEFAULT;
  }

  /** Its spectra are the centres of clusters, and this mixture has few pure pixels. */
  @Override
  protected double allowedError() {
    return 0.3;
  }

  @Test
  void splitsUnlikeFamiliesBeforeTheirMembers() {
    Random random = new Random(1);
    DMatrixRMaj w = new DMatrixRMaj(4, 4, true, 3, 2, 0, 0, 2, 3, 0, 0, 0, 0, 3, 1, 0, 0, 1, 3);
    DMatrixRMaj h = new DMatrixRMaj(4, 400);
    IntStream.range(0, 400).forEach(i -> h.set(i % 4, i, 1 + random.nextDouble()));
    Tiles x = Tiles.of(RandomMatrices.noisy(Matrices.times(w, h), 0.02, random));
    Factors grown = HierarchicalNmf.DEFAULT.fit(Problem.of(x, 4));
    ClusterTree tree = grown.tree().orElseThrow();
    assertThat(Fits.angle(grown.w(), w)).isLessThan(0.2);
    assertThat(tree.shares()).containsExactly(1, 0.5, 0.5, 0.25, 0.25, 0.25, 0.25);
    int[] match = Score.matching(Fits.columns(grown.w()), Fits.columns(w));
    int[] parents = Arrays.stream(match).map(k -> tree.parents()[tree.leaves()[k]]).toArray();
    assertThat(parents[0]).isEqualTo(parents[1]).isNotEqualTo(parents[2]);
    assertThat(parents[2]).isEqualTo(parents[3]);
  }
}

package nmfunmix.factor.hierarchical;

import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.List;
import java.util.Set;
import java.util.stream.IntStream;
import nmfunmix.factor.ClusterTree;
import nmfunmix.factor.Factors;
import nmfunmix.factor.Model;
import nmfunmix.factor.ModelType;
import nmfunmix.factor.Problem;
import nmfunmix.factor.Trait;
import nmfunmix.linalg.Matrices;
import nmfunmix.linalg.Nnls;
import nmfunmix.linalg.Tiles;
import nmfunmix.linalg.Workers;
import org.ejml.data.DMatrixRMaj;

/**
 * Hierarchical rank-two NMF: splits the pixels in two by a rank-two NMF, then splits whichever
 * cluster gains most by it, until there are as many clusters as components (Gillis, <i>Nonnegative
 * Matrix Factorization</i>, section 8.7.2). A cluster's endmember is its leading singular vector.
 * It suits scenes in which most pixels are nearly pure.
 */
public record HierarchicalNmf() implements Model {
  public static final HierarchicalNmf DEFAULT = new HierarchicalNmf();

  public static final ModelType TYPE =
      ModelType.of("hierarchical", "Hierarchical (a tree of clusters)", DEFAULT);

  private record Leaf(int node, Cluster cluster, List<Cluster> halves) {
    /** How far a split lowers the error of one spectrum per cluster. */
    double gain() {
      return halves.isEmpty()
          ? Double.NEGATIVE_INFINITY
          : halves.get(0).energy() + halves.get(1).energy() - cluster.energy();
    }
  }

  @Override
  public Set<Trait> traits() {
    return Set.of(Trait.RANK_ABOVE_BANDS);
  }

  @Override
  public Factors fit(Problem problem) {
    Tiles x = problem.x();
    Workers workers = problem.workers();
    int rank = problem.rank();
    int[] parents = new int[2 * rank - 1];
    double[] shares = new double[parents.length];
    parents[0] = -1;
    shares[0] = 1;
    Cluster root = Cluster.of(x, IntStream.range(0, x.columns()).toArray(), workers);
    List<Leaf> leaves = new ArrayList<>(List.of(new Leaf(0, root, root.halves(x, workers))));
    for (int node = 1; node < parents.length; ) {
      Leaf split = Collections.max(leaves, Comparator.comparingDouble(Leaf::gain));
      leaves.remove(split);
      // With fewer kinds of pixel than components, the last ones repeat a spectrum and are empty.
      Cluster empty = new Cluster(new int[0], 0, split.cluster.plane());
      boolean grows = !split.halves.isEmpty();
      for (Cluster half : grows ? split.halves : List.of(split.cluster, empty)) {
        parents[node] = split.node;
        shares[node] = (double) half.members().length / x.columns();
        boolean more = grows && node < parents.length - 2;
        leaves.add(new Leaf(node++, half, more ? half.halves(x, workers) : List.of()));
      }
      workers.report("Splitting clusters", (double) leaves.size() / rank);
    }
    DMatrixRMaj w = new DMatrixRMaj(x.rows(), rank);
    for (int k = 0; k < rank; k++) {
      Matrices.setColumn(w, k, leaves.get(k).cluster.spectrum());
    }
    Factors factors = new Factors(w, Nnls.solve(x, w, workers), new int[0], rank - 1, true);
    return factors.withTree(
        new ClusterTree(parents, shares, leaves.stream().mapToInt(Leaf::node).toArray()));
  }
}

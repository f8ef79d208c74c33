package nmfunmix.factor;

import java.util.List;
import java.util.stream.IntStream;

/**
 * How the columns of X were split.
 *
 * @param parents for each node, its parent, or -1 for the root
 * @param shares for each node, the share of the columns in it
 * @param leaves for each column of W, its node
 */
public record ClusterTree(int[] parents, double[] shares, int[] leaves) {
  /** The same tree for the columns of W in this order, renumbered so that leaf k is node k. */
  public ClusterTree inOrder(List<Integer> order) {
    IntStream leavesFirst = order.stream().mapToInt(k -> leaves[k]);
    List<Integer> nodes =
        IntStream.concat(leavesFirst, IntStream.range(0, parents.length))
            .distinct()
            .boxed()
            .toList();
    return new ClusterTree(
        nodes.stream().mapToInt(node -> nodes.indexOf(parents[node])).toArray(),
        nodes.stream().mapToDouble(node -> shares[node]).toArray(),
        IntStream.range(0, leaves.length).toArray());
  }
}

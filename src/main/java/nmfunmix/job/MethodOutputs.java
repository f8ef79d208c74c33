package nmfunmix.job;

import java.util.List;
import java.util.Locale;
import java.util.stream.IntStream;
import nmfunmix.factor.ClusterTree;
import nmfunmix.report.Charts;
import nmfunmix.unmix.Result;

/** The outputs that only some methods have. */
final class MethodOutputs {
  private MethodOutputs() {}

  static List<Output> of(Result result) {
    List<String> names = result.solution().endmembers().names();
    return result.solution().byproducts().tree().stream()
        .<Output>map(
            tree ->
                new Output.Chart(
                    "tree", () -> Charts.tree("tree", tree.parents(), labels(tree, names))))
        .toList();
  }

  /** The leaves come first, in the order of the components. */
  private static List<String> labels(ClusterTree tree, List<String> names) {
    return IntStream.range(0, tree.shares().length)
        .mapToObj(
            node ->
                (node < names.size() ? names.get(node) + ": " : "")
                    + String.format(Locale.ROOT, "%.3g%%", 100 * tree.shares()[node]))
        .toList();
  }
}

package nmfunmix.unmix.endmember;

import java.util.List;
import java.util.Optional;
import nmfunmix.factor.ClusterTree;

/**
 * What some methods find besides the spectra. It holds for the image that was learnt from alone.
 *
 * @param tree how hierarchical NMF split the samples
 * @param maps [component][pixel]: the model's own abundances of every pixel of the sample's cube
 */
public record Byproducts(Optional<ClusterTree> tree, Optional<float[][]> maps) {
  public static final Byproducts NONE = new Byproducts(Optional.empty(), Optional.empty());

  /** The same for the components in this order. */
  public Byproducts inOrder(List<Integer> order) {
    return new Byproducts(
        tree.map(found -> found.inOrder(order)),
        maps.map(all -> order.stream().map(k -> all[k]).toArray(float[][]::new)));
  }

  public Byproducts withoutMaps() {
    return new Byproducts(tree, Optional.empty());
  }
}

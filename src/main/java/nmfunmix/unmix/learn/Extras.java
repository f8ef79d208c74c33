package nmfunmix.unmix.learn;

import java.util.List;
import nmfunmix.factor.hierarchical.Tree;
import org.jspecify.annotations.Nullable;

/**
 * What some models find besides the spectra. It holds for the image that was learnt from alone.
 *
 * @param tree how hierarchical NMF split the samples
 * @param maps [component][pixel]: the model's own abundances, where they are kept; else empty
 */
public record Extras(@Nullable Tree tree, float[][] maps) {
  public static final Extras NONE = new Extras(null, new float[0][]);

  /** The same for the components in this order. */
  public Extras inOrder(List<Integer> order) {
    return new Extras(
        tree == null ? null : tree.inOrder(order),
        maps.length == 0 ? maps : order.stream().map(k -> maps[k]).toArray(float[][]::new));
  }
}

package nmfunmix.unmix.tensor;

import java.util.List;
import nmfunmix.cube.Cube;
import nmfunmix.factor.Convergence;

/**
 * A factorized image: a sample is Σ map × the product of the profiles along the axes that are not
 * spatial. Close it to free any temporary files.
 *
 * @param profiles one for each axis but that of the pixels; each curve sums to 1
 * @param spectra the product of the profiles along the folded band axis, as [component][band]
 * @param maps per component, its signal summed over all the axes that are not spatial
 * @param residual one band: the root mean square misfit, in the image's units
 * @param relativeError ‖X − model‖ / ‖X‖
 */
public record TensorResult(
    List<Profiles> profiles,
    double[][] spectra,
    Cube maps,
    Cube residual,
    double relativeError,
    Convergence outcome)
    implements AutoCloseable {
  @Override
  public void close() {
    maps.close();
    residual.close();
  }
}

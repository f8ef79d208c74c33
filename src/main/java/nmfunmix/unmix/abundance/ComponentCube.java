package nmfunmix.unmix.abundance;

import java.util.Arrays;
import nmfunmix.cube.Cube;
import nmfunmix.cube.CubeView;
import nmfunmix.linalg.Kernels;

/**
 * One component's own cube, or the image without it.
 *
 * @param source the image
 * @param spectrum that component's, summing to 1
 * @param removed false for the component alone, true for all the rest
 */
public record ComponentCube(
    Cube source, Cube intensities, int component, double[] spectrum, boolean removed)
    implements CubeView {
  @Override
  public void read(long first, int count, float[][] into) {
    float[][] amounts = new float[intensities.bands().count()][count];
    intensities.read(first, count, amounts);
    if (removed) {
      source.read(first, count, into);
    }
    for (int band = 0; band < spectrum.length; band++) {
      if (!removed) {
        Arrays.fill(into[band], 0, count, 0);
      }
      float weight = (float) (removed ? -spectrum[band] : spectrum[band]);
      Kernels.addScaled(weight, amounts[component], count, into[band]);
    }
  }
}

package nmfunmix.unmix.abundance;

import nmfunmix.cube.Cube;
import nmfunmix.cube.CubeView;
import nmfunmix.linalg.Kernels;

/**
 * Intensities, or their errors, as fractions: vₖ / sₖ over Σ hⱼ / sⱼ. A pixel without any signal
 * has fractions of 0.
 *
 * @param source the values v
 * @param intensities the h
 * @param brightness the s
 */
public record Fractions(Cube source, Cube intensities, double[] brightness) implements CubeView {
  @Override
  public void read(long first, int count, float[][] into) {
    float[] totals = new float[count];
    intensities.read(first, count, into);
    for (int k = 0; k < brightness.length; k++) {
      Kernels.addScaled((float) (1 / brightness[k]), into[k], count, totals);
    }
    source.read(first, count, into);
    for (int k = 0; k < brightness.length; k++) {
      float inverse = (float) (1 / brightness[k]);
      for (int i = 0; i < count; i++) {
        into[k][i] = totals[i] == 0 ? 0 : into[k][i] * inverse / totals[i];
      }
    }
  }
}

package nmfunmix.unmix.prepare;

import nmfunmix.cube.Cube;
import nmfunmix.cube.CubeView;
import org.jspecify.annotations.Nullable;

/**
 * (raw − dark) / (white − dark), or the part of it for which there are references. It is NaN where
 * white is not above dark.
 */
record Reflectance(Cube source, @Nullable Cube dark, @Nullable Cube white) implements CubeView {
  @Override
  public void read(long first, int count, float[][] into) {
    int bands = bands().count();
    source.read(first, count, into);
    float[][] low = new float[bands][count];
    if (dark != null) {
      dark.read(first, count, low);
      for (int band = 0; band < bands; band++) {
        for (int i = 0; i < count; i++) {
          into[band][i] -= low[band][i];
        }
      }
    }
    if (white != null) {
      float[][] high = new float[bands][count];
      white.read(first, count, high);
      for (int band = 0; band < bands; band++) {
        for (int i = 0; i < count; i++) {
          float span = high[band][i] - low[band][i];
          into[band][i] = span > 0 ? into[band][i] / span : Float.NaN;
        }
      }
    }
  }
}

package nmfunmix.unmix.prepare;

import java.util.Optional;
import nmfunmix.cube.Cube;
import nmfunmix.cube.CubeView;

/**
 * (raw − dark) / (white − dark), or the part of it for which there are references. It is NaN where
 * white is not above dark.
 */
record Reflectance(Cube source, Optional<Cube> dark, Optional<Cube> white) implements CubeView {
  @Override
  public void read(long first, int count, float[][] into) {
    int bands = bands().count();
    source.read(first, count, into);
    float[][] low = new float[bands][count];
    if (dark.isPresent()) {
      dark.get().read(first, count, low);
      for (int band = 0; band < bands; band++) {
        for (int i = 0; i < count; i++) {
          into[band][i] -= low[band][i];
        }
      }
    }
    if (white.isPresent()) {
      float[][] high = new float[bands][count];
      white.get().read(first, count, high);
      for (int band = 0; band < bands; band++) {
        for (int i = 0; i < count; i++) {
          float span = high[band][i] - low[band][i];
          into[band][i] = span > 0 ? into[band][i] / span : Float.NaN;
        }
      }
    }
  }
}

package nmfunmix.unmix.prepare;

import nmfunmix.cube.Cube;
import nmfunmix.cube.CubeView;

/** A cube in which saturated and infinite samples are NaN. */
record Unclipped(Cube source, float saturation) implements CubeView {
  @Override
  public void read(long first, int count, float[][] into) {
    source.read(first, count, into);
    for (int band = 0; band < bands().count(); band++) {
      float[] row = into[band];
      for (int i = 0; i < count; i++) {
        if (row[i] >= saturation || row[i] == Float.NEGATIVE_INFINITY) {
          row[i] = Float.NaN;
        }
      }
    }
  }
}

package nmfunmix.unmix.pool;

import nmfunmix.cube.Cube;
import nmfunmix.cube.CubeView;

/**
 * A cube whose missing samples are interpolated from the bands beside them, for images in which
 * hardly a pixel is complete. A pixel that lacks more than half its samples stays as it is.
 */
record Mended(Cube source) implements CubeView {

  @Override
  public void read(long first, int count, float[][] into) {
    source.read(first, count, into);
    for (int i = 0; i < count; i++) {
      int missing = 0;
      for (float[] band : into) {
        missing += Float.isNaN(band[i]) ? 1 : 0;
      }
      if (missing > 0 && 2 * missing <= into.length) {
        mend(into, i);
      }
    }
  }

  private static void mend(float[][] tile, int i) {
    int before = -1;
    for (int after = 0; after <= tile.length; after++) {
      if (after == tile.length || !Float.isNaN(tile[after][i])) {
        float from = tile[before < 0 ? after : before][i];
        float to = after < tile.length ? tile[after][i] : from;
        for (int b = before + 1; b < after; b++) {
          tile[b][i] = from + (to - from) * (b - before) / (after - before);
        }
        before = after;
      }
    }
  }
}

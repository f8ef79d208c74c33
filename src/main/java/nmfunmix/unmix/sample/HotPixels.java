package nmfunmix.unmix.sample;

import java.util.Arrays;
import nmfunmix.cube.Grid;
import nmfunmix.unmix.noise.NoiseModel;

/**
 * Finds the pixels that must not be learnt from: those with a missing sample, and hot ones.
 *
 * <p>A sample is a spike if it is far above all its neighbours in the image. A pixel is hot if it
 * has a spike that the bands beside it do not share (a cosmic ray, or a bad element of a line
 * detector), or spikes in nearly all bands (a bad element of a camera). A lone pixel of a real
 * material is neither, since its spectrum is a broad peak.
 */
final class HotPixels {
  /** Optics blur a point so that its brightest neighbour has at least a third of its height. */
  private static final float CONTRAST = 3;

  /** Noise deviations above that contrast; photon noise has a long tail. */
  private static final double MARGIN = 8;

  private static final double NEARLY_ALL = 0.8;

  private final float[] margins;
  private final int bandStep;
  private final boolean isPicture;

  HotPixels(NoiseModel noise, Grid grid) {
    isPicture = grid.width() > 1 && grid.height() > 1;
    margins = new float[noise.offset().length];
    for (int b = 0; b < margins.length; b++) {
      margins[b] = (float) (MARGIN * Math.sqrt(noise.variance(b, 2 * noise.gain())));
    }
    bandStep = 1 + margins.length / 100; // On a fine grid, a cosmic ray covers several bands.
  }

  /** Sets {@code unusable[row][x]} for {@code rows[row][band][x]}, which has no offset. */
  void mark(float[][][] rows, int height, int width, boolean[][] unusable) {
    int[] spikes = new int[width];
    for (int r = 0; r < height; r++) {
      Arrays.fill(spikes, 0);
      for (int b = 0; b < margins.length; b++) {
        float[] values = rows[r][b];
        float margin = margins[b];
        float before = width > 1 ? values[1] : 0;
        for (int x = 0; x < width; x++) {
          float value = values[x];
          if (!(value - CONTRAST * before <= margin)) {
            spikes[x] += spikeCount(rows, height, width, r, b, x);
          }
          before = value;
        }
      }
      for (int x = 0; x < width; x++) {
        unusable[r][x] = spikes[x] >= NEARLY_ALL * margins.length;
      }
    }
  }

  /** 0 for a sound sample, 1 for a spike, and the number of bands if it condemns its pixel. */
  private int spikeCount(float[][][] rows, int height, int width, int r, int b, int x) {
    float value = rows[r][b][x];
    if (Float.isNaN(value)) {
      return margins.length;
    }
    float limit = (value - margins[b]) / CONTRAST;
    int lower = 0;
    for (int j = Math.max(0, r - 1); j <= Math.min(height - 1, r + 1); j++) {
      for (int i = Math.max(0, x - 1); i <= Math.min(width - 1, x + 1); i++) {
        float neighbour = rows[j][b][i];
        if ((j != r || i != x) && neighbour >= limit) {
          return 0;
        }
        lower += neighbour < limit ? 1 : 0;
      }
    }
    if (limit <= 0 || lower == 0 || !isPicture) {
      return 0; // Too few neighbours to tell, as in a list of spectra.
    }
    boolean shared =
        (b >= bandStep && rows[r][b - bandStep][x] >= limit)
            || (b + bandStep < margins.length && rows[r][b + bandStep][x] >= limit);
    return shared ? 1 : margins.length;
  }
}

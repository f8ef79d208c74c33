package nmfunmix.unmix.abundance;

import nmfunmix.linalg.Tiles;

/** The pixels of a tile that lack some samples, packed into a tile of their own. */
final class Gaps {
  /** Their samples, with 0 for a missing one. */
  final float[][] y;

  /** 1 for a sample that is there, 0 for a missing one. */
  final float[][] present;

  final float[][] h;
  final float[][] errors;
  final int[] pixels = new int[Tiles.WIDTH];
  int count;

  private final WhitenedSystem system;
  private final float[] fitted = new float[Tiles.WIDTH];

  Gaps(WhitenedSystem system) {
    this.system = system;
    y = Tiles.workspace(system.bands);
    present = Tiles.workspace(system.bands);
    h = Tiles.workspace(system.rank);
    errors = Tiles.workspace(system.rank);
  }

  /** Packs the listed pixels of the tile. */
  void gather(float[][] tile) {
    for (int b = 0; b < tile.length; b++) {
      for (int p = 0; p < count; p++) {
        float value = tile[b][pixels[p]];
        boolean there = Float.isFinite(value);
        y[b][p] = there ? value : 0;
        present[b][p] = there ? 1 : 0;
      }
    }
  }

  /** Copies their columns of a tile's abundances into {@link #h}. */
  void take(float[][] tileH) {
    for (int k = 0; k < h.length; k++) {
      for (int p = 0; p < count; p++) {
        h[k][p] = tileH[k][pixels[p]];
      }
    }
  }

  /** Copies packed rows back to their pixels. */
  void scatter(float[][] packed, float[][] rows) {
    for (int k = 0; k < packed.length; k++) {
      for (int p = 0; p < count; p++) {
        rows[k][pixels[p]] = packed[k][p];
      }
    }
  }

  /**
   * Sets the tile's missing samples to the values that {@link #h} fits, which leave no residual.
   */
  void fill(float[][] tile) {
    for (int b = 0; b < tile.length; b++) {
      system.fitted(b, h, count, fitted);
      for (int p = 0; p < count; p++) {
        if (present[b][p] == 0) {
          tile[b][pixels[p]] = fitted[p];
        }
      }
    }
  }
}

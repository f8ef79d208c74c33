package nmfunmix.unmix.learn;

import java.util.ArrayList;
import java.util.List;
import java.util.SplittableRandom;
import nmfunmix.cube.Cube;
import nmfunmix.linalg.Tiles;
import nmfunmix.linalg.Workers;

/**
 * Some pixels of an image, as they are but for the detector's offset.
 *
 * @param share the part of the image that was looked at to find them, 1 if it was all of it
 */
public record Sample(List<Pixel> pixels, int bands, double share) {
  /** Neighbours share a cache line, so reading a few together costs no more than reading one. */
  private static final int RUN = 4;

  private static final int RUNS_PER_TASK = 128;

  /** Where few pixels are usable, the search is made at most this many times denser at a time. */
  private static final double DENSER = 16;

  /** One pixel's number and its value in each band. */
  public record Pixel(long number, float[] values) {
    /** Column {@code i} of a tile. */
    static Pixel of(long number, float[][] tile, int i, double[] offset) {
      float[] values = new float[tile.length];
      for (int band = 0; band < values.length; band++) {
        values[band] = tile[band][i] - (float) offset[band];
      }
      return new Pixel(number, values);
    }

    /** How many of its samples are NaN. */
    public int missing() {
      int missing = 0;
      for (float value : values) {
        missing += Float.isNaN(value) ? 1 : 0;
      }
      return missing;
    }
  }

  /**
   * About {@code size} pixels that miss no sample, spread evenly; all of them if there are fewer.
   */
  public static Sample of(Cube cube, double[] offset, int size, Workers workers) {
    return of(cube, offset, size, 0, workers);
  }

  /** The same, with pixels that miss at most {@code gaps} samples. */
  public static Sample of(Cube cube, double[] offset, int size, int gaps, Workers workers) {
    double share = (double) size / cube.grid().pixels();
    while (true) {
      share = share > 0.5 ? 1 : share;
      List<Pixel> found = draw(cube, offset, share, gaps, workers);
      if (share == 1 || found.size() >= size / 2) {
        return new Sample(found, offset.length, share);
      }
      share *= Math.min(DENSER, size / (found.size() + 1.0));
    }
  }

  /** The pixels as the columns of a matrix. */
  public Tiles matrix() {
    Tiles x = new Tiles(bands, pixels.size());
    for (int column = 0; column < pixels.size(); column++) {
      float[][] tile = x.tile(column / Tiles.WIDTH);
      float[] values = pixels.get(column).values();
      for (int band = 0; band < bands; band++) {
        tile[band][column % Tiles.WIDTH] = values[band];
      }
    }
    return x;
  }

  /** Subtracts each band's offset from a tile, in place. */
  static void removeOffset(float[][] tile, double[] offset) {
    for (int band = 0; band < tile.length; band++) {
      if (offset[band] != 0) {
        subtract((float) offset[band], tile[band]);
      }
    }
  }

  private static void subtract(float level, float[] values) {
    for (int i = 0; i < values.length; i++) {
      values[i] -= level;
    }
  }

  /** Cuts the image into equal strata, and reads one run from a random place in each. */
  private static List<Pixel> draw(
      Cube cube, double[] offset, double share, int gaps, Workers workers) {
    long total = cube.grid().pixels();
    int run = share == 1 ? Tiles.WIDTH : RUN;
    double stratum = run / share;
    long runs = (long) Math.ceil(total / stratum);
    List<Pixel> found = new ArrayList<>();
    int perTask = share == 1 ? 4 : RUNS_PER_TASK;
    workers
        .map(
            (int) ((runs + perTask - 1) / perTask),
            task -> {
              SplittableRandom random = new SplittableRandom(task);
              float[][] tile = new float[offset.length][run];
              List<Pixel> own = new ArrayList<>();
              for (long s = (long) task * perTask; s < Math.min(runs, (task + 1L) * perTask); s++) {
                long first = (long) (s * stratum + random.nextDouble() * (stratum - run));
                int count = (int) Math.min(run, total - first);
                if (count > 0) {
                  cube.read(first, count, tile);
                }
                for (int i = 0; i < count; i++) {
                  Pixel pixel = Pixel.of(first + i, tile, i, offset);
                  if (pixel.missing() <= gaps) {
                    own.add(pixel);
                  }
                }
              }
              return own;
            })
        .forEach(found::addAll);
    return found;
  }
}

package nmfunmix.sim;

import java.util.function.IntFunction;
import java.util.random.RandomGenerator;
import java.util.stream.IntStream;

/** Where the components lie. */
public enum Specimen {
  /** Cells on a dark ground, with a dye for each organelle. */
  CELLS,
  /** Soft blobs that overlap freely. */
  BLOBS,
  /** Spots two or three pixels across. */
  PUNCTA,
  /** Thin lines that cross. */
  FILAMENTS,
  /** Fractions drawn from the flat Dirichlet law, with no likeness between neighbours. */
  INDEPENDENT,
  /** Squares, each of one mixture. */
  PATCHES,
  /** Regions with mixed borders, uneven light, and materials whose spectra vary. */
  LANDSCAPE;

  /** Whether the maps are fractions of a surface, and not amounts of dye. */
  boolean covers() {
    return compareTo(INDEPENDENT) >= 0;
  }

  /** The maps, [component][pixel]. No fraction of a covered surface is above {@code purity}. */
  float[][] draw(Canvas canvas, int rank, double purity) {
    return switch (this) {
      case CELLS -> stains(canvas, rank, new Cells(canvas)::organelle);
      case BLOBS -> stains(canvas, rank, k -> spots(canvas, 900, 2.5, 7));
      case PUNCTA -> stains(canvas, rank, k -> spots(canvas, 130, 0.7, 1.5));
      case FILAMENTS -> stains(canvas, rank, k -> filaments(canvas));
      case INDEPENDENT -> patches(canvas, rank, purity, 1, 1);
      case PATCHES -> patches(canvas, rank, purity, Math.max(2, canvas.width() / 14), 2);
      case LANDSCAPE -> regions(canvas, rank, purity);
    };
  }

  private static float[][] stains(Canvas canvas, int rank, IntFunction<float[]> shapes) {
    return IntStream.range(0, rank)
        .mapToObj(shapes)
        .map(map -> Canvas.scale(map, canvas.random().nextDouble(0.45, 1) / Canvas.bright(map)))
        .toArray(float[][]::new);
  }

  private static float[] spots(Canvas canvas, double area, double smallest, double largest) {
    RandomGenerator random = canvas.random();
    float[] map = canvas.blank();
    for (int spot = canvas.crowd(area); spot > 0; spot--) {
      double sigma = random.nextDouble(smallest, largest);
      canvas.spot(map, canvas.anyX(), canvas.anyY(), sigma, random.nextDouble(0.3, 1));
    }
    return map;
  }

  private static float[] filaments(Canvas canvas) {
    float[] map = canvas.blank();
    for (int line = canvas.crowd(700); line > 0; line--) {
      double heading = canvas.random().nextDouble(2 * Math.PI);
      canvas.filament(map, canvas.anyX(), canvas.anyY(), heading, 60, 0.8);
    }
    return map;
  }

  private static float[][] patches(
      Canvas canvas, int rank, double purity, int side, int sharpness) {
    float[][] maps = new float[rank][canvas.pixels()];
    for (int pixel = 0; pixel < canvas.pixels(); pixel++) {
      int corner = pixel - pixel % canvas.width() % side;
      corner -= pixel / canvas.width() % side * canvas.width();
      if (corner == pixel) {
        mix(maps, pixel, purity, sharpness, canvas.random());
      }
      for (float[] map : maps) {
        map[pixel] = map[corner];
      }
    }
    return maps;
  }

  /** Draws again while the mixture is too pure, which leaves the simplex's faces populated. */
  private static void mix(
      float[][] maps, int pixel, double purity, int sharpness, RandomGenerator random) {
    for (int tries = 0; tries < 100; tries++) {
      for (float[] map : maps) {
        map[pixel] = (float) Math.pow(random.nextExponential() + 1e-9, sharpness);
      }
      if (normalise(maps, pixel) <= purity) {
        return;
      }
    }
    dilute(maps, pixel, purity);
  }

  private static float[][] regions(Canvas canvas, int rank, double purity) {
    double size = Math.max(2, Math.sqrt(canvas.pixels()) / 7);
    double sharpness = canvas.random().nextDouble(2.5, 5);
    float[][] maps = new float[rank][];
    for (int k = 0; k < rank; k++) {
      maps[k] = canvas.mottle(canvas.glow(size, sharpness), size / 4, sharpness / 3);
      canvas.mottle(maps[k], 1.2, 0.5);
    }
    for (int pixel = 0; pixel < canvas.pixels(); pixel++) {
      dilute(maps, pixel, purity);
    }
    return maps;
  }

  /** Makes the pixel's shares sum to 1, and returns the largest. */
  private static double normalise(float[][] maps, int pixel) {
    float total = 0;
    for (float[] map : maps) {
      total += map[pixel];
    }
    float largest = 0;
    for (float[] map : maps) {
      map[pixel] /= total;
      largest = Math.max(largest, map[pixel]);
    }
    return largest;
  }

  /** Moves the pixel towards the even mixture until no share is above {@code purity}. */
  private static void dilute(float[][] maps, int pixel, double purity) {
    double largest = normalise(maps, pixel);
    double even = 1.0 / maps.length;
    if (largest > Math.max(purity, even)) {
      double kept = Math.max(0, purity - even) / (largest - even);
      for (float[] map : maps) {
        map[pixel] = (float) (even + kept * (map[pixel] - even));
      }
    }
  }
}

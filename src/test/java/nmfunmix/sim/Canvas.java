package nmfunmix.sim;

import java.util.Arrays;
import java.util.random.RandomGenerator;

/** Draws seeded shapes and textures on maps of one size. */
record Canvas(int width, int height, RandomGenerator random) {
  int pixels() {
    return width * height;
  }

  float[] blank() {
    return new float[pixels()];
  }

  /** How many things fit at one per {@code area} pixels; at least three. */
  int crowd(double area) {
    return (int) Math.max(3, pixels() / area);
  }

  double anyX() {
    return random.nextDouble(width);
  }

  double anyY() {
    return random.nextDouble(height);
  }

  /** Adds a Gaussian spot. */
  void spot(float[] map, double x, double y, double sigma, double peak) {
    double reach = 3 * sigma;
    for (int row = (int) Math.max(0, y - reach); row < Math.min(height, y + reach); row++) {
      for (int col = (int) Math.max(0, x - reach); col < Math.min(width, x + reach); col++) {
        double squared = (col - x) * (col - x) + (row - y) * (row - y);
        map[row * width + col] += (float) (peak * Math.exp(-squared / (2 * sigma * sigma)));
      }
    }
  }

  /** Adds a thin line that wanders off from a point. */
  void filament(float[] map, double x, double y, double heading, double length, double sigma) {
    double peak = random.nextDouble(0.2, 0.5) / sigma;
    double bend = 0;
    double atX = x;
    double atY = y;
    double direction = heading;
    for (int step = 0; step < length; step++) {
      spot(map, atX, atY, sigma, peak);
      bend = 0.9 * bend + 0.02 * random.nextGaussian();
      direction += bend;
      atX += Math.cos(direction);
      atY += Math.sin(direction);
    }
  }

  /** A smooth random field of mean 0 and variance 1, whose features are {@code size} across. */
  float[] field(double size) {
    int across = (int) (width / size) + 4;
    double[] knots = new double[across * ((int) (height / size) + 4)];
    Arrays.setAll(knots, i -> random.nextGaussian());
    float[] map = blank();
    double[] line = new double[across];
    for (int row = 0; row < height; row++) {
      for (int knot = 0; knot < across; knot++) {
        line[knot] = spline(knots, knot, across, row / size);
      }
      for (int col = 0; col < width; col++) {
        // Each pass of the spline leaves 0.55 of the variance.
        map[row * width + col] = (float) (spline(line, 0, 1, col / size) / 0.55);
      }
    }
    return map;
  }

  /** Multiplies the map by a log-normal texture. */
  float[] mottle(float[] map, double size, double strength) {
    float[] texture = field(size);
    for (int pixel = 0; pixel < map.length; pixel++) {
      map[pixel] *= (float) Math.exp(strength * texture[pixel]);
    }
    return map;
  }

  /** A smooth positive texture about 1. */
  float[] glow(double size, double strength) {
    float[] map = blank();
    Arrays.fill(map, 1);
    return mottle(map, size, strength);
  }

  /** The 99th percentile, or the maximum of a map that is emptier than that. */
  static double bright(float[] map) {
    int stride = (map.length / 20_000) | 1;
    float[] sample = new float[(map.length + stride - 1) / stride];
    for (int i = 0; i < sample.length; i++) {
      sample[i] = map[i * stride];
    }
    Arrays.sort(sample);
    float level = sample[(int) (0.99 * sample.length)];
    return level > 0 ? level : Math.max(sample[sample.length - 1], Float.MIN_NORMAL);
  }

  static float[] scale(float[] map, double factor) {
    for (int pixel = 0; pixel < map.length; pixel++) {
      map[pixel] *= (float) factor;
    }
    return map;
  }

  private static double spline(double[] knots, int first, int stride, double at) {
    int i = first + stride * (int) at;
    double t = at - (int) at;
    return knots[i] * (1 - t) * (1 - t) / 2
        + knots[i + stride] * (0.5 + t - t * t)
        + knots[i + 2 * stride] * t * t / 2;
  }
}

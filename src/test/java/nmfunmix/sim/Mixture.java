package nmfunmix.sim;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.Comparator;
import java.util.List;
import java.util.SplittableRandom;
import java.util.stream.IntStream;
import nmfunmix.cube.Geometry;
import nmfunmix.cube.Grid;
import nmfunmix.cube.Spectra;

/** A recipe's spectra and maps, before the detector sees them. */
final class Mixture {
  private static final double RARE_SHARE = 0.0005;
  private static final int MODES_OF_VARIATION = 4;

  private final Recipe recipe;
  private final SplittableRandom random;
  private final Canvas canvas;
  private final List<String> names = new ArrayList<>();

  /** The components, then the signed terms by which a landscape's materials vary. */
  private final List<double[]> spectra = new ArrayList<>();

  private final List<float[]> maps = new ArrayList<>();

  Mixture(Recipe recipe) {
    this.recipe = recipe;
    random = new SplittableRandom(recipe.seed);
    canvas = new Canvas(recipe.width, recipe.height, random.split());
    int stains = recipe.rank - (recipe.background > 0 ? 1 : 0);
    drawSpectra(stains);
    drawMaps(stains);
    if (recipe.background > 0) {
      addBackground();
    }
    toImageUnits();
    for (int k = 0; k < recipe.rank; k++) {
      if (recipe.only >= 0 && k != recipe.only) {
        Arrays.fill(maps.get(k), 0);
      }
      if (recipe.specimen == Specimen.LANDSCAPE) {
        vary(k);
      }
    }
  }

  Scene scene() {
    Exposure exposure = exposure(1);
    return new Scene(
        exposure.inMemory(),
        new Spectra(exposure.bands(), names, Arrays.copyOf(exposure.spectra(), recipe.rank)),
        Arrays.copyOf(exposure.maps(), recipe.rank),
        exposure.noise(),
        recipe.toString());
  }

  Exposure exposure(int frames) {
    double[][] w = spectra.toArray(double[][]::new);
    float[][] h = maps.toArray(float[][]::new);
    return new Exposure(
        new Grid(recipe.width, recipe.height, 1, frames, Geometry.NONE),
        recipe.materials.bands(recipe.bands),
        w,
        h,
        recipe.detector,
        recipe.detector.model(recipe.bands, meanSquare(w, h), random),
        random.nextLong() + recipe.only);
  }

  private void drawSpectra(int stains) {
    double span = 0.94 * (1 - recipe.crowding);
    double start = 0.04 + (0.94 - span) * random.nextDouble(0.2, 0.8);
    for (int k = 0; k < stains; k++) {
      double place = start + span * (k + random.nextDouble(0.25, 0.65)) / stains;
      spectra.add(recipe.materials.onBands(recipe.materials.draw(place, random), recipe.bands));
      names.add(recipe.materials.noun + " " + (k + 1));
    }
  }

  private void drawMaps(int stains) {
    int common = recipe.rare ? stains - 1 : stains;
    maps.addAll(List.of(recipe.specimen.draw(canvas, common, recipe.purity)));
    if (recipe.colocalised > 0) {
      float[] excess = canvas.glow(5, 0.8);
      double ratio = recipe.colocalised / (1 - recipe.colocalised);
      for (int pixel = 0; pixel < excess.length; pixel++) {
        maps.get(0)[pixel] += (float) (ratio * (1 + excess[pixel] / 2) * maps.get(1)[pixel]);
      }
    }
    if (recipe.rare) {
      addRare();
    }
    if (recipe.specimen == Specimen.LANDSCAPE) {
      float[] light = canvas.mottle(canvas.glow(recipe.width / 4.0, 0.12), 2, 0.08);
      maps.replaceAll(map -> times(map, light));
    }
  }

  private void addRare() {
    double x = canvas.anyX();
    double y = canvas.anyY();
    int width = recipe.width;
    float[] spot = canvas.blank();
    IntStream.range(0, spot.length)
        .boxed()
        .sorted(Comparator.comparingDouble(p -> Math.hypot(p % width - x, (p / width) - y)))
        .limit((long) Math.ceil(RARE_SHARE * spot.length))
        .forEach(
            pixel -> {
              float kept = (float) random.nextDouble(0.1);
              maps.forEach(map -> map[pixel] *= kept);
              spot[pixel] = recipe.specimen.covers() ? 1 - kept : (float) random.nextDouble(0.6, 1);
            });
    maps.add(spot);
  }

  private void addBackground() {
    names.add("Autofluorescence");
    spectra.add(recipe.materials.onBands(recipe.materials.autofluorescence(random), recipe.bands));
    float[] glow = canvas.glow(Math.max(2, recipe.width / 6.0), 0.35);
    maps.add(Canvas.scale(glow, recipe.background));
  }

  /** Makes each spectrum sum to 1, and a bright pixel as bright as the detector says. */
  private void toImageUnits() {
    float[] total = canvas.blank();
    for (int k = 0; k < recipe.rank; k++) {
      double sum = Arrays.stream(spectra.get(k)).sum();
      spectra.set(k, Arrays.stream(spectra.get(k)).map(value -> value / sum).toArray());
      float[] map = Canvas.scale(maps.get(k), sum);
      for (int pixel = 0; pixel < total.length; pixel++) {
        total[pixel] += map[pixel];
      }
    }
    double exposure = recipe.detector.brightTotal(recipe.bands) / Canvas.bright(total);
    maps.forEach(map -> Canvas.scale(map, exposure));
  }

  /** Tilts and bends a material's spectrum from place to place, less at each finer mode. */
  private void vary(int material) {
    double[] mean = spectra.get(material);
    for (int mode = 1; mode <= MODES_OF_VARIATION; mode++) {
      double turn = Math.PI * (mode + random.nextDouble()) / mean.length;
      double phase = random.nextDouble(2 * Math.PI);
      double[] change = new double[mean.length];
      Arrays.setAll(change, band -> mean[band] * Math.cos(turn * band + phase));
      spectra.add(change);
      float[] amount = Canvas.scale(canvas.field(12.0 / mode), 1.2 * recipe.variability / mode);
      maps.add(times(amount, maps.get(material)));
    }
  }

  private double meanSquare(double[][] w, float[][] h) {
    double[] signal = new double[recipe.bands];
    double squares = 0;
    int count = 0;
    for (int pixel = 0; pixel < canvas.pixels(); pixel += (canvas.pixels() / 10_000) | 1) {
      Exposure.light(w, h, pixel, signal);
      for (double value : signal) {
        squares += value * value;
        count++;
      }
    }
    return squares / count;
  }

  private static float[] times(float[] map, float[] factor) {
    for (int pixel = 0; pixel < map.length; pixel++) {
      map[pixel] *= factor[pixel];
    }
    return map;
  }
}

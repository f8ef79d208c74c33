package nmfunmix.sim;

import java.util.SplittableRandom;
import java.util.random.RandomGenerator;
import nmfunmix.cube.Cube;

/** Ready-made scenes: a varied family for accuracy, and fixed inputs for speed. */
public final class Scenes {
  /** 32 bands × 1024 × 1024 of whole numbers, rank 5, photon noise. */
  public static final Recipe A = Recipe.fluorescence().size(1024, 1024).rank(5);

  /** 224 bands × 400 × 400, rank 6, 30 dB. */
  public static final Recipe B = Recipe.reflectance().size(400, 400).bands(224).rank(6);

  /** One small stack: 32 bands × 256 × 256, rank 4. */
  public static final Recipe C = Recipe.fluorescence().size(256, 256);

  private static final int[] FLUORESCENCE_BANDS = {4, 6, 8, 12, 16, 24, 32, 32, 64};
  private static final int[] REFLECTANCE_BANDS = {16, 32, 64, 100, 156, 224};
  private static final Specimen[] STAINED = {
    Specimen.CELLS,
    Specimen.CELLS,
    Specimen.BLOBS,
    Specimen.PUNCTA,
    Specimen.FILAMENTS,
    Specimen.INDEPENDENT
  };

  private Scenes() {}

  /** Ten times A, computed as it is read. */
  public static Cube tenTimesA() {
    return A.streamed(10);
  }

  /** A linearly mixed scene drawn at random: see {@link #variedRecipe}. */
  public static Scene varied(long seed) {
    return variedRecipe(seed).build();
  }

  /**
   * Dyes (seven in ten) or minerals, on 4 to 224 bands at rank 2 to 6, with 30 to 5000 photons or
   * 20 to 40 dB. Some have as many dyes as channels, a background, a dye that is never pure or a
   * rare material. The mixing is linear: for varying materials see {@link #variedLandscape}.
   */
  public static Recipe variedRecipe(long seed) {
    RandomGenerator random = new SplittableRandom(seed).split();
    Recipe recipe = random.nextDouble() < 0.7 ? dyes(random) : minerals(random);
    if (recipe.specimen.covers() && recipe.rank > 2 && random.nextDouble() < 0.6) {
      recipe = recipe.purity(random.nextDouble(0.7, 0.95));
    }
    if (recipe.rank > 3 && recipe.rank < recipe.bands && random.nextDouble() < 0.15) {
      recipe = recipe.rare();
    }
    return recipe.seed(seed);
  }

  /** A landscape drawn at random, whose materials vary by about 1° to 6°. */
  public static Recipe variedLandscape(long seed) {
    RandomGenerator random = new SplittableRandom(seed).split();
    return minerals(random)
        .specimen(Specimen.LANDSCAPE)
        .variability(random.nextDouble(0.02, 0.1))
        .seed(seed);
  }

  private static Recipe dyes(RandomGenerator random) {
    boolean square = random.nextDouble() < 0.15;
    int bands =
        square
            ? random.nextInt(4, 7)
            : FLUORESCENCE_BANDS[random.nextInt(FLUORESCENCE_BANDS.length)];
    int rank = square ? bands : random.nextInt(2, Math.min(7, bands));
    Recipe recipe =
        Recipe.fluorescence()
            .size(random.nextInt(112, 193), random.nextInt(112, 193))
            .bands(bands)
            .rank(rank)
            .specimen(STAINED[random.nextInt(STAINED.length)])
            .crowding(random.nextDouble() * Math.min(0.7, 1 - (double) rank / bands))
            .detector(counter(random));
    if (!square && rank > 2 && !recipe.specimen.covers() && random.nextDouble() < 0.3) {
      recipe = recipe.background(random.nextDouble(0.05, 0.25));
    }
    if (rank > 2 && !recipe.specimen.covers() && random.nextDouble() < 0.25) {
      recipe = recipe.colocalised(random.nextDouble(0.1, 0.3));
    }
    return recipe;
  }

  private static Detector counter(RandomGenerator random) {
    Detector counter = Detector.photons(30 * Math.pow(5000 / 30.0, random.nextDouble()));
    if (random.nextBoolean()) {
      return counter;
    }
    double gain = Math.pow(40, random.nextDouble());
    double readNoise = gain * random.nextDouble(0.1, 1.2);
    Detector camera =
        counter
            .gain(gain)
            .readNoise(readNoise)
            .offset(Math.rint(5 * readNoise + random.nextDouble(10, 200)));
    return random.nextDouble() < 0.25
        ? camera.clipAt(Math.rint(camera.offset() + gain * (8 + 0.55 * camera.photons())))
        : camera;
  }

  private static Recipe minerals(RandomGenerator random) {
    return Recipe.reflectance()
        .size(random.nextInt(64, 113), random.nextInt(64, 113))
        .bands(REFLECTANCE_BANDS[random.nextInt(REFLECTANCE_BANDS.length)])
        .rank(random.nextInt(3, 7))
        .specimen(random.nextBoolean() ? Specimen.INDEPENDENT : Specimen.PATCHES)
        .detector(
            Detector.decibels(random.nextDouble(20, 40))
                .bandSpread(random.nextBoolean() ? 1 : random.nextDouble(1.5, 4)));
  }
}

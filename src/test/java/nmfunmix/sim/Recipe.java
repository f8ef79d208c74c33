package nmfunmix.sim;

import java.util.Locale;
import java.util.function.Consumer;
import nmfunmix.cube.Cube;

/**
 * An immutable description of a scene. The same recipe always builds the same scene.
 *
 * <pre>{@code
 * Scene scene = Recipe.fluorescence().size(96, 96).bands(16).rank(3).seed(7).build();
 * }</pre>
 */
public final class Recipe implements Cloneable {
  int width = 128;
  int height = 128;
  int bands = 32;
  int rank = 4;
  Materials materials = Materials.DYES;
  Specimen specimen = Specimen.CELLS;
  Detector detector = Detector.photons(500);
  double crowding;
  double purity = 1;
  double colocalised;
  double background;
  double variability = 0.05;
  boolean rare;
  int only = -1;
  long seed = 1;

  private Recipe() {}

  /** Four dyes in cells, on 128 × 128 pixels and 32 bands, at 500 photons per bright pixel. */
  public static Recipe fluorescence() {
    return new Recipe();
  }

  /** Four minerals in independent pixels, on 64 × 64 pixels and 100 bands, at 30 dB. */
  public static Recipe reflectance() {
    return new Recipe()
        .materials(Materials.MINERALS)
        .specimen(Specimen.INDEPENDENT)
        .detector(Detector.decibels(30))
        .size(64, 64)
        .bands(100);
  }

  public Recipe size(int columns, int rows) {
    return with(r -> r.width = columns).with(r -> r.height = rows);
  }

  public Recipe bands(int count) {
    return with(r -> r.bands = count);
  }

  /** The number of components, the background and the rare one included. */
  public Recipe rank(int count) {
    return with(r -> r.rank = count);
  }

  public Recipe materials(Materials family) {
    return with(r -> r.materials = family);
  }

  public Recipe specimen(Specimen kind) {
    return with(r -> r.specimen = kind);
  }

  public Recipe detector(Detector kind) {
    return with(r -> r.detector = kind);
  }

  /** At 0 the peaks fill the range; at 0.7 they share three tenths of it. */
  public Recipe crowding(double share) {
    return with(r -> r.crowding = share);
  }

  /** The largest fraction in any pixel of independent pixels, patches or a landscape. */
  public Recipe purity(double cap) {
    return with(r -> r.purity = cap);
  }

  /** The second component is never pure: the first comes with it, at least at this share. */
  public Recipe colocalised(double share) {
    return with(r -> r.colocalised = share);
  }

  /** Makes the last component autofluorescence, everywhere, at this share of a bright pixel. */
  public Recipe background(double level) {
    return with(r -> r.background = level);
  }

  /** How much a landscape's spectra change in shape: about the angle, in radians. */
  public Recipe variability(double strength) {
    return with(r -> r.variability = strength);
  }

  /** Confines the last component before any background to one spot on 0.05% of the pixels. */
  public Recipe rare() {
    return with(r -> r.rare = true);
  }

  /** A single-stain control: the other components' abundances are zero. */
  public Recipe only(int component) {
    return with(r -> r.only = component);
  }

  public Recipe seed(long value) {
    return with(r -> r.seed = value);
  }

  public Scene build() {
    return new Mixture(this).scene();
  }

  /** A time series that takes no memory for its samples. Its first frame is the built scene. */
  public Cube streamed(int frames) {
    return new Mixture(this).exposure(frames);
  }

  @Override
  public String toString() {
    return String.format(
                Locale.ROOT,
                "%s of %d %s, %dx%dx%d",
                specimen,
                rank,
                materials,
                width,
                height,
                bands)
            .toLowerCase(Locale.ROOT)
        + note("crowding", crowding, crowding > 0)
        + note("purity", purity, purity < 1)
        + note("colocalised", colocalised, colocalised > 0)
        + note("background", background, background > 0)
        + note("variability", variability, specimen == Specimen.LANDSCAPE)
        + (rare ? ", rare, " : ", ")
        + detector;
  }

  private static String note(String name, double value, boolean applies) {
    return applies ? String.format(Locale.ROOT, ", %s %.2f", name, value) : "";
  }

  private Recipe with(Consumer<Recipe> change) {
    try {
      Recipe copy = (Recipe) clone();
      change.accept(copy);
      return copy;
    } catch (CloneNotSupportedException e) {
      throw new AssertionError(e);
    }
  }
}

package nmfunmix.unmix.prepare;

import java.util.Arrays;
import java.util.Optional;
import java.util.Set;
import java.util.stream.IntStream;
import nmfunmix.UnmixException;
import nmfunmix.cube.Bands;
import nmfunmix.cube.Cube;
import nmfunmix.cube.Region;
import nmfunmix.linalg.Workers;
import nmfunmix.unmix.noise.NoiseModel;
import nmfunmix.unmix.noise.NoiseOptions;

/**
 * An image that is ready to be fitted.
 *
 * @param whole every band, with the references applied; unusable samples are NaN
 * @param subset the bands that are not excluded, marked bad or dead
 * @param crop the used bands within the mask, if there is one
 * @param saturation the raw value at which samples were taken for clipped; infinite if none were
 */
public record PreparedImage(
    Cube whole,
    BandSubset subset,
    Optional<RegionCrop> crop,
    double saturation,
    Preparation options) {
  /** With fewer samples than this, a band may be constant by chance. */
  private static final int ENOUGH_TO_TELL = 16;

  /** Beyond these magnitudes, sums of squares leave the range of floats. */
  private static final double LARGEST = 1e15;

  private static final double SMALLEST = 1e-15;

  /**
   * Looks at every sample once, and refuses an image with nothing to unmix.
   *
   * @param alsoExcluded bands that a saved result left out
   * @param knownSaturation the level that a saved result found, or infinity
   */
  public static PreparedImage of(
      Cube raw,
      Preparation options,
      Set<Integer> alsoExcluded,
      double knownSaturation,
      Workers workers) {
    int total = raw.bands().count();
    if (total < 2) {
      throw new UnmixException(
          "The image has only one band: choose a stack of two or more channels or wavelengths, or"
              + " name the axis that holds them with 'axis'.");
    }
    BandSubset wanted =
        subset(
            IntStream.range(0, total)
                .filter(b -> !options.excluded().contains(b) && !alsoExcluded.contains(b))
                .filter(b -> !raw.bands().bad().contains(b)),
            total);
    BandStatistics statistics = BandStatistics.of(wanted.of(raw), workers);
    BandSubset live = subset(liveBands(statistics).map(i -> wanted.used()[i]), total);
    double saturation =
        options.noise().saturation().orElse(Math.min(statistics.saturation(), knownSaturation));
    boolean allFinite = Arrays.stream(statistics.finite()).allMatch(n -> n == raw.grid().pixels());
    boolean padded = UsableSamples.isPadded(wanted.of(raw), workers);
    Cube usable =
        allFinite && !padded && Double.isInfinite(saturation)
            ? raw
            : new UsableSamples(raw, (float) saturation, padded);
    Optional<Cube> dark =
        options.dark().map(reference -> Reference.over(raw, reference, "dark", workers));
    Optional<Cube> white =
        options.white().map(reference -> Reference.over(raw, reference, "white", workers));
    Cube whole = dark.isEmpty() && white.isEmpty() ? usable : new Reflectance(usable, dark, white);
    return new PreparedImage(
        whole,
        live,
        options.mask().map(mask -> RegionCrop.of(live.of(whole), mask)),
        saturation,
        options);
  }

  /** An image that no saved result bears on. */
  public static PreparedImage of(Cube raw, Preparation options, Workers workers) {
    return of(raw, options, Set.of(), Double.POSITIVE_INFINITY, workers);
  }

  /** The used bands of every pixel. */
  public Cube cube() {
    return subset.of(whole);
  }

  /** The used bands of the pixels to learn from. */
  public Cube masked() {
    return crop.isPresent() ? crop.get() : cube();
  }

  /** The number in the whole image of a pixel of {@link #masked}. */
  public long inWhole(long pixel) {
    return crop.map(box -> box.inSource(pixel)).orElse(pixel);
  }

  /** Every band, with those that are not used marked as bad. */
  public Bands bands() {
    return subset.marked(whole.bands());
  }

  /** A model of the used bands as one of all bands, with this image's saturation level. */
  public NoiseModel detector(NoiseModel used) {
    return new NoiseModel(
        subset.spreadWithMean(used.offset()),
        used.gain(),
        subset.spreadWithMean(used.readVariance()),
        saturation);
  }

  /** What is given of the noise, for the used bands. Clipped samples are NaN by now. */
  public NoiseOptions noiseOptions(Workers workers) {
    NoiseOptions given = options.noise().withSaturation(Double.POSITIVE_INFINITY);
    if (options.background().isPresent()) {
      Region background = options.background().get();
      double[] means = BandMeans.of(cube(), background.pixels(), workers).means();
      if (Arrays.stream(means).anyMatch(Double::isNaN)) {
        throw new UnmixException(
            "The background region '"
                + background.name()
                + "' has no usable pixel: draw it on an empty part of this image.");
      }
      return given.withOffset(means);
    }
    int offsets = given.offset().length;
    if (offsets > 1 && offsets != subset.total()) {
      throw new UnmixException(
          "The option 'offset' has "
              + offsets
              + " values and the image has "
              + subset.total()
              + " bands: give one value, or one per band.");
    }
    return offsets > 1 ? given.withOffset(subset.pick(given.offset())) : given;
  }

  /** Those with a sample, less any that are stuck at one value while others vary. */
  private static IntStream liveBands(BandStatistics statistics) {
    int[] filled =
        IntStream.range(0, statistics.finite().length)
            .filter(b -> statistics.finite()[b] > 0)
            .toArray();
    refuseUnfit(
        Arrays.stream(filled)
            .mapToDouble(b -> Math.max(statistics.max()[b], -statistics.min()[b]))
            .max()
            .orElseThrow(
                () ->
                    new UnmixException(
                        "Every sample of the image is NaN, infinite or marked as no data: choose"
                            + " an image with values in it.")));
    int[] varying =
        Arrays.stream(filled)
            .filter(
                b ->
                    statistics.max()[b] > statistics.min()[b]
                        || statistics.finite()[b] < ENOUGH_TO_TELL)
            .toArray();
    return Arrays.stream(varying.length >= 2 ? varying : filled);
  }

  private static void refuseUnfit(double largest) {
    if (largest == 0) {
      throw new UnmixException(
          "Every sample of the image is zero, so there is nothing to unmix: choose another image.");
    }
    if (largest > LARGEST || largest < SMALLEST) {
      throw new UnmixException(
          "The image's largest magnitude is "
              + (float) largest
              + ", outside 1e-15 to 1e15:"
              + " rescale the image or, if that value stands for no data, replace it with NaN.");
    }
  }

  private static BandSubset subset(IntStream used, int total) {
    BandSubset subset = new BandSubset(used.toArray(), total);
    if (subset.used().length < 2) {
      throw new UnmixException(
          "Only "
              + subset.used().length
              + " of the image's "
              + total
              + " bands can be used, and unmixing needs two: exclude fewer, or choose another image.");
    }
    return subset;
  }
}

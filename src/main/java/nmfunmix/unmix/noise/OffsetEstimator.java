package nmfunmix.unmix.noise;

import java.util.Arrays;
import java.util.Comparator;
import java.util.OptionalDouble;
import java.util.stream.IntStream;
import nmfunmix.linalg.Vectors;

/**
 * Decides the offset. It lies between the root of the photon transfer curve and the darkest
 * reading. A false offset ruins the spectra as surely as a missed one, so it is 0 unless the image
 * shows otherwise.
 */
final class OffsetEstimator {
  /** A floor that is flat to this share of its height is not so by chance. */
  private static final double FLAT = 0.03;

  /** A dark ground that is flat to this share of its height is an offset under a faint haze. */
  private static final double NEARLY_FLAT = 0.2;

  /** Standard errors that make a finding sure. */
  private static final double SURE = 4;

  /** The read variance of a present-day camera, in photons, for when nothing tells it. */
  private static final double USUAL_READ_VARIANCE = 1.5;

  /** Rounding and the spread of pulse heights move the root by up to this many photons. */
  private static final double ROOT_BIAS = 0.03;

  /** A band whose variance is under this many times its noise shows no light. */
  private static final double NOISE_ALONE = 1.15;

  private final DarkFloor floor;
  private final NoiseFit fit;
  private final double precision;
  private final double gain;
  private final double root;
  private final double rootMargin;

  /** The precision is the least difference in readings that means anything. */
  OffsetEstimator(DarkFloor floor, NoiseFit fit, double precision) {
    this.floor = floor;
    this.fit = fit;
    this.precision = precision;
    gain = fit.curve().gain();
    PhotonTransferCurve line =
        PhotonTransferCurve.fit(
            BandResiduals.above(fit.contrasts(), new double[floor.level().length]));
    boolean photon = gain > 0 && line.gain() > 0;
    root = photon ? line.root() : Double.NEGATIVE_INFINITY;
    rootMargin = photon ? SURE * (line.interceptError() / line.gain() + ROOT_BIAS * gain) : 0;
  }

  /** The offset of each band. */
  double[] choose(SubspaceOffset apex, SampleStatistics readings, OptionalDouble readNoise) {
    int bands = floor.level().length;
    DarkFloor.Lowest lowest = floor.lowest(precision);
    boolean shownByNoise = root > rootMargin;
    boolean evenlyLitCounts = readings.restOnZero() && !readings.mostlyDark();
    if (evenlyLitCounts || Math.abs(lowest.level()) <= SURE * lowest.error()) {
      return new double[bands];
    }
    boolean sharp = lowest.error() * Math.sqrt(bands) < FLAT * Math.abs(lowest.level());
    if (lowest.bands() == bands && (sharp || shownByNoise)) {
      return Vectors.filled(bands, lowest.level());
    }
    if (isCredible(apex, lowest)) {
      return Vectors.filled(bands, Math.min(apex.level(), lowest.level()));
    }
    if (isUnlit()) {
      return floor.level();
    }
    if (!shownByNoise) {
      double highest = Arrays.stream(floor.level()).max().orElseThrow();
      boolean pedestal =
          readings.mostlyDark()
              && !isPlainCounts()
              && highest - lowest.level() < NEARLY_FLAT * lowest.level();
      return Vectors.filled(bands, pedestal || hasUnlitBand(readings, lowest) ? lowest.level() : 0);
    }
    if (readNoise.isEmpty() && lowest.bands() > Math.max(1, bands / 8)) {
      return Vectors.filled(bands, lowest.level());
    }
    double aboveRoot =
        readNoise.isPresent()
            ? Math.pow(readNoise.getAsDouble(), 2) / gain
            : USUAL_READ_VARIANCE * gain;
    return Vectors.filled(bands, Math.min(lowest.level(), root + aboveRoot));
  }

  /**
   * Whether a camera's lowest band varies over the whole image by its noise alone. No dye reaches
   * it, so it reads the offset even where no pixel is dark and read noise hides the root.
   */
  private boolean hasUnlitBand(SampleStatistics readings, DarkFloor.Lowest lowest) {
    int band =
        IntStream.range(0, floor.level().length)
            .boxed()
            .min(Comparator.comparingDouble(b -> floor.level()[b]))
            .orElseThrow();
    double noise = fit.curve().variance(band, lowest.level() - fit.curve().offset()[band]);
    return gain > 0 && !isPlainCounts() && readings.variance()[band] < NOISE_ALONE * noise;
  }

  /** Whether an uneven floor is the detector's own: it varies too little to be light. */
  private boolean isUnlit() {
    return floor.isPlateau()
        && !fit.commonOrigin()
        && IntStream.range(0, floor.level().length)
            .allMatch(b -> floor.variance()[b] < 0.6 * gain * floor.level()[b]);
  }

  private boolean isCredible(SubspaceOffset apex, DarkFloor.Lowest lowest) {
    double level = apex.level();
    double margin = SURE * (apex.error() + precision);
    if (!apex.inPlane()
        || Math.abs(level) <= margin
        || level > lowest.level() + SURE * lowest.error() + margin) {
      return false;
    }
    if (gain == 0) {
      // Varying materials can mimic a small offset, and the noise cannot confirm it.
      return Math.abs(level) > 2 * margin && level > lowest.level() - Math.abs(lowest.level()) / 2;
    }
    return (!isPlainCounts() || needsNoReadNoise(level))
        && level > root - rootMargin - margin
        && (level > 0 || lowest.level() < 0);
  }

  private boolean isPlainCounts() {
    return Math.abs(root) <= rootMargin;
  }

  /** Whether photon noise alone explains the variance at this offset. */
  boolean needsNoReadNoise(double offset) {
    return offset < root + rootMargin;
  }
}

package nmfunmix.unmix.noise;

import java.util.Arrays;
import java.util.List;
import java.util.Optional;
import java.util.OptionalDouble;
import java.util.stream.IntStream;
import nmfunmix.cube.Cube;
import nmfunmix.cube.Pixels;
import nmfunmix.linalg.Quantiles;
import nmfunmix.linalg.Vectors;
import nmfunmix.linalg.Workers;
import nmfunmix.unmix.noise.BandResiduals.Bin;

/**
 * Estimates a detector's noise from a bounded sample of an image: from what the bands cannot tell
 * of each other or, where too few are left over for that, from neighbouring pixels.
 */
public final class NoiseEstimator {
  /** The least noise, as a share of the signal: well above the rounding of 32-bit arithmetic. */
  private static final double PRECISION = 1e-5;

  /** With this many axes of noise alone, the neighbours have nothing to add. */
  private static final int AMPLE_SPARE = 4;

  /** With fewer pixels than this, nothing can be learnt from how they differ. */
  private static final int LEAST_PIXELS = 16;

  /** Whole numbers are photon counts if their gain is this near to 1, as told by the bands. */
  private static final double SPECTRAL_TOLERANCE = 0.06;

  /** The same as told by neighbours, into whose differences fine structure leaks. */
  private static final double SPATIAL_TOLERANCE = 0.25;

  private final NoiseOptions options;
  private final NoiseSample sample;
  private final int[] live;
  private final double[][] pixels;
  private final double precision;

  private NoiseEstimator(NoiseSample sample, int[] live, NoiseOptions options) {
    this.options = options;
    this.sample = sample;
    this.live = live;
    pixels = sample.pixels(live);
    double[] sizes =
        Arrays.stream(pixels).mapToDouble(Rows::meanSquare).filter(Double::isFinite).toArray();
    double size = Math.sqrt(Vectors.mean(sizes));
    precision = PRECISION * (size > 0 ? size : 1);
  }

  /** How many evenly spread pixels give the gain to about 1%, and a band's own variance to 7%. */
  public static int pixelsFor(int bands) {
    return Math.max(400, Math.min(20_000, 300_000 / bands));
  }

  /** The noise model, with whatever the options give taken as it is, from pixels of the cube. */
  public static NoiseModel estimate(Cube cube, Pixels even, NoiseOptions options, Workers workers) {
    int bands = cube.bands().count();
    int given = options.offset().length;
    NoiseSample sample = new NoiseSample(cube, even.thinned(pixelsFor(bands)), workers);
    double saturation = options.saturation().orElse(Double.POSITIVE_INFINITY);
    int[] live = sample.liveBands();
    int[] used = live.length > 0 ? live : IntStream.range(0, bands).toArray();
    double[] offset =
        given == 1 ? Vectors.filled(bands, options.offset()[0]) : options.offset().clone();
    NoiseModel model =
        new NoiseEstimator(sample, used, options)
            .estimate(given > 0 ? Vectors.pick(offset, used) : offset);
    return new NoiseModel(
        given > 0 ? offset : spread(model.offset(), used, bands),
        model.gain(),
        spread(model.readVariance(), used, bands),
        saturation);
  }

  /** Gives the dead bands the median of the live ones. */
  private static double[] spread(double[] values, int[] live, int bands) {
    double[] all = Vectors.filled(bands, Quantiles.median(values));
    for (int b = 0; b < live.length; b++) {
      all[live[b]] = values[b];
    }
    return all;
  }

  private NoiseModel estimate(double[] givenOffset) {
    boolean measurable =
        live.length > 1
            && Arrays.stream(pixels)
                .allMatch(band -> Rows.count(band, Double::isFinite) >= LEAST_PIXELS);
    if (!measurable) {
      return fromAdjacentBands(givenOffset);
    }
    DarkFloor floor = DarkFloor.of(sample, live, pixels);
    NoiseFit ofPixels = fit(NoiseField.ofPixels(pixels), floor).orElseThrow();
    NoiseFit fit = better(ofPixels, floor);
    SampleStatistics readings = SampleStatistics.of(pixels);
    OffsetEstimator evidence = new OffsetEstimator(floor, fit, precision);
    double[] offset =
        givenOffset.length > 0
            ? givenOffset
            : evidence.choose(SubspaceOffset.of(ofPixels.spaces()), readings, options.readNoise());
    if (fit.curve().gain() == 0 && kind() != NoiseKind.PHOTON) {
      return areEvenlyLitCounts(offset, fit, readings)
          ? NoiseModel.uniform(offset.length, 0, 1, 0)
          : gaussian(offset, fit.curve().readVariance());
    }
    return photon(offset, fit, floor, evidence, readings);
  }

  /**
   * Under even light the noise cannot be seen to grow, but that of counts still equals the mean.
   */
  private boolean areEvenlyLitCounts(double[] offset, NoiseFit fit, SampleStatistics readings) {
    return kind() == NoiseKind.AUTO
        && options.readNoise().isEmpty()
        && readings.whole()
        && readings.nonnegative()
        && Arrays.stream(offset).allMatch(o -> o == 0)
        && NoiseModelSelection.suitCounts(fit.contrasts());
  }

  private NoiseKind kind() {
    if (options.kind() != NoiseKind.AUTO || options.gain().isEmpty()) {
      return options.kind();
    }
    return options.gain().getAsDouble() > 0 ? NoiseKind.PHOTON : NoiseKind.PER_BAND;
  }

  private Optional<NoiseFit> fit(NoiseField field, DarkFloor floor) {
    return NoiseFit.of(field, floor, kind(), precision * precision);
  }

  /**
   * Signal that leaks into either estimate can only raise it, so the lower is the better. But noise
   * that neighbours share lowers theirs, so they must win clearly against a level run of axes.
   */
  private NoiseFit better(NoiseFit ofPixels, DarkFloor floor) {
    boolean ample =
        ofPixels.spare() >= AMPLE_SPARE
            && ofPixels.spare() < live.length
            && ofPixels.spaces().size() == 1;
    if (ample || !sample.hasNeighbours()) {
      return ofPixels;
    }
    double[] mean = Arrays.stream(pixels).mapToDouble(Vectors::mean).toArray();
    double toBeat = ofPixels.typicalVariance(mean) * (ofPixels.spare() >= 3 ? 0.7 : 0.95);
    double[] dark = Vectors.filled(live.length, floor.lowest(precision).level());
    return fit(NoiseField.ofDetail(sample, live), floor)
        .filter(
            detail ->
                detail.typicalVariance(mean) < toBeat
                    || (detail.curve().gain() > 0 && ofPixels.sawOnlyTheDark(detail, dark)))
        .orElse(ofPixels);
  }

  private NoiseModel gaussian(double[] offset, double[] estimated) {
    double[] variance =
        options.readNoise().isPresent()
            ? Vectors.filled(
                offset.length, Math.pow(Math.max(precision, options.readNoise().getAsDouble()), 2))
            : estimated;
    return NoiseModel.unclipped(offset, 0, variance);
  }

  /** Fits the photon transfer curve again, now that its origin is known. */
  private NoiseModel photon(
      double[] offset,
      NoiseFit fit,
      DarkFloor floor,
      OffsetEstimator evidence,
      SampleStatistics readings) {
    List<Bin> bins = BandResiduals.above(fit.contrasts(), offset);
    boolean counts =
        Arrays.stream(offset).allMatch(o -> o == 0)
            && evidence.needsNoReadNoise(0)
            && readings.nonnegative();
    double read;
    if (options.readNoise().isPresent() || counts) {
      read = Math.pow(options.readNoise().orElse(0), 2);
    } else {
      read =
          floor
              .unlitVariance(offset)
              .orElseGet(
                  () ->
                      Math.max(
                          0,
                          PhotonTransferCurve.fit(bins, options.gain(), OptionalDouble.empty())
                              .intercept()));
    }
    double gain = PhotonTransferCurve.fit(bins, options.gain(), OptionalDouble.of(read)).gain();
    double tolerance =
        fit.spaces().get(0).group().guide() == null ? SPECTRAL_TOLERANCE : SPATIAL_TOLERANCE;
    if (options.gain().isEmpty() && counts && Math.abs(gain - 1) < tolerance && readings.whole()) {
      gain = 1;
    }
    return NoiseModel.unclipped(
        offset, Math.max(gain, precision * PRECISION), Vectors.filled(offset.length, read));
  }

  /** For a handful of pixels: the median second difference along the bands, and no offset. */
  private NoiseModel fromAdjacentBands(double[] givenOffset) {
    double[] offset = givenOffset.length > 0 ? givenOffset : new double[live.length];
    double[] squares =
        IntStream.range(2, live.length)
            .boxed()
            .flatMapToDouble(
                b ->
                    IntStream.range(0, sample.count())
                        .mapToDouble(i -> pixels[b][i] - 2 * pixels[b - 1][i] + pixels[b - 2][i]))
            .filter(Double::isFinite)
            .map(d -> d * d / 6)
            .toArray();
    double medianOfChiSquared = 0.455;
    double variance =
        Math.max(
            precision * precision,
            squares.length > 0 ? Quantiles.median(squares) / medianOfChiSquared : 0);
    if (kind() != NoiseKind.PHOTON) {
      return gaussian(offset, Vectors.filled(offset.length, variance));
    }
    double signal =
        Vectors.mean(Arrays.stream(pixels).mapToDouble(Vectors::mean).toArray())
            - Vectors.mean(offset);
    double gain = options.gain().orElse(variance / (signal > precision ? signal : precision));
    return NoiseModel.unclipped(
        offset, gain, Vectors.filled(offset.length, Math.pow(options.readNoise().orElse(0), 2)));
  }
}

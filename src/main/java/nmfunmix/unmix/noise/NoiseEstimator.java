package nmfunmix.unmix.noise;

import java.util.Arrays;
import java.util.List;
import java.util.Optional;
import java.util.OptionalDouble;
import java.util.stream.IntStream;
import nmfunmix.UnmixException;
import nmfunmix.cube.Cube;
import nmfunmix.linalg.Workers;
import nmfunmix.unmix.noise.Contrast.Bin;

/**
 * Estimates a detector's noise from a bounded sample of an image: from what the bands cannot tell
 * of each other or, where too few are left over for that, from neighbouring pixels.
 *
 * <pre>{@code
 * NoiseModel noise = NoiseEstimator.estimate(cube, NoiseOptions.DEFAULT.withOffset(100), workers);
 * }</pre>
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
    double size = Math.sqrt(Rows.mean(sizes));
    precision = PRECISION * (size > 0 ? size : 1);
  }

  /**
   * The noise model, with whatever the options give taken as it is. Unless they give the saturation
   * it is that of the sample; {@link Clipping} looks at every pixel.
   */
  public static NoiseModel estimate(Cube cube, NoiseOptions options, Workers workers) {
    int bands = cube.bands().count();
    int given = options.offset().length;
    if (given > 1 && given != bands) {
      throw new UnmixException(
          "There are "
              + given
              + " offsets for "
              + bands
              + " bands: give one offset, or one for each band.");
    }
    NoiseSample sample = NoiseSample.of(cube, workers);
    double saturation = options.saturation().orElseGet(sample::saturation);
    sample.leaveOut(saturation);
    int[] live = sample.liveBands();
    int[] used = live.length > 0 ? live : IntStream.range(0, bands).toArray();
    double[] offset =
        given == 1 ? Rows.filled(bands, options.offset()[0]) : options.offset().clone();
    NoiseModel model =
        new NoiseEstimator(sample, used, options)
            .estimate(given > 0 ? Rows.pick(offset, used) : offset);
    return new NoiseModel(
        given > 0 ? offset : spread(model.offset(), used, bands),
        model.gain(),
        spread(model.readVariance(), used, bands),
        saturation);
  }

  /** Gives the dead bands the median of the live ones. */
  private static double[] spread(double[] values, int[] live, int bands) {
    double[] all = Rows.filled(bands, Rows.median(values));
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
    NoiseFit ofPixels = fit(Field.ofPixels(pixels), floor).orElseThrow();
    NoiseFit fit = better(ofPixels, floor);
    Readings readings = Readings.of(pixels);
    Offset evidence = new Offset(floor, fit, precision);
    double[] offset =
        givenOffset.length > 0
            ? givenOffset
            : evidence.choose(Apex.of(ofPixels.spaces()), readings, options.readNoise());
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
  private boolean areEvenlyLitCounts(double[] offset, NoiseFit fit, Readings readings) {
    return kind() == NoiseKind.AUTO
        && options.readNoise().isEmpty()
        && readings.whole()
        && readings.nonnegative()
        && Arrays.stream(offset).allMatch(o -> o == 0)
        && Curves.suitCounts(fit.contrasts());
  }

  private NoiseKind kind() {
    if (options.kind() != NoiseKind.AUTO || options.gain().isEmpty()) {
      return options.kind();
    }
    return options.gain().getAsDouble() > 0 ? NoiseKind.PHOTON : NoiseKind.PER_BAND;
  }

  private Optional<NoiseFit> fit(Field field, DarkFloor floor) {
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
    double[] mean = Arrays.stream(pixels).mapToDouble(Rows::mean).toArray();
    double toBeat = ofPixels.typicalVariance(mean) * (ofPixels.spare() >= 3 ? 0.7 : 0.95);
    double[] dark = Rows.filled(live.length, floor.lowest(precision).level());
    return fit(Field.ofDetail(sample, live), floor)
        .filter(
            detail ->
                detail.typicalVariance(mean) < toBeat
                    || (detail.curve().gain() > 0 && ofPixels.sawOnlyTheDark(detail, dark)))
        .orElse(ofPixels);
  }

  private NoiseModel gaussian(double[] offset, double[] estimated) {
    double[] variance =
        options.readNoise().isPresent()
            ? Rows.filled(
                offset.length, Math.pow(Math.max(precision, options.readNoise().getAsDouble()), 2))
            : estimated;
    return NoiseModel.unclipped(offset, 0, variance);
  }

  /** Fits the photon transfer curve again, now that its origin is known. */
  private NoiseModel photon(
      double[] offset, NoiseFit fit, DarkFloor floor, Offset evidence, Readings readings) {
    List<Bin> bins = Contrast.above(fit.contrasts(), offset);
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
                          VarianceLine.fit(bins, options.gain(), OptionalDouble.empty())
                              .intercept()));
    }
    double gain = VarianceLine.fit(bins, options.gain(), OptionalDouble.of(read)).gain();
    double tolerance =
        fit.spaces().get(0).group().guide() == null ? SPECTRAL_TOLERANCE : SPATIAL_TOLERANCE;
    if (options.gain().isEmpty() && counts && Math.abs(gain - 1) < tolerance && readings.whole()) {
      gain = 1;
    }
    return NoiseModel.unclipped(
        offset, Math.max(gain, precision * PRECISION), Rows.filled(offset.length, read));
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
            squares.length > 0 ? Rows.median(squares) / medianOfChiSquared : 0);
    if (kind() != NoiseKind.PHOTON) {
      return gaussian(offset, Rows.filled(offset.length, variance));
    }
    double signal =
        Rows.mean(Arrays.stream(pixels).mapToDouble(Rows::mean).toArray()) - Rows.mean(offset);
    double gain = options.gain().orElse(variance / (signal > precision ? signal : precision));
    return NoiseModel.unclipped(
        offset, gain, Rows.filled(offset.length, Math.pow(options.readNoise().orElse(0), 2)));
  }
}

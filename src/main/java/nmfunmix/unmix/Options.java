package nmfunmix.unmix;

import java.util.Arrays;
import java.util.Optional;
import java.util.OptionalInt;
import java.util.stream.Collectors;
import nmfunmix.cube.Axis;
import nmfunmix.cube.BandUnit;
import nmfunmix.cube.Bands;
import nmfunmix.cube.Cube;
import nmfunmix.cube.Layout;
import nmfunmix.cube.Region;
import nmfunmix.cube.Spectra;
import nmfunmix.factor.Model;
import nmfunmix.factor.Stopping;
import nmfunmix.unmix.method.Method;
import nmfunmix.unmix.method.MethodSettings;
import nmfunmix.unmix.noise.NoiseKind;
import nmfunmix.unmix.noise.NoiseOptions;
import nmfunmix.unmix.prepare.Preparation;
import nmfunmix.unmix.smooth.TotalVariation;

/**
 * Everything that an {@link Unmixer} can be told. Start from {@link #DEFAULT}; each {@code with}
 * returns a copy, and is named after the option of the commands that it sets.
 *
 * <pre>{@code
 * Options.DEFAULT.withRank(4).withWavelengths(450, 520, 580, 670).withOffset(100)
 * }</pre>
 *
 * @param threads the results do not depend on it
 */
public record Options(
    BandOptions bands, Learning learning, Preparation preparation, Mapping mapping, int threads) {
  /** Auto, with everything estimated, on all cores. */
  public static final Options DEFAULT =
      new Options(
          BandOptions.DEFAULT,
          Learning.DEFAULT,
          Preparation.DEFAULT,
          Mapping.DEFAULT,
          Runtime.getRuntime().availableProcessors());

  /** The axis of the bands. Those of an ImgLib2 image are taken as x, y, C, Z, T. */
  public Options withAxis(Axis axis) {
    return with(new BandOptions(axis, bands.wavelengths(), bands.layout()));
  }

  public Options withWavelengths(double... nanometres) {
    return withWavelengths(Bands.of(nanometres.clone(), BandUnit.NANOMETRE));
  }

  /** Band positions in any unit. */
  public Options withWavelengths(Bands positions) {
    return with(new BandOptions(bands.axis(), Optional.of(positions), bands.layout()));
  }

  public Options withLayout(Layout layout) {
    return with(new BandOptions(bands.axis(), bands.wavelengths(), layout));
  }

  /** With this many components. */
  public Options withRank(int rank) {
    return with(learning.withRank(rank));
  }

  public Options withMethod(Method method) {
    return with(learning.withMethod(method));
  }

  /** With a textbook model, such as {@code MinVol.DEFAULT}, in place of auto. */
  public Options withModel(Model model) {
    return with(learning.withModel(model));
  }

  /** With these spectra held fixed, and the rest learnt. */
  public Options withKnown(Spectra known) {
    return with(learning.withKnown(known, true));
  }

  /** With these spectra as a start only. */
  public Options withRefined(Spectra known) {
    return with(learning.withKnown(known, false));
  }

  /** With each learnt component named after its best match among these. */
  public Options withLibrary(Spectra library) {
    return with(learning.withLibrary(library));
  }

  /** With a textbook model weighing each sample by its noise. */
  public Options withWhiten(boolean whiten) {
    MethodSettings now = learning.settings();
    return with(new MethodSettings(whiten, now.pool(), now.seed(), now.stopping()));
  }

  /** With squares of this side averaged before learning. */
  public Options withPool(int side) {
    MethodSettings now = learning.settings();
    return with(new MethodSettings(now.whiten(), OptionalInt.of(side), now.seed(), now.stopping()));
  }

  public Options withSeed(long seed) {
    MethodSettings now = learning.settings();
    return with(new MethodSettings(now.whiten(), now.pool(), seed, now.stopping()));
  }

  public Options withIterations(int most) {
    return with(new Stopping(most, learning.settings().stopping().tolerance()));
  }

  public Options withTolerance(double tolerance) {
    return with(new Stopping(learning.settings().stopping().iterations(), tolerance));
  }

  /** Without these bands, counted from 0. */
  public Options withExclude(int... indices) {
    return with(
        preparation.withExcluded(Arrays.stream(indices).boxed().collect(Collectors.toSet())));
  }

  /** With the spectra learnt in this region alone. */
  public Options withMask(Region region) {
    return with(preparation.withMask(region));
  }

  /** With this region's mean spectrum as the offset. */
  public Options withBackground(Region region) {
    return with(preparation.withBackground(region));
  }

  public Options withDark(Cube reference) {
    return with(preparation.withDark(reference));
  }

  public Options withWhite(Cube reference) {
    return with(preparation.withWhite(reference));
  }

  /** With one offset for all bands, or one for each. */
  public Options withOffset(double... levels) {
    return with(preparation.noise().withOffset(levels));
  }

  /** With a textbook model subtracting the estimated offset, as auto always does. */
  public Options withEstimatedOffset() {
    return with(preparation.estimatingOffset());
  }

  public Options withSaturation(double level) {
    return with(preparation.noise().withSaturation(level));
  }

  public Options withNoise(NoiseKind kind) {
    return with(preparation.noise().withKind(kind));
  }

  /** With this many image units per photon. */
  public Options withGain(double gain) {
    return with(preparation.noise().withGain(gain));
  }

  public Options withReadNoise(double deviation) {
    return with(preparation.noise().withReadNoise(deviation));
  }

  /** With abundances stated as fractions of their sum. */
  public Options withFractions() {
    return with(mapping.withScale(Mapping.Scale.FRACTIONS));
  }

  /** With that sum held at 1 in the fit. */
  public Options withSumToOne() {
    return with(mapping.withScale(Mapping.Scale.SUM_TO_ONE));
  }

  public Options withMaxComponents(int perPixel) {
    return with(
        new Mapping(mapping.scale(), perPixel, mapping.standardErrors(), mapping.smoothing()));
  }

  public Options withStandardErrors() {
    return with(new Mapping(mapping.scale(), mapping.maxComponents(), true, mapping.smoothing()));
  }

  /** With the maps smoothed at the usual strength. */
  public Options withSmoothMaps() {
    return withSmoothing(TotalVariation.DEFAULT_STRENGTH);
  }

  public Options withSmoothing(double strength) {
    return with(
        new Mapping(mapping.scale(), mapping.maxComponents(), mapping.standardErrors(), strength));
  }

  public Options withThreads(int count) {
    return new Options(bands, learning, preparation, mapping, count);
  }

  public Options with(BandOptions value) {
    return new Options(value, learning, preparation, mapping, threads);
  }

  public Options with(Learning value) {
    return new Options(bands, value, preparation, mapping, threads);
  }

  public Options with(Preparation value) {
    return new Options(bands, learning, value, mapping, threads);
  }

  public Options with(Mapping value) {
    return new Options(bands, learning, preparation, value, threads);
  }

  private Options with(NoiseOptions value) {
    return with(preparation.withNoise(value));
  }

  private Options with(MethodSettings value) {
    return with(learning.withSettings(value));
  }

  private Options with(Stopping value) {
    MethodSettings now = learning.settings();
    return with(new MethodSettings(now.whiten(), now.pool(), now.seed(), value));
  }

  /** The chosen method under its settings. It refuses those that it cannot honour. */
  Method method() {
    return learning.method().with(learning.settings(), bands.layout());
  }
}

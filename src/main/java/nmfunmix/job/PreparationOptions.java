package nmfunmix.job;

import java.nio.file.Path;
import java.util.List;
import java.util.Optional;
import java.util.OptionalDouble;
import java.util.Set;
import java.util.function.Function;
import nmfunmix.UsageException;
import nmfunmix.cube.Cube;
import nmfunmix.option.NumberRange;
import nmfunmix.option.Option;
import nmfunmix.option.OptionValues;
import nmfunmix.option.ValueType;
import nmfunmix.unmix.library.BandText;
import nmfunmix.unmix.noise.NoiseKind;
import nmfunmix.unmix.noise.NoiseOptions;
import nmfunmix.unmix.prepare.Preparation;

/** The options that say what to leave out of an image, and what is known of its detector. */
public final class PreparationOptions {
  /** The value of {@link #OFFSET} that asks for it to be estimated. */
  public static final String ESTIMATE = "estimate";

  private static final Option<String> EXCLUDE =
      Option.of(
              "exclude",
              "Exclude bands",
              "Bands to leave out: numbers from 1 and ranges such as 1-3,40, or wavelength ranges such"
                  + " as 1340-1450 nm.",
              ValueType.TEXT)
          .in(Option.Group.BANDS);
  static final Option<String> MASK =
      Option.of(
              "mask",
              "Learn only from",
              "An ROI file or a mask image. The spectra are learnt there, and applied everywhere.",
              ValueType.REGIONS)
          .in(Option.Group.PIXELS);
  public static final Option<String> BACKGROUND =
      Option.of(
              "background",
              "Background region",
              "An ROI file or a mask image of a place without specimen. Its mean spectrum is"
                  + " subtracted.",
              ValueType.REGIONS)
          .in(Option.Group.PIXELS);
  public static final Option<String> OFFSET =
      Option.of(
              "offset",
              "Background level",
              "What the detector reads without light: a number, one number per band with semicolons"
                  + " between them, or estimate. With auto, it is estimated for known spectra and"
                  + " the method auto, and 0 for other methods.",
              ValueType.TEXT)
          .byDefault(Option.AUTO)
          .in(Option.Group.PIXELS);
  private static final Option<OptionalDouble> SATURATION =
      Option.of(
              "saturation",
              "Saturation level",
              "Samples at or above this value are left out; auto detects clipping.",
              ValueType.numberOrAuto(Double.NEGATIVE_INFINITY))
          .in(Option.Group.PIXELS);
  static final Option<Optional<Path>> DARK =
      Option.of(
              "dark",
              "Dark reference",
              "An image recorded without light, which is subtracted.",
              ValueType.FILE)
          .in(Option.Group.PIXELS);
  static final Option<Optional<Path>> WHITE =
      Option.of(
              "white",
              "White reference",
              "An image of a white standard. The image is divided by it, which gives reflectance.",
              ValueType.FILE)
          .in(Option.Group.PIXELS);
  private static final Option<NoiseKind> NOISE =
      Option.of(
              "noise",
              "Kind of noise",
              "photon: it grows with the signal. read: the same everywhere. per-band: each band has"
                  + " its own.",
              ValueType.choice(NoiseKind.class, "auto", "photon", "read", "per-band"))
          .in(Option.Group.NOISE);
  private static final Option<OptionalDouble> GAIN =
      Option.of("gain", "Gain", "Image units per photon.", ValueType.numberOrAuto(0))
          .in(Option.Group.NOISE);
  private static final Option<OptionalDouble> READ_NOISE =
      Option.of(
              "read-noise",
              "Read noise",
              "The standard deviation without light, in image units.",
              ValueType.numberOrAuto(0))
          .in(Option.Group.NOISE);

  public static final List<Option<?>> OPTIONS =
      List.of(EXCLUDE, MASK, BACKGROUND, OFFSET, SATURATION, DARK, WHITE, NOISE, GAIN, READ_NOISE);

  private PreparationOptions() {}

  /** The preparation of one image, which has been opened as the cube. */
  public static Preparation of(OptionValues values, InputImage image, Cube cube, Inputs inputs) {
    ReadingOptions reading = ReadingOptions.of(values);
    Function<Path, Cube> reference = file -> reading.open(new InputImage(file, 0, ""), inputs);
    return new Preparation(
        values.isSet(EXCLUDE) ? BandText.excluded(values.get(EXCLUDE), cube.bands()) : Set.of(),
        inputs.union(values.get(MASK), image.source(), cube.grid()),
        inputs.union(values.get(BACKGROUND), image.source(), cube.grid()),
        values.get(DARK).map(reference),
        values.get(WHITE).map(reference),
        new NoiseOptions(
            values.get(NOISE),
            values.get(GAIN),
            offsets(values),
            values.get(READ_NOISE),
            values.get(SATURATION)),
        values.get(OFFSET).equalsIgnoreCase(ESTIMATE));
  }

  private static double[] offsets(OptionValues values) {
    String text = values.get(OFFSET);
    if (text.equalsIgnoreCase(Option.AUTO) || text.equalsIgnoreCase(ESTIMATE)) {
      return new double[0];
    }
    if (values.isSet(BACKGROUND)) {
      throw new UsageException("Both 'offset' and 'background' set the background: give only one.");
    }
    return NumberRange.list(OFFSET.key(), text);
  }
}

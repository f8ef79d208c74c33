package nmfunmix.command;

import java.io.File;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Set;
import java.util.stream.Stream;
import nmfunmix.UsageException;
import nmfunmix.cube.Cube;
import nmfunmix.io.image.ImageFiles;
import nmfunmix.unmix.library.BandText;
import nmfunmix.unmix.noise.NoiseKind;
import nmfunmix.unmix.noise.NoiseOptions;
import nmfunmix.unmix.prepare.Preparation;
import org.jspecify.annotations.Nullable;
import org.scijava.plugin.Attr;
import org.scijava.plugin.Parameter;

/** A job that needs to know which samples to leave out, and the detector. */
abstract class FittingJob extends ImageJob {
  static final String ESTIMATE = "estimate";

  @Parameter(
      label = "Exclude bands",
      description =
          "Bands to leave out: numbers from 1 and ranges such as 1-3,40, or wavelength "
              + "ranges such as 1340-1450 nm.",
      required = false,
      persist = false,
      attrs = @Attr(name = Option.GROUP, value = "BANDS"))
  String exclude = "";

  @Parameter(
      label = "Learn only from",
      description =
          "An ROI file or a mask image. The spectra are learnt there, and applied " + "everywhere.",
      style = "regions",
      required = false,
      persist = false,
      attrs = @Attr(name = Option.GROUP, value = "PIXELS"))
  String mask = "";

  @Parameter(
      label = "Background region",
      description =
          "An ROI file or a mask image of a place without specimen. Its mean spectrum is "
              + "subtracted.",
      style = "regions",
      required = false,
      persist = false,
      attrs = @Attr(name = Option.GROUP, value = "PIXELS"))
  String background = "";

  @Parameter(
      label = "Background level",
      description =
          "What the detector reads without light: a number, one number per band with "
              + "semicolons between them, or estimate. With auto, it is estimated for known "
              + "spectra and the method auto, and 0 for other methods.",
      required = false,
      persist = false,
      attrs = @Attr(name = Option.GROUP, value = "PIXELS"))
  String offset = Option.AUTO;

  @Parameter(
      label = "Saturation level",
      description = "Samples at or above this value are left out; auto detects clipping.",
      style = "number",
      required = false,
      persist = false,
      attrs = @Attr(name = Option.GROUP, value = "PIXELS"))
  String saturation = Option.AUTO;

  @Parameter(
      label = "Dark reference",
      description = "An image recorded without light, which is subtracted.",
      style = "open",
      required = false,
      persist = false,
      attrs = @Attr(name = Option.GROUP, value = "PIXELS"))
  @Nullable File dark;

  @Parameter(
      label = "White reference",
      description =
          "An image of a white standard. The image is divided by it, which gives " + "reflectance.",
      style = "open",
      required = false,
      persist = false,
      attrs = @Attr(name = Option.GROUP, value = "PIXELS"))
  @Nullable File white;

  @Parameter(
      label = "Kind of noise",
      description =
          "photon: it grows with the signal. read: the same everywhere. per-band: each band "
              + "has its own.",
      choices = {"auto", "photon", "read", "per-band"},
      required = false,
      persist = false,
      attrs = @Attr(name = Option.GROUP, value = "NOISE"))
  String noise = Option.AUTO;

  @Parameter(
      label = "Gain",
      description = "Image units per photon.",
      style = "number",
      min = "0",
      required = false,
      persist = false,
      attrs = @Attr(name = Option.GROUP, value = "NOISE"))
  String gain = Option.AUTO;

  @Parameter(
      label = "Read noise",
      description = "The standard deviation without light, in image units.",
      style = "number",
      min = "0",
      required = false,
      persist = false,
      attrs = @Attr(name = Option.GROUP, value = "NOISE"))
  String readNoise = Option.AUTO;

  final Preparation preparation(Image image, Cube cube, Inputs inputs) {
    return new Preparation(
        exclude.isEmpty() ? Set.of() : BandText.excluded(exclude, cube.bands()),
        inputs.union(mask, image.source(), cube.grid()),
        inputs.union(background, image.source(), cube.grid()),
        reference(dark, inputs),
        reference(white, inputs),
        noiseOptions(),
        offset.equalsIgnoreCase(ESTIMATE));
  }

  /** The references, masks and tables that the options name. In a folder, they are no specimens. */
  final List<Path> auxiliaryFiles() {
    return options().stream()
        .filter(Option::namesFile)
        .map(option -> new File(option.get(this)))
        .filter(File::exists)
        .map(File::toPath)
        .flatMap(
            file -> Files.isDirectory(file) ? Stream.of(file) : ImageFiles.partsOf(file).stream())
        .toList();
  }

  private @Nullable Cube reference(@Nullable File file, Inputs inputs) {
    return file == null ? null : open(new Image(file, 0, ""), inputs);
  }

  private NoiseOptions noiseOptions() {
    NoiseOptions options = NoiseOptions.DEFAULT.withKind(Option.choice(NoiseKind.class, noise));
    if (!gain.equals(Option.AUTO)) {
      options = options.withGain(Double.parseDouble(gain));
    }
    if (!readNoise.equals(Option.AUTO)) {
      options = options.withReadNoise(Double.parseDouble(readNoise));
    }
    if (!saturation.equals(Option.AUTO)) {
      options = options.withSaturation(Double.parseDouble(saturation));
    }
    if (offset.equalsIgnoreCase(Option.AUTO) || offset.equalsIgnoreCase(ESTIMATE)) {
      return options;
    }
    if (!background.isEmpty()) {
      throw new UsageException("Both 'offset' and 'background' set the background: give only one.");
    }
    return options.withOffset(option("offset").numbers().parseList(offset));
  }
}

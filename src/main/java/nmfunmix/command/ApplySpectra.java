package nmfunmix.command;

import java.io.File;
import nmfunmix.UsageException;
import org.jspecify.annotations.Nullable;
import org.scijava.command.Command;
import org.scijava.plugin.Parameter;
import org.scijava.plugin.Plugin;

/** Linear unmixing with spectra that are known. */
@Plugin(type = Command.class, headless = true)
public final class ApplySpectra extends MappingJob {
  @Parameter(label = "Image", description = IMAGE_HELP, style = "image", persist = false)
  @Nullable Object image;

  @Override
  @Nullable File applied() {
    return spectra;
  }

  @Override
  Outcome execute(Host host) {
    if (spectra == null) {
      throw new UsageException(
          "The option 'spectra' is missing: give a table of spectra, or an earlier results folder.");
    }
    Procedure known = new Applying(spectra);
    return forEach(image, host, (one, inputs) -> unmix(one, inputs, known, destination(one)));
  }
}

package nmfunmix.command;

import java.io.File;
import org.jspecify.annotations.Nullable;
import org.scijava.command.Command;
import org.scijava.plugin.Parameter;
import org.scijava.plugin.Plugin;

/** Finds the endmembers of an image and their abundances. */
@Plugin(type = Command.class, headless = true)
public final class UnmixSpectra extends LearningJob {
  @Parameter(label = "Image", description = IMAGE_HELP, style = "image", persist = false)
  @Nullable Object image;

  @Override
  @Nullable File applied() {
    return null;
  }

  @Override
  Outcome execute(Host host) {
    return forEach(
        image, host, (one, inputs) -> unmix(one, inputs, this::learnAndApply, destination(one)));
  }
}

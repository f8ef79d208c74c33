package nmfunmix.command;

import java.util.List;
import java.util.Optional;
import nmfunmix.job.Host;
import nmfunmix.job.LearningOptions;
import nmfunmix.job.MappingOptions;
import nmfunmix.job.Request;
import nmfunmix.option.Option;
import org.scijava.command.Command;
import org.scijava.plugin.Plugin;

/** Finds the endmembers of an image and their abundances. */
@Plugin(type = Command.class, headless = true)
public final class UnmixSpectra extends UnmixingCommand {
  static final List<Option<?>> OPTIONS =
      Option.join(List.of(List.of(Request.IMAGE), LearningOptions.OPTIONS, MappingOptions.OPTIONS));

  public UnmixSpectra() {
    super(Action.RUN);
  }

  static Outcome execute(Request request, Host host) {
    return new ImageLoop(request, host).unmix(Optional.empty());
  }
}

package nmfunmix.command;

import java.util.List;
import nmfunmix.UsageException;
import nmfunmix.job.Host;
import nmfunmix.job.MappingOptions;
import nmfunmix.job.Request;
import nmfunmix.option.Option;
import org.scijava.command.Command;
import org.scijava.plugin.Plugin;

/** Linear unmixing with spectra that are known. */
@Plugin(type = Command.class, headless = true)
public final class ApplySpectra extends UnmixingCommand {
  static final List<Option<?>> OPTIONS =
      Option.join(List.of(List.of(Request.IMAGE), MappingOptions.OPTIONS));

  public ApplySpectra() {
    super(Action.APPLY);
  }

  static Outcome execute(Request request, Host host) {
    if (request.get(MappingOptions.SPECTRA).isEmpty()) {
      throw new UsageException(
          "The option 'spectra' is missing: give a table of spectra, or an earlier results folder.");
    }
    return new ImageLoop(request, host).unmix(request.get(MappingOptions.SPECTRA));
  }
}

package nmfunmix.command;

import ij.ImagePlus;
import ij.measure.ResultsTable;
import org.jspecify.annotations.Nullable;
import org.scijava.ItemIO;
import org.scijava.plugin.Parameter;

/** A command whose outputs are maps and spectra. */
public abstract class UnmixingCommand extends SciJavaCommand {
  @Parameter(type = ItemIO.OUTPUT)
  @Nullable ImagePlus abundances;

  @Parameter(type = ItemIO.OUTPUT)
  @Nullable ImagePlus residual;

  @Parameter(type = ItemIO.OUTPUT)
  @Nullable ResultsTable endmembers;

  UnmixingCommand(Action action) {
    super(action);
  }

  @Override
  final void publish(Outcome done) {
    abundances = done.image("abundances").orElse(null);
    residual = done.image("residual").orElse(null);
    endmembers = done.table("endmembers").orElse(null);
  }
}

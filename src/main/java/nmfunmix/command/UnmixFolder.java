package nmfunmix.command;

import ij.measure.ResultsTable;
import java.util.List;
import java.util.Optional;
import nmfunmix.batch.BatchOptions;
import nmfunmix.batch.BatchReport;
import nmfunmix.batch.BatchRun;
import nmfunmix.job.Host;
import nmfunmix.job.LearningOptions;
import nmfunmix.job.MappingOptions;
import nmfunmix.job.Request;
import nmfunmix.option.Option;
import org.jspecify.annotations.Nullable;
import org.scijava.ItemIO;
import org.scijava.command.Command;
import org.scijava.plugin.Parameter;
import org.scijava.plugin.Plugin;

/** Unmixes every image in a folder. Running it again finishes what is missing. */
@Plugin(type = Command.class, headless = true)
public final class UnmixFolder extends SciJavaCommand {
  static final List<Option<?>> OPTIONS =
      Option.join(List.of(BatchOptions.OPTIONS, LearningOptions.OPTIONS, MappingOptions.OPTIONS));

  @Parameter(type = ItemIO.OUTPUT)
  @Nullable ResultsTable summary;

  public UnmixFolder() {
    super(Action.BATCH);
  }

  @Override
  void publish(Outcome done) {
    summary = done.table("summary").orElse(null);
  }

  static Outcome execute(Request request, Host host) {
    BatchReport report = new BatchRun(request, host).run();
    return new Outcome(
        report.outputs(),
        List.of(report.message()),
        report.warnings(),
        report.failure(),
        Optional.empty(),
        List.of());
  }
}

package nmfunmix.command;

import ij.measure.ResultsTable;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import nmfunmix.io.results.RunFile;
import nmfunmix.job.Host;
import nmfunmix.job.Output;
import nmfunmix.job.Request;
import nmfunmix.option.Option;
import nmfunmix.report.Charts;
import nmfunmix.unmix.Options;
import nmfunmix.unmix.Unmixer;
import nmfunmix.unmix.rank.RankEstimate;
import org.jspecify.annotations.Nullable;
import org.scijava.ItemIO;
import org.scijava.command.Command;
import org.scijava.plugin.Parameter;
import org.scijava.plugin.Plugin;

/** Estimates the number of components, and plots the evidence against the noise. */
@Plugin(type = Command.class, headless = true)
public final class EstimateRank extends SciJavaCommand {
  static final List<Option<?>> OPTIONS = List.of(Request.IMAGE);

  @Parameter(type = ItemIO.OUTPUT)
  @Nullable ResultsTable evidence;

  public EstimateRank() {
    super(Action.RANK);
  }

  @Override
  void publish(Outcome done) {
    evidence = done.table("rank").orElse(null);
  }

  static Outcome execute(Request request, Host host) {
    return new ImageLoop(request, host)
        .analyse(
            (image, cube, preparation, inputs) ->
                present(
                    new Unmixer(
                            Options.DEFAULT.with(preparation).withThreads(request.threads()), host)
                        .estimateRank(cube)));
  }

  private static ImageLoop.Findings present(RankEstimate found) {
    List<List<Object>> rows = new ArrayList<>();
    for (int k = 0; k < found.evidence().length; k++) {
      rows.add(List.of(k + 1, found.evidence()[k], found.floor()[k], k < found.rank() ? 1 : 0));
    }
    List<Output> outputs =
        List.of(
            new Output.Table(
                "rank", List.of("Component", "Evidence", "Noise floor", "Counted"), rows),
            new Output.Chart(
                "rank",
                () ->
                    Charts.rank(
                        "rank", "Evidence", found.evidence(), found.floor(), found.rank())));
    return new ImageLoop.Findings(
        outputs,
        List.of("Estimated rank: " + found.rank(), found.reason()),
        List.of(),
        Map.of(RunFile.RANK, found.rank()));
  }
}

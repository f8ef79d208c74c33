package nmfunmix.command;

import java.util.ArrayList;
import java.util.List;
import nmfunmix.cube.Cube;
import nmfunmix.report.Charts;
import nmfunmix.unmix.Options;
import nmfunmix.unmix.Unmixer;
import nmfunmix.unmix.rank.RankEstimate;
import org.jspecify.annotations.Nullable;
import org.scijava.command.Command;
import org.scijava.plugin.Parameter;
import org.scijava.plugin.Plugin;

/** Estimates the number of components, and plots the evidence against the noise. */
@Plugin(type = Command.class, headless = true)
public final class EstimateRank extends FittingJob {
  @Parameter(label = "Image", description = IMAGE_HELP, style = "image", persist = false)
  @Nullable Object image;

  @Override
  public boolean needsFolder() {
    return false;
  }

  @Override
  Outcome execute(Host host) {
    return forEach(image, host, this::estimate);
  }

  private Outcome estimate(Image one, Inputs inputs) {
    Cube cube = open(one, inputs);
    Options options =
        Options.DEFAULT.with(preparation(one, cube, inputs)).withThreads(threadCount());
    RankEstimate found = new Unmixer(options, inputs.workers().progress()).estimateRank(cube);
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
    save(outputs, folderFor(one), inputs);
    return Outcome.of(outputs, List.of("Estimated rank: " + found.rank(), found.reason()));
  }
}

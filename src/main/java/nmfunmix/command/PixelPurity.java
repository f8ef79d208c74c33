package nmfunmix.command;

import ij.ImagePlus;
import ij.measure.ResultsTable;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import nmfunmix.factor.separable.PurityIndex;
import nmfunmix.job.Host;
import nmfunmix.job.InputImage;
import nmfunmix.job.LearningOptions;
import nmfunmix.job.Output;
import nmfunmix.job.Request;
import nmfunmix.option.Option;
import nmfunmix.option.ValueType;
import nmfunmix.unmix.Purity;
import nmfunmix.unmix.method.MethodSettings;
import org.jspecify.annotations.Nullable;
import org.scijava.ItemIO;
import org.scijava.command.Command;
import org.scijava.plugin.Parameter;
import org.scijava.plugin.Plugin;

/** Maps the pixel purity index, and lists the purest pixels. */
@Plugin(type = Command.class, headless = true)
public final class PixelPurity extends SciJavaCommand {
  private static final Option<Integer> DIRECTIONS =
      Option.of(
              "directions",
              "Random directions",
              "Along each one, the two most extreme pixels get a count.",
              ValueType.whole(1, 100_000))
          .byDefault(PurityIndex.DEFAULT_SKEWERS);

  static final List<Option<?>> OPTIONS =
      List.of(Request.IMAGE, LearningOptions.RANK, DIRECTIONS, MethodSettings.SEED);

  @Parameter(type = ItemIO.OUTPUT)
  @Nullable ImagePlus purity;

  @Parameter(type = ItemIO.OUTPUT)
  @Nullable ResultsTable purestPixels;

  public PixelPurity() {
    super(Action.PURITY);
  }

  @Override
  void publish(Outcome done) {
    purity = done.image("purity").orElse(null);
    purestPixels = done.table("purest-pixels").orElse(null);
  }

  static Outcome execute(Request request, Host host) {
    return new ImageLoop(request, host)
        .analyse(
            (image, cube, preparation, inputs) ->
                present(
                    image,
                    Purity.of(
                        cube,
                        preparation,
                        request.get(LearningOptions.RANK),
                        request.get(DIRECTIONS),
                        request.get(MethodSettings.SEED),
                        inputs.workers())));
  }

  private static ImageLoop.Findings present(InputImage image, Purity purity) {
    List<List<Object>> rows =
        purity.counts().entrySet().stream()
            .sorted(Map.Entry.comparingByValue(Comparator.reverseOrder()))
            .map(entry -> row(purity.grid().place(entry.getKey()), entry.getValue()))
            .toList();
    List<Output> outputs =
        List.of(
            new Output.Image("purity", purity, List.of("Times extreme"), List.of()),
            new Output.Table("purest-pixels", List.of("X", "Y", "Slice", "Frame", "Count"), rows));
    return new ImageLoop.Findings(
        outputs,
        List.of(
            image.title() + ": " + rows.size() + " pixels were extreme in at least one direction."),
        List.of(),
        Map.of());
  }

  private static List<Object> row(List<Integer> place, int count) {
    return List.of(place.get(0), place.get(1), place.get(2) + 1, place.get(3) + 1, count);
  }
}

package nmfunmix.command;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.stream.IntStream;
import nmfunmix.Limits;
import nmfunmix.UsageException;
import nmfunmix.cube.Bands;
import nmfunmix.cube.Spectra;
import nmfunmix.factor.tensor.NonnegativeCp;
import nmfunmix.io.results.RunFile;
import nmfunmix.job.Host;
import nmfunmix.job.InputImage;
import nmfunmix.job.Output;
import nmfunmix.job.Request;
import nmfunmix.job.ResultOutputs;
import nmfunmix.option.Option;
import nmfunmix.option.ValueType;
import nmfunmix.unmix.method.MethodSettings;
import nmfunmix.unmix.tensor.Profiles;
import nmfunmix.unmix.tensor.TensorOptions;
import nmfunmix.unmix.tensor.TensorResult;
import nmfunmix.unmix.tensor.TensorUnmixer;
import org.scijava.command.Command;
import org.scijava.plugin.Plugin;

/** Nonnegative CP decomposition of an image: a plot for each axis, and the maps. */
@Plugin(type = Command.class, headless = true)
public final class FactorizeTensor extends UnmixingCommand {
  private static final Option<Integer> RANK =
      Option.of(
              "rank",
              "Number of components",
              "How many dyes or materials there are.",
              ValueType.whole(1, Limits.RANK))
          .byDefault(3);
  private static final Option<String> FOLD =
      Option.of(
          "fold",
          "Fold the bands into",
          "The axes that the bands stand for, the slowest first: 3x4 for three excitations of four"
              + " emission bands each. Empty if the bands are one axis.",
          ValueType.TEXT);
  private static final Option<TensorOptions.Space> SPACE =
      Option.of(
          "space",
          "Treat each slice as",
          "pixels: a map of any shape. rows-columns: two axes of their own, as in an"
              + " excitation-emission matrix. auto takes pixels if there are two other axes.",
          ValueType.choice(
              TensorOptions.Space.class,
              "auto",
              "pixels=An image (one axis of pixels)",
              "rows-columns=A matrix (rows and columns are axes)"));
  private static final Option<Integer> STARTS =
      Option.of(
              "starts",
              "Starts",
              "How many starts to try. The best is kept.",
              ValueType.whole(1, 100))
          .byDefault(NonnegativeCp.DEFAULT.starts())
          .in(Option.Group.SOLVER);

  static final List<Option<?>> OPTIONS =
      List.of(
          Request.IMAGE, RANK, FOLD, SPACE, STARTS, MethodSettings.ITERATIONS, MethodSettings.SEED);

  public FactorizeTensor() {
    super(Action.TENSOR);
  }

  static Outcome execute(Request request, Host host) {
    MethodSettings settings = MethodSettings.of(request.values());
    TensorOptions options =
        new TensorOptions(
            request.get(RANK),
            lengths(request.get(FOLD)),
            request.get(SPACE),
            new NonnegativeCp(request.get(STARTS), true),
            settings.seed(),
            settings.stopping());
    return new ImageLoop(request, host)
        .analyse(
            (image, cube, preparation, inputs) -> {
              TensorResult result =
                  new TensorUnmixer(options, inputs.workers()).run(cube, preparation);
              inputs.keep(result.maps());
              inputs.keep(result.residual());
              return present(image, cube.bands(), result);
            });
  }

  private static List<Integer> lengths(String fold) {
    if (!fold.isBlank() && !fold.matches("\\s*\\d{1,5}(\\s*[xX×*,]\\s*\\d{1,5})*\\s*")) {
      throw new UsageException(
          "The option 'fold' cannot be '" + fold + "': give lengths such as 3x4.");
    }
    return Arrays.stream(fold.split("\\D+", -1))
        .filter(n -> !n.isEmpty())
        .map(Integer::valueOf)
        .toList();
  }

  private static ImageLoop.Findings present(InputImage image, Bands bands, TensorResult result) {
    int rank = result.spectra().length;
    List<String> names = IntStream.rangeClosed(1, rank).mapToObj(k -> "Component " + k).toList();
    List<Output> outputs = new ArrayList<>();
    List<String> axes = new ArrayList<>();
    for (Profiles axis : result.profiles()) {
      axes.add(axis.axis() + " (" + axis.positions().length + ")");
      outputs.addAll(ResultOutputs.curves("axis-" + axes.size(), axis, "Share", names));
    }
    outputs.add(new Output.SpectraTable("endmembers", new Spectra(bands, names, result.spectra())));
    outputs.add(ResultOutputs.maps("abundances", result.maps(), names));
    outputs.add(new Output.Image("residual", result.residual(), List.of("RMS misfit"), List.of()));
    String summary =
        String.format(
            Locale.ROOT,
            "%s: rank %d; relative error %.3g%%. The axes are: %s.",
            image.title(),
            rank,
            100 * result.relativeError(),
            String.join("; ", axes));
    List<String> warnings =
        result.outcome().converged()
            ? List.of()
            : List.of("The fit was still improving: raise 'iterations', or lower 'rank'.");
    return new ImageLoop.Findings(
        outputs,
        List.of(summary),
        warnings,
        Map.of(RunFile.RANK, rank, RunFile.RELATIVE_ERROR, result.relativeError()));
  }
}

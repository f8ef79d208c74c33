package nmfunmix.command;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Locale;
import java.util.stream.IntStream;
import nmfunmix.UsageException;
import nmfunmix.cube.Cube;
import nmfunmix.cube.Spectra;
import nmfunmix.factor.Stopping;
import nmfunmix.factor.tensor.NonnegativeCp;
import nmfunmix.unmix.tensor.Profiles;
import nmfunmix.unmix.tensor.TensorOptions;
import nmfunmix.unmix.tensor.TensorResult;
import nmfunmix.unmix.tensor.TensorUnmixer;
import org.jspecify.annotations.Nullable;
import org.scijava.command.Command;
import org.scijava.plugin.Attr;
import org.scijava.plugin.Parameter;
import org.scijava.plugin.Plugin;

/** Nonnegative CP decomposition of an image: a plot for each axis, and the maps. */
@Plugin(type = Command.class, headless = true)
public final class FactorizeTensor extends ImageJob {
  @Parameter(label = "Image", description = IMAGE_HELP, style = "image", persist = false)
  @Nullable Object image;

  @Parameter(
      label = "Number of components",
      description = "How many dyes or materials there are.",
      min = "1",
      max = "100",
      required = false,
      persist = false)
  int rank = 3;

  @Parameter(
      label = "Fold the bands into",
      description =
          "The axes that the bands stand for, the slowest first: 3x4 for three excitations of "
              + "four emission bands each. Empty if the bands are one axis.",
      required = false,
      persist = false)
  String fold = "";

  @Parameter(
      label = "Treat each slice as",
      description =
          "pixels: a map of any shape. rows-columns: two axes of their own, as in an "
              + "excitation-emission matrix. auto takes pixels if there are two other axes.",
      choices = {"auto", "pixels", "rows-columns"},
      required = false,
      persist = false,
      attrs = {
        @Attr(name = "pixels", value = "An image (one axis of pixels)"),
        @Attr(name = "rows-columns", value = "A matrix (rows and columns are axes)")
      })
  String space = Option.AUTO;

  @Parameter(
      label = "Starts",
      description = "How many starts to try. The best is kept.",
      min = "1",
      max = "100",
      required = false,
      persist = false,
      attrs = @Attr(name = Option.GROUP, value = "SOLVER"))
  int starts = NonnegativeCp.DEFAULT.starts();

  @Parameter(
      label = "Most iterations",
      description = "The most iterations of the fit.",
      min = "1",
      required = false,
      persist = false,
      attrs = @Attr(name = Option.GROUP, value = "SOLVER"))
  int iterations = Stopping.DEFAULT.iterations();

  @Parameter(
      label = "Random seed",
      description = "Fixes every random choice.",
      min = "0",
      required = false,
      persist = false,
      attrs = @Attr(name = Option.GROUP, value = "SOLVER"))
  int seed;

  @Override
  Outcome execute(Host host) {
    TensorOptions options =
        new TensorOptions(
            rank,
            lengths(),
            Option.choice(TensorOptions.Space.class, space),
            new NonnegativeCp(starts, true),
            seed,
            new Stopping(iterations, Stopping.DEFAULT.tolerance()));
    return forEach(image, host, (one, inputs) -> factorize(one, options, inputs));
  }

  private List<Integer> lengths() {
    if (!fold.isBlank() && !fold.matches("\\s*\\d{1,5}(\\s*[xX×*,]\\s*\\d{1,5})*\\s*")) {
      throw new UsageException(
          "The option 'fold' cannot be '" + fold + "': give lengths such as 3x4.");
    }
    return Arrays.stream(fold.split("\\D+", -1))
        .filter(n -> !n.isEmpty())
        .map(Integer::valueOf)
        .toList();
  }

  private Outcome factorize(Image one, TensorOptions options, Inputs inputs) {
    Cube cube = open(one, inputs);
    TensorResult result = new TensorUnmixer(options, inputs.workers()).run(cube);
    inputs.keep(result.maps());
    inputs.keep(result.residual());
    List<String> names = IntStream.rangeClosed(1, rank).mapToObj(k -> "Component " + k).toList();
    List<Output> outputs = new ArrayList<>();
    List<String> axes = new ArrayList<>();
    for (Profiles axis : result.profiles()) {
      axes.add(axis.axis() + " (" + axis.positions().length + ")");
      outputs.addAll(ResultOutputs.curves("axis-" + axes.size(), axis, "Share", names));
    }
    outputs.add(
        new Output.SpectraTable("endmembers", new Spectra(cube.bands(), names, result.spectra())));
    outputs.add(ResultOutputs.maps("abundances", result.maps(), names));
    outputs.add(new Output.Image("residual", result.residual(), List.of("RMS misfit"), List.of()));
    save(outputs, folderFor(one), inputs);
    String summary =
        String.format(
            Locale.ROOT,
            "%s: rank %d; relative error %.3g%%. The axes are: %s.",
            one.title(),
            rank,
            100 * result.relativeError(),
            String.join("; ", axes));
    List<String> warnings =
        result.outcome().converged()
            ? List.of()
            : List.of("The fit was still improving: raise 'iterations', or lower 'rank'.");
    return new Outcome(outputs, List.of(summary), warnings, null, null, List.of());
  }
}

package nmfunmix.command;

import java.io.File;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.IntStream;
import nmfunmix.job.Host;
import nmfunmix.job.Output;
import nmfunmix.linalg.Vectors;
import nmfunmix.option.Option;
import nmfunmix.option.OptionValues;
import nmfunmix.sim.CubeValues;

/** Calls the commands as the front ends do. */
public final class Jobs {
  private Jobs() {}

  /** Runs a command on an image, with options as "key=value" and the report off. */
  public static Outcome call(Action action, Object image, String... options) {
    Map<String, String> typed = new HashMap<>();
    if (action == Action.RUN || action == Action.APPLY) {
      typed.put("report", "false");
    }
    for (String option : options) {
      String[] pair = option.split("=", 2);
      typed.put(pair[0], pair[1]);
    }
    Optional<Object> inMemory =
        Optional.of(image).filter(source -> !(source instanceof File || source instanceof Path));
    if (inMemory.isEmpty()) {
      typed.put("image", image.toString());
    }
    return action.run(action.request(typed, inMemory), Host.NONE);
  }

  /** The image output of this name, as [band][pixel]. */
  public static float[][] image(Outcome outcome, String name) {
    return CubeValues.of(output(outcome, Output.Image.class, name).cube());
  }

  /** The numbers of a table output without its first column, as [column][row]. */
  public static double[][] curves(Outcome outcome, String name) {
    Output.Table table = output(outcome, Output.Table.class, name);
    return IntStream.range(1, table.header().size())
        .mapToObj(
            k ->
                table.rows().stream()
                    .mapToDouble(row -> ((Number) row.get(k)).doubleValue())
                    .toArray())
        .toArray(double[][]::new);
  }

  /** Pearson's correlation. */
  public static double correlation(double[] a, double[] b) {
    double[] x = centred(a);
    double[] y = centred(b);
    return Vectors.dot(x, y) / (Vectors.norm(x) * Vectors.norm(y));
  }

  private static double[] centred(double[] values) {
    double mean = Arrays.stream(values).average().orElseThrow();
    return Arrays.stream(values).map(value -> value - mean).toArray();
  }

  private static <T extends Output> T output(Outcome outcome, Class<T> type, String name) {
    return outcome.outputs().stream()
        .filter(output -> type.isInstance(output) && output.name().equals(name))
        .map(type::cast)
        .findFirst()
        .orElseThrow();
  }

  /** The words of a choice of the command run. */
  public static List<String> choices(String key) {
    return List.copyOf(option(key).type().choices().keySet());
  }

  static Option<?> option(String key) {
    return OptionValues.of(Action.RUN.options(), Map.of()).find(key).orElseThrow();
  }
}

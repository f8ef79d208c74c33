package nmfunmix.command;

import java.util.Arrays;
import java.util.stream.IntStream;
import nmfunmix.linalg.Matrices;
import nmfunmix.sim.Pixels;

/** Calls the commands as the front ends do. */
public final class Jobs {
  private Jobs() {}

  /** Runs a command on an image, with options as "key=value" and the report off. */
  public static Outcome call(Action action, Object image, String... options) {
    Job job = action.newJob();
    job.setImage(image);
    if (job instanceof MappingJob) {
      job.set("report", "false");
    }
    for (String option : options) {
      String[] pair = option.split("=", 2);
      job.set(pair[0], pair[1]);
    }
    return job.call(Host.NONE);
  }

  /** The image output of this name, as [band][pixel]. */
  public static float[][] image(Outcome outcome, String name) {
    return Pixels.of(output(outcome, Output.Image.class, name).cube());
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
    return Matrices.dot(x, y) / (Matrices.norm(x) * Matrices.norm(y));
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
}

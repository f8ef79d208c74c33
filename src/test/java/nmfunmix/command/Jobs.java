package nmfunmix.command;

import java.util.Arrays;
import java.util.stream.IntStream;
import nmfunmix.cube.Cube;
import nmfunmix.linalg.Matrices;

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
    return values(output(outcome, Output.Image.class, name).cube());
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

  /** All of a cube, as [band][pixel]. */
  public static float[][] values(Cube cube) {
    float[][] values = new float[cube.bands().count()][(int) cube.grid().pixels()];
    cube.read(0, values[0].length, values);
    return values;
  }

  /** ‖found − truth‖ / ‖truth‖. */
  public static double distance(float[][] found, float[][] truth) {
    double error = 0;
    double total = 0;
    for (int k = 0; k < truth.length; k++) {
      for (int i = 0; i < truth[k].length; i++) {
        error += Math.pow(found[k][i] - truth[k][i], 2);
        total += Math.pow(truth[k][i], 2);
      }
    }
    return Math.sqrt(error / total);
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

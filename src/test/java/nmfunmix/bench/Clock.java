package nmfunmix.bench;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.charset.StandardCharsets;
import nmfunmix.cli.Run;

/** Wall-clock times of work and of other programs. */
final class Clock {
  private Clock() {}

  /** The least of some runs, in seconds: the first ones warm the JIT up. */
  static double best(int runs, Runnable work) {
    double best = Double.POSITIVE_INFINITY;
    for (int run = 0; run < runs; run++) {
      long start = System.nanoTime();
      work.run();
      best = Math.min(best, (System.nanoTime() - start) / 1e9);
    }
    return best;
  }

  /**
   * Runs a program to its end and returns what it printed. {@code ./unmix} gets the Java options.
   */
  static String run(String javaOptions, Object... words) {
    ProcessBuilder builder = new ProcessBuilder(Run.flat(words)).redirectErrorStream(true);
    builder.environment().put("JAVA_OPTS", javaOptions);
    // These would hold OpenBLAS to an older, slower kernel.
    builder.environment().keySet().removeIf(name -> name.startsWith("OPENBLAS_"));
    try {
      Process process = builder.start();
      String printed = new String(process.getInputStream().readAllBytes(), StandardCharsets.UTF_8);
      if (process.onExit().join().exitValue() != 0) {
        throw new IllegalStateException(builder.command() + " failed: " + printed);
      }
      return printed;
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }
}

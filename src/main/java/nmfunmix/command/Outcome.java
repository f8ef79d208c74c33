package nmfunmix.command;

import java.util.List;
import java.util.function.Function;
import java.util.stream.Stream;
import nmfunmix.cube.Cube;
import nmfunmix.unmix.Result;
import org.jspecify.annotations.Nullable;

/**
 * What a job made.
 *
 * @param outputs what to show; already saved if the job had a results folder
 * @param messages what to tell the user, a line each
 * @param failure one sentence if part of the work failed, such as some files of a batch
 * @param result the unmixing itself, for jobs that unmix one image
 * @param opened the cubes that the outputs read from
 */
public record Outcome(
    List<Output> outputs,
    List<String> messages,
    List<String> warnings,
    @Nullable String failure,
    @Nullable Result result,
    List<Cube> opened)
    implements AutoCloseable {
  /** An outcome with no unmixing and no failure. */
  static Outcome of(List<Output> outputs, List<String> messages) {
    return new Outcome(outputs, messages, List.of(), null, null, List.of());
  }

  /** The outcomes of a file's series as one, with the first one's result. */
  static Outcome ofSeries(List<Outcome> done, List<String> faults) {
    String failure =
        faults.size()
            + " of "
            + (done.size() + faults.size())
            + " series failed, and the rest are done: 'series' chooses a single one.";
    return new Outcome(
        all(done, Outcome::outputs),
        all(done, Outcome::messages),
        Stream.concat(all(done, Outcome::warnings).stream(), faults.stream()).toList(),
        faults.isEmpty() ? null : failure,
        done.get(0).result,
        all(done, Outcome::opened));
  }

  Outcome holding(List<Cube> cubes) {
    return new Outcome(outputs, messages, warnings, failure, result, cubes);
  }

  private static <T> List<T> all(List<Outcome> parts, Function<Outcome, List<T>> list) {
    return parts.stream().map(list).flatMap(List::stream).toList();
  }

  /** Frees the files behind the outputs, which cannot be read afterwards. */
  @Override
  public void close() {
    opened.forEach(Cube::close);
  }
}

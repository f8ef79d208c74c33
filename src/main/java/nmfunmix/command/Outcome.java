package nmfunmix.command;

import ij.ImagePlus;
import ij.measure.ResultsTable;
import java.util.List;
import java.util.Optional;
import java.util.function.Function;
import java.util.function.Supplier;
import java.util.stream.Stream;
import nmfunmix.UnmixException;
import nmfunmix.UsageException;
import nmfunmix.cube.Cube;
import nmfunmix.job.Output;
import nmfunmix.job.ResultOutputs;
import nmfunmix.unmix.Result;

/**
 * What a command made.
 *
 * @param outputs what to show; already saved if the command had a results folder
 * @param messages what to tell the user, a line each
 * @param failure one sentence if part of the work failed, such as some files of a batch
 * @param unmixing for a command that unmixes one image
 * @param opened the cubes that the outputs read from
 */
public record Outcome(
    List<Output> outputs,
    List<String> messages,
    List<String> warnings,
    Optional<String> failure,
    Optional<Result> unmixing,
    List<Cube> opened)
    implements AutoCloseable {
  /** An outcome with no unmixing and no failure. */
  static Outcome of(List<Output> outputs, List<String> messages, List<String> warnings) {
    return new Outcome(outputs, messages, warnings, Optional.empty(), Optional.empty(), List.of());
  }

  static Outcome of(ResultOutputs unmixed) {
    return new Outcome(
        unmixed.all(),
        unmixed.messages(),
        unmixed.result().warnings(),
        Optional.empty(),
        Optional.of(unmixed.result()),
        List.of());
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
        faults.isEmpty() ? Optional.empty() : Optional.of(failure),
        done.get(0).unmixing,
        all(done, Outcome::opened));
  }

  /** The unmixing itself, of a command that unmixes one image. */
  public Result result() {
    return unmixing.orElseThrow(
        () -> new UsageException("This command unmixes no single image: read its other outputs."));
  }

  /** Throws the failure, if there is one. */
  public void requireSuccess() {
    if (failure.isPresent()) {
      throw new UnmixException(failure.get());
    }
  }

  Outcome holding(List<Cube> cubes) {
    return new Outcome(outputs, messages, warnings, failure, unmixing, cubes);
  }

  private static <T> List<T> all(List<Outcome> parts, Function<Outcome, List<T>> list) {
    return parts.stream().map(list).flatMap(List::stream).toList();
  }

  /** Frees the files behind the outputs, which cannot be read afterwards. */
  @Override
  public void close() {
    opened.forEach(Cube::close);
  }

  /**
   * The image that would be saved as NAME.tif, such as "abundances" or "labels", if the command
   * made it.
   */
  public Optional<ImagePlus> image(String name) {
    return forImageJ(name, ImagePlus.class);
  }

  /**
   * The table that would be saved as NAME.csv, such as "endmembers" or "totals", if the command
   * made it.
   */
  public Optional<ResultsTable> table(String name) {
    return forImageJ(name, ResultsTable.class);
  }

  private <T> Optional<T> forImageJ(String name, Class<T> type) {
    return outputs().stream()
        .filter(output -> output.name().equals(name))
        .flatMap(output -> output.forImageJ().stream())
        .map(Supplier::get)
        .filter(type::isInstance)
        .map(type::cast)
        .findFirst();
  }
}

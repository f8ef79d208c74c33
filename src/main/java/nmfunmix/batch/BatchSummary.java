package nmfunmix.batch;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.stream.Stream;
import nmfunmix.io.results.ResultFolder;
import nmfunmix.io.results.RunFile;
import nmfunmix.job.Output;
import nmfunmix.job.OutputWriter;
import nmfunmix.linalg.Workers;
import nmfunmix.report.BatchIndex;

/** What became of each file of a batch: summary.csv, the index page, and the outcome. */
final class BatchSummary {
  private static final List<String> HEADER =
      List.of("input", "results", "status", "rank", "relative error", "misfit", "message");

  private final Path results;
  private final List<List<Object>> rows = new ArrayList<>();
  private final List<String> faults = new ArrayList<>();
  private final List<BatchIndex.Row> listed = new ArrayList<>();
  private int skipped;

  BatchSummary(Path results) {
    this.results = results;
  }

  /** Fails now if the summary could not be saved. An earlier batch's own summary may be renewed. */
  void check(boolean overwrite) {
    // A kill between two moves leaves the index without the summary.
    boolean ours = holdsOurs() || new ResultFolder(results, false, List.of()).wasInterrupted();
    new ResultFolder(results, overwrite || ours, List.of())
        .check(List.of("summary.csv", "index.html"));
  }

  void done(String input, String name, RunFile run, boolean earlier) {
    skipped += earlier ? 1 : 0;
    double error = run.figure(RunFile.RELATIVE_ERROR).orElse(Double.NaN);
    double misfit = run.figure(RunFile.MISFIT).orElse(Double.NaN);
    rows.add(
        List.of(
            input,
            name,
            "done",
            (int) run.figure(RunFile.RANK).orElse(0),
            error,
            misfit,
            String.join(" ", run.warnings())));
    String page = run.files().contains("report.html") ? "report.html" : "endmembers.png";
    listed.add(new BatchIndex.Row(input, name, page, error, run.warnings()));
  }

  void failed(String input, String sentence) {
    rows.add(List.of(input, "", "failed", "", "", "", sentence));
    listed.add(BatchIndex.Row.failed(input, sentence));
    faults.add(input + " failed: " + sentence);
  }

  BatchReport finish(List<String> warnings, boolean save) {
    Output table = new Output.Table("summary", HEADER, rows);
    if (save) {
      List<Output> outputs =
          List.of(table, new Output.Page("index", plots -> BatchIndex.of(title(), listed)));
      ResultFolder folder = new ResultFolder(results, true, List.of());
      folder.save(partial -> new OutputWriter(partial, false, Workers.SERIAL).write(outputs));
      folder.removeLeftovers();
    }
    String message =
        (rows.size() - faults.size())
            + " of "
            + rows.size()
            + " images are unmixed in "
            + results
            + (skipped == 0 ? "." : "; " + skipped + " of them already were.");
    String failure =
        faults.size()
            + " of "
            + rows.size()
            + " images failed: mend the causes and run the batch again, which tries only those.";
    List<String> all = Stream.concat(warnings.stream(), faults.stream()).toList();
    return new BatchReport(
        List.of(table), message, all, faults.isEmpty() ? Optional.empty() : Optional.of(failure));
  }

  private String title() {
    return Objects.toString(results.toAbsolutePath().normalize().getFileName(), "Results");
  }

  private boolean holdsOurs() {
    try (Stream<String> lines =
        Files.lines(results.resolve("summary.csv"), StandardCharsets.ISO_8859_1)) {
      return lines.findFirst().orElse("").endsWith(String.join(",", HEADER));
    } catch (IOException | UncheckedIOException e) {
      return false;
    }
  }
}

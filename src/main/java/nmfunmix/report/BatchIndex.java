package nmfunmix.report;

import java.net.URLEncoder;
import java.nio.charset.StandardCharsets;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import nmfunmix.cube.Cube;

/** The page that lists a batch's files, each with a picture and its fit, worst first. */
public final class BatchIndex {
  /** The name, before ".png", under which each result's folder keeps its {@link #thumbnail}. */
  public static final String THUMBNAIL = "thumbnail";

  private static final int SIDE = 192;

  /**
   * One input file.
   *
   * @param folder its results, relative to the page, with "/" between the names
   * @param page the file in that folder to link to
   * @param relativeError NaN if the file failed
   * @param notes the warnings, or why it failed
   */
  public record Row(
      String file, String folder, String page, double relativeError, List<String> notes) {
    public static Row failed(String file, String cause) {
      return new Row(file, "", "", Double.NaN, List.of(cause));
    }

    boolean done() {
      return !Double.isNaN(relativeError);
    }
  }

  private BatchIndex() {}

  /** A small colour composite of a result's abundances, as a PNG file. */
  public static byte[] thumbnail(Cube abundances) {
    return Png.png(new Thumbnail(abundances, SIDE).composite());
  }

  /** The page. It links to the thumbnails, so that it stays small for thousands of files. */
  public static String of(String title, List<Row> rows) {
    double worst = rows.stream().filter(Row::done).mapToDouble(Row::relativeError).max().orElse(0);
    long done = rows.stream().filter(Row::done).count();
    return HtmlTemplates.fill(
        "index.html",
        Map.of(
            "title",
            title,
            "done",
            done,
            "failed",
            rows.size() - done,
            "warned",
            rows.stream().filter(row -> row.done() && !row.notes().isEmpty()).count(),
            "rows",
            // NaN sorts above every number, so the failures lead.
            rows.stream()
                .sorted(Comparator.comparingDouble(Row::relativeError).reversed())
                .map(row -> values(row, worst))
                .toList()));
  }

  private static Map<String, Object> values(Row row, double worst) {
    String folder =
        "./"
            + URLEncoder.encode(row.folder(), StandardCharsets.UTF_8)
                .replace("+", "%20")
                .replace("%2F", "/");
    return Map.of(
        "file", row.file(),
        "ok", row.done(),
        "page", folder + "/" + row.page(),
        "thumbnail", folder + "/" + THUMBNAIL + ".png",
        "error", HtmlTemplates.percent(row.relativeError()),
        "bar", Math.round(100 * row.relativeError() / worst),
        "notes", row.notes());
  }
}

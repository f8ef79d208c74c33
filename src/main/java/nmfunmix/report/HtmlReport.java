package nmfunmix.report;

import static java.util.Map.entry;

import java.awt.Color;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.IntStream;
import nmfunmix.Version;
import nmfunmix.cube.BandLabels;
import nmfunmix.cube.Grid;
import nmfunmix.cube.Spectra;
import nmfunmix.io.image.Palette;
import nmfunmix.linalg.Ranking;
import nmfunmix.unmix.Endmember;
import nmfunmix.unmix.Result;
import nmfunmix.unmix.endmember.Verdict;

/** One self-contained page on a result: spectra, trust, maps, residual, methods and options. */
public final class HtmlReport {
  /**
   * A little over the width at which a map is shown; halved for many maps, to keep the page small.
   */
  private static final int MAP_SIDE = 400;

  private static final int MANY_MAPS = 12;

  /** The residual is never stretched further than this, lest plain noise look like a fault. */
  private static final double CLEAR_MISFIT = 3;

  /** Options that have no bearing on the result, and may name the user's folders. */
  private static final Set<String> INCIDENTAL = Set.of("out", "overwrite", "threads");

  private final Result result;
  private final Spectra spectra;
  private final Thumbnail maps;

  private HtmlReport(Result result) {
    this.result = result;
    spectra = result.endmembers();
    maps =
        new Thumbnail(result.abundances(), spectra.count() > MANY_MAPS ? MAP_SIDE / 2 : MAP_SIDE);
  }

  /**
   * The page.
   *
   * @param options by their names on the command line; those with empty values are not shown
   * @param plots PNG files by name: "endmembers" and, if there is one, "missing-spectrum"
   */
  public static String of(
      String title,
      Result result,
      Map<String, String> options,
      String macroLine,
      Map<String, byte[]> plots) {
    Map<String, Object> values = new HashMap<>(new HtmlReport(result).findings());
    plots.forEach((name, png) -> values.put(name, HtmlTemplates.embedded(png)));
    values.putIfAbsent("missing-spectrum", "");
    values.put("title", title);
    values.put("version", Version.NUMBER);
    values.put("methods", new MethodsParagraph(result, options).text());
    values.put("macro", macroLine);
    values.put(
        "options",
        options.entrySet().stream()
            .filter(option -> !option.getValue().isEmpty() && !INCIDENTAL.contains(option.getKey()))
            .map(option -> Map.of("name", option.getKey(), "value", option.getValue()))
            .toList());
    return HtmlTemplates.fill("report.html", values);
  }

  private Map<String, Object> findings() {
    Grid grid = result.input().grid();
    Thumbnail residual = new Thumbnail(result.residual(), MAP_SIDE);
    double residualTop = Math.max(CLEAR_MISFIT, residual.top(0));
    return Map.ofEntries(
        entry("explanation", result.solution().explanation()),
        entry("rank", spectra.count()),
        entry("bands", spectra.bands().count()),
        entry(
            "size",
            grid.width()
                + " × "
                + grid.height()
                + (grid.planes() > 1 ? " × " + grid.planes() : "")),
        entry("error", HtmlTemplates.percent(result.relativeError())),
        entry("misfit", HtmlTemplates.number(result.fit().meanMisfit())),
        entry("warned", !result.warnings().isEmpty()),
        entry("warnings", result.warnings()),
        entry("shaded", Arrays.stream(result.uncertainty()).anyMatch(band -> band.length > 0)),
        entry("components", IntStream.range(0, spectra.count()).mapToObj(this::component).toList()),
        entry("plane", plane(grid)),
        entry("composite", HtmlTemplates.embedded(Png.png(maps.composite()))),
        entry(
            "residual",
            HtmlTemplates.embedded(Png.png(residual.band(0, Color.WHITE, residualTop)))),
        entry("residualTop", HtmlTemplates.number(residualTop)));
  }

  private Map<String, Object> component(int k) {
    Endmember component = result.solution().components().get(k);
    Color colour = Palette.colour(k);
    double[] values = spectra.values()[k];
    int peak = Ranking.largest(values);
    double[] totals = result.fit().totals();
    List<String> tag = tag(component.verdict());
    return Map.of(
        "name", spectra.names().get(k),
        "colour", "#%06x".formatted(colour.getRGB() & 0xFFFFFF),
        "peak", BandLabels.of(spectra.bands()).get(peak),
        "share", HtmlTemplates.percent(totals[k] / Arrays.stream(totals).sum()),
        "verdict", tag.get(0),
        "tone", tag.get(1),
        "trust", component.describedIn(result.input().grid()),
        "map", HtmlTemplates.embedded(Png.png(maps.band(k, colour, maps.top(k)))),
        "top", HtmlTemplates.number(maps.top(k)));
  }

  /** The verdict in a word or two, and its style. */
  private static List<String> tag(Verdict verdict) {
    return switch (verdict) {
      case GIVEN -> List.of("Given", "");
      case PURE_PIXELS, SCATTERED -> List.of("Pinned down", "good");
      case MAY_BE_MIXED, UNCERTAIN -> List.of("Uncertain", "doubt");
      case REDUNDANT -> List.of("Redundant", "bad");
      case NOT_ASSESSED -> List.of("Not assessed", "");
    };
  }

  private static String plane(Grid grid) {
    return grid.planes() == 1
        ? ""
        : "The pictures show slice " + (Thumbnail.slice(grid) + 1) + " of frame 1.";
  }
}

package nmfunmix.report;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.List;
import java.util.Map;
import nmfunmix.cube.Spectra;
import nmfunmix.report.BatchIndex.Row;
import nmfunmix.sim.Recipe;
import nmfunmix.sim.Scene;
import nmfunmix.unmix.Options;
import nmfunmix.unmix.Result;
import nmfunmix.unmix.Unmixer;
import org.junit.jupiter.api.Test;

class HtmlPagesTest {
  private static final String MARKUP = "<b id=\"x\">{{title}}&";
  private static final String ESCAPED = "&lt;b id&#x3D;&quot;x&quot;&gt;{{title}}&amp;";

  @Test
  void theReportIsSelfContainedAndKeepsUsersTextAsText() {
    Scene scene = Recipe.fluorescence().size(48, 48).bands(8).rank(2).build();
    Spectra known =
        new Spectra(scene.spectra().bands(), List.of(MARKUP, "GFP"), scene.spectra().values());
    try (Result result = new Unmixer(Options.DEFAULT).apply(scene.cube(), known)) {
      String page =
          HtmlReport.of(
              MARKUP,
              result,
              Map.of("spectra", MARKUP, "unset", ""),
              MARKUP,
              Map.of("endmembers", Png.png(Charts.spectra("", result.endmembers()))));
      assertThat(page)
          .contains("<h1>" + ESCAPED, "</span>" + ESCAPED, "<dd>" + ESCAPED, "<code>" + ESCAPED)
          .contains(
              "unmixed into 2 components",
              "given and held fixed",
              HtmlTemplates.percent(result.relativeError()))
          .doesNotContain("<b id", "unset")
          .doesNotContainPattern("(src|href)=\"(?!data:image/png)");
      assertThat(page.split("<img ")).hasSize(1 + 5);
    }
  }

  @Test
  void theIndexListsFailuresAndThenTheWorstFit() {
    String page =
        BatchIndex.of(
            "Plate",
            List.of(
                new Row("good.tif", "good", "report.html", 0.01, List.of()),
                new Row("poor #1.tif", "day:1/poor #1", "report.html", 0.25, List.of(MARKUP)),
                Row.failed("broken.tif", "It is cut short.")));
    assertThat(page)
        .containsSubsequence(
            "broken.tif", "It is cut short.", "poor #1.tif", "25%", ESCAPED, "good.tif")
        .contains("src=\"./day%3A1/poor%20%231/thumbnail.png\"");
  }
}

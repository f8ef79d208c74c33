package nmfunmix.job;

import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import nmfunmix.option.NumberRange;
import nmfunmix.unmix.Result;
import nmfunmix.unmix.Solution;

/** What the log says of one unmixed image. */
final class RunSummary {
  private RunSummary() {}

  static List<String> lines(String input, Result result) {
    Solution solution = result.solution();
    List<String> lines = new ArrayList<>();
    lines.add(
        String.format(
            Locale.ROOT,
            "%s: %d %s; relative error %.3g%%; misfit %.3g times the noise.",
            input,
            solution.rank(),
            solution.rank() == 1 ? "component" : "components",
            100 * result.relativeError(),
            result.fit().meanMisfit()));
    lines.add(solution.explanation());
    double saturation = solution.noise().saturation();
    if (Double.isFinite(saturation)) {
      lines.add(
          "Samples of "
              + NumberRange.text(saturation)
              + " and more count as saturated, and were left out.");
    }
    for (int k = 0; k < solution.rank(); k++) {
      String trust = solution.components().get(k).describedIn(result.input().grid());
      if (!trust.isEmpty()) {
        lines.add("  " + solution.endmembers().names().get(k) + ": " + trust);
      }
    }
    return lines;
  }
}

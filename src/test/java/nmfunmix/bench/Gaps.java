package nmfunmix.bench;

import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Locale;

/** Times beside their yardsticks, printed with the worst gap first. */
final class Gaps {
  private record Row(String what, double seconds, double yardstick, double target) {
    double ratio() {
      return yardstick / seconds;
    }
  }

  private final List<Row> rows = new ArrayList<>();

  /** Notes a time that should be {@code target} times as fast as the yardstick. */
  void add(String what, double seconds, double yardstick, double target) {
    rows.add(new Row(what, seconds, yardstick, target));
    System.err.printf(Locale.ROOT, "%s: %.3f s%n", what, seconds);
  }

  void print(String yardstick) {
    System.out.println(
        "\n| What | Seconds | " + yardstick + " | Ratio | Target | |\n|---|---|---|---|---|---|");
    rows.sort(Comparator.comparingDouble(row -> row.ratio() / row.target()));
    for (Row row : rows) {
      System.out.printf(
          Locale.ROOT,
          "| %s | %.3f | %.3f | %.2f | %.2f | %s |%n",
          row.what(),
          row.seconds(),
          row.yardstick(),
          row.ratio(),
          row.target(),
          row.ratio() >= row.target() ? "met" : "missed");
    }
  }
}

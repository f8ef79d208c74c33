package nmfunmix.unmix.library;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import java.util.Arrays;
import java.util.List;
import java.util.Random;
import java.util.stream.IntStream;
import net.jqwik.api.Example;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.constraints.IntRange;
import nmfunmix.cube.Bands;
import nmfunmix.cube.Spectra;
import nmfunmix.linalg.HungarianMatching;

class LibraryMatchTest {
  @Example
  void eachEntryNamesOneComponentAndOnlyACloseOne() {
    Spectra library = spectra(new double[] {1, 0, 0, 0}, new double[] {0, 1, 0, 0});
    Spectra found =
        spectra(new double[] {9, 2, 0, 0}, new double[] {9, 1, 0, 0}, new double[] {0, 1, 1, 0});
    assertThat(names(found, library)).containsExactly("", "0", "");
    assertThat(LibraryMatch.of(found, library).get(1).orElseThrow().angle())
        .isCloseTo(Math.toDegrees(Math.atan(1 / 9.0)), within(1e-9));
  }

  @Example
  void beingAlmostFlatIsNoLikeness() {
    Spectra library = spectra(new double[] {10, 10, 11, 12});
    assertThat(names(spectra(new double[] {12, 11, 10, 10}), library)).containsExactly("");
    assertThat(names(spectra(new double[] {10, 10, 11, 12.2}), library)).containsExactly("0");
  }

  @Example
  void anEntryMayLackBandsThatHoldLittleOfTheSignal() {
    Spectra library = spectra(new double[] {5, 9, 4, Double.NaN});
    Spectra found = spectra(new double[] {5, 9, 4, 9}, new double[] {5, 9, 4.5, 1});
    assertThat(names(found, library)).containsExactly("", "0");
  }

  @Property(tries = 200, seed = "1")
  void theAssignmentIsAsCheapAsTheBestOfAll(
      @ForAll @IntRange(min = 1, max = 5) int rows,
      @ForAll @IntRange(min = 1, max = 6) int columns,
      @ForAll long seed) {
    Random random = new Random(seed);
    double[][] cost = new double[rows][];
    Arrays.setAll(cost, row -> random.ints(columns, -4, 9).asDoubleStream().toArray());
    int[] chosen = HungarianMatching.cheapest(cost);
    int[] paired = IntStream.range(0, rows).filter(row -> chosen[row] >= 0).toArray();
    assertThat(Arrays.stream(paired).map(row -> chosen[row]))
        .hasSize(Math.min(rows, columns))
        .doesNotHaveDuplicates();
    assertThat(Arrays.stream(paired).mapToDouble(row -> cost[row][chosen[row]]).sum())
        .isEqualTo(cheapest(cost, 0, 0, Math.max(0, rows - columns)));
  }

  private static double cheapest(double[][] cost, int row, int taken, int skips) {
    if (row == cost.length) {
      return 0;
    }
    double best = skips > 0 ? cheapest(cost, row + 1, taken, skips - 1) : Double.POSITIVE_INFINITY;
    for (int column = 0; column < cost[row].length; column++) {
      if ((taken >> column & 1) == 0) {
        best =
            Math.min(best, cost[row][column] + cheapest(cost, row + 1, taken | 1 << column, skips));
      }
    }
    return best;
  }

  private static List<String> names(Spectra found, Spectra library) {
    return LibraryMatch.of(found, library).stream()
        .map(match -> match.map(LibraryMatch::name).orElse(""))
        .toList();
  }

  private static Spectra spectra(double[]... values) {
    return new Spectra(
        Bands.numbered(4),
        IntStream.range(0, values.length).mapToObj(String::valueOf).toList(),
        values);
  }
}

package nmfunmix.unmix.auto;

import java.util.Arrays;
import java.util.Comparator;
import java.util.stream.IntStream;
import nmfunmix.factor.likelihood.Dense;
import nmfunmix.linalg.Matrices;

/**
 * Frees a dye of one that always comes with it. Where a dye is never alone, the pixels cannot tell
 * it from its purest mixture, but the spectrum can: a dye emits nothing short of its onset. So if a
 * found spectrum begins as a faint copy of another, over that one's whole rising edge, and taking
 * the copy away leaves nothing negative, the copy is taken away.
 */
final class Onset {
  /** A rising edge runs from this share of the peak to the peak. */
  private static double FOOT = 0.1;

  private static double TOP = 0.8;

  /** How far a copy may differ from its original, relative to its size. */
  private static double MISFIT = 0.15;

  /** A greater share than this is taken for a likeness between two spectra, and not for a copy. */
  private static double LARGEST = 0.6;

  /** A spectrum is an emission peak if at least this share of its bands is then dark. */
  private static double DARK = 0.04;

  private static double BROADEST = 0.45;
  private static int RED = 4;
  private static int BLUE = 2;

  private Onset() {}

  /** The spectra, [component][band] from blue to red, with all but the first {@code held} freed. */
  static double[][] freed(double[][] spectra, int held) {
    double[][] freed = Arrays.stream(spectra).map(double[]::clone).toArray(double[][]::new);
    int[] order =
        IntStream.range(0, freed.length)
            .boxed()
            .sorted(Comparator.comparingInt(k -> first(spectra[k], TOP)))
            .mapToInt(k -> k)
            .toArray();
    for (int pass = 0; pass < 2; pass++) {
      for (int k : order) {
        for (int j : order) {
          if (k >= held && j != k) {
            Dense.add(freed[k], -copy(freed[j], freed[k]), freed[j]);
          }
        }
      }
    }
    return freed;
  }

  /** The multiple of {@code original} that {@code spectrum} holds, or 0 if there is no evidence. */
  private static double copy(double[] original, double[] spectrum) {
    int to = first(original, TOP) + 1;
    boolean bluer = to <= first(spectrum, TOP);
    // On the red side, the spectrum's own tail must be seen to have died out before the edge.
    int from = Math.max(0, first(original, FOOT) - (bluer ? 0 : 1));
    if (!bluer || to - from < BLUE) {
      to = Math.min(original.length, Math.max(to, first(original, 1) + 1));
    }
    double[] edge = Arrays.copyOfRange(original, from, to);
    double[] under = Arrays.copyOfRange(spectrum, from, to);
    double share = Matrices.dot(edge, under) / Matrices.dot(edge, edge);
    Dense.add(under, -share, edge);
    double size = share * peak(original);
    boolean shaped =
        to - from >= (bluer ? BLUE : RED)
            || (bluer && to < spectrum.length && spectrum[to] < spectrum[to - 1]);
    if (!(size > 0 && size < LARGEST * peak(spectrum))
        || !shaped
        || Matrices.norm(under) > MISFIT * share * Matrices.norm(edge)) {
      return 0;
    }
    double[] rest = spectrum.clone();
    Dense.add(rest, -share, original);
    boolean nonnegative =
        IntStream.range(0, rest.length)
            .allMatch(b -> rest[b] >= Math.min(0, spectrum[b]) - MISFIT * size);
    boolean darkBefore =
        !bluer || IntStream.range(0, to).allMatch(b -> rest[b] < DARK * peak(rest));
    boolean emission = Arrays.stream(rest).average().orElseThrow() < BROADEST * peak(rest);
    return nonnegative && darkBefore && emission ? share : 0;
  }

  private static double peak(double[] spectrum) {
    return Arrays.stream(spectrum).max().orElseThrow();
  }

  /** The first band that reaches this share of the peak. */
  private static int first(double[] spectrum, double share) {
    double level = share * peak(spectrum);
    return IntStream.range(0, spectrum.length)
        .filter(b -> spectrum[b] >= level)
        .findFirst()
        .orElse(0);
  }
}

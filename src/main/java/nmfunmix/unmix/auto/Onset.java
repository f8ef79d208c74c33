package nmfunmix.unmix.auto;

import java.util.Arrays;
import java.util.Comparator;
import java.util.stream.IntStream;
import nmfunmix.factor.likelihood.Dense;
import nmfunmix.linalg.Matrices;

/**
 * Frees a dye of one that always comes with it. Where a dye is never alone, the pixels cannot tell
 * it from its purest mixture, but the spectrum can, since a dye is dark outside its own peak. So if
 * a found spectrum holds a faint copy of another, from that one's onset to its top, and taking the
 * copy away leaves nothing negative, the copy is taken away.
 */
final class Onset {
  /** An edge starts at this share of the peak. */
  private static final double FOOT = 0.1;

  /** The top of a broad spectrum is reached at this share of the peak. */
  private static final double TOP = 0.95;

  /** How far a copy may differ from its original, as a share of its own height. */
  private static final double MISFIT = 0.18;

  /** How far below zero the rest may go, as a share of the copy's height. */
  private static final double NEGATIVE = 0.1;

  /** Below this share of its peak, a spectrum is dark. */
  private static final double DARK = 0.02;

  /** Anything higher, as a share of the spectrum's peak, is a likeness and not a faint copy. */
  private static final double HIGHEST = 0.5;

  /** An emission peak averages less than this share of its height; reflectance averages more. */
  private static final double BROADEST = 0.5;

  /** Bands that prove a copy by its shape; with fewer, it must also be a peak of its own. */
  private static final int BLUE_BANDS = 3;

  private static final int RED_BANDS = 4;

  private Onset() {}

  /** The spectra, [component][band] from blue to red, with all but the first {@code held} freed. */
  static double[][] freed(double[][] spectra, int held) {
    double[][] freed = Arrays.stream(spectra).map(double[]::clone).toArray(double[][]::new);
    int[] blueFirst =
        IntStream.range(0, freed.length)
            .boxed()
            .sorted(Comparator.comparingInt(k -> first(spectra[k], TOP)))
            .mapToInt(k -> k)
            .toArray();
    for (int k : blueFirst) {
      if (k >= held && isEmission(freed[k])) {
        for (int j : blueFirst) {
          Dense.add(freed[k], j == k ? 0 : -copy(freed[j], freed[k]), freed[j]);
        }
      }
    }
    return freed;
  }

  /** Whether a spectrum is a peak on a dark ground, as a dye's is. */
  static boolean isEmission(double[] spectrum) {
    return Arrays.stream(spectrum).average().orElseThrow() < BROADEST * peak(spectrum);
  }

  /** The multiple of {@code original} that {@code spectrum} holds, or 0 if there is no evidence. */
  private static double copy(double[] original, double[] spectrum) {
    int top = first(original, TOP);
    boolean bluer = top < first(spectrum, TOP);
    // On the red side, the spectrum's own tail must be seen to have died out before the edge.
    int from = Math.max(0, first(original, FOOT) - (bluer ? 0 : 1));
    double[] edge = Arrays.copyOfRange(original, from, top + 1);
    double share =
        Matrices.dot(edge, Arrays.copyOfRange(spectrum, from, top + 1)) / Matrices.dot(edge, edge);
    double height = share * peak(original);
    double[] rest = spectrum.clone();
    Dense.add(rest, -share, original);
    boolean faint = height > 0 && height < HIGHEST * peak(spectrum);
    boolean alike = isWithin(rest, from, top + 1, MISFIT * height);
    boolean darkBefore =
        !bluer || isWithin(rest, 0, from, Math.max(MISFIT * height, DARK * peak(spectrum)));
    boolean proven =
        bluer
            ? edge.length >= BLUE_BANDS || spectrum[top + 1] < spectrum[top]
            : edge.length >= RED_BANDS || spectrum[Math.max(0, top - 1)] < spectrum[top] / 2;
    boolean nonnegative =
        IntStream.range(0, rest.length)
            .allMatch(b -> rest[b] >= Math.min(0, spectrum[b]) - NEGATIVE * height);
    return faint && alike && darkBefore && proven && nonnegative ? share : 0;
  }

  private static boolean isWithin(double[] values, int from, int to, double limit) {
    return Arrays.stream(values, from, to).allMatch(value -> Math.abs(value) < limit);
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

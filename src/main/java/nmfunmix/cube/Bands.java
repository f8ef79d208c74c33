package nmfunmix.cube;

import java.util.Set;
import java.util.stream.IntStream;

/**
 * The spectral axis.
 *
 * @param positions the centre of each band, in input order
 * @param bad the indices, from 0, of bands that the file marks as unusable
 */
public record Bands(double[] positions, BandUnit unit, Set<Integer> bad) {
  /** Bands of unknown position, numbered from 1. */
  public static Bands numbered(int count) {
    return of(IntStream.rangeClosed(1, count).asDoubleStream().toArray(), BandUnit.BAND);
  }

  /** Bands that are all usable. */
  public static Bands of(double[] positions, BandUnit unit) {
    return new Bands(positions, unit, Set.of());
  }

  /**
   * Whether these are the same bands. An instrument's positions drift from day to day, so each may
   * be off by a quarter of the mean step.
   */
  public boolean sameAs(Bands other) {
    int last = count() - 1;
    double slack = Math.abs(positions[last] - positions[0]) / Math.max(1, last) / 4;
    return unit == other.unit
        && count() == other.count()
        && IntStream.rangeClosed(0, last)
            .allMatch(b -> Math.abs(positions[b] - other.positions[b]) <= slack);
  }

  public int count() {
    return positions.length;
  }
}

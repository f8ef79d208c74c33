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

  public int count() {
    return positions.length;
  }
}

package nmfunmix.cube;

import java.util.Arrays;
import java.util.List;
import java.util.Set;
import java.util.SplittableRandom;
import java.util.function.IntPredicate;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.LongStream;
import nmfunmix.linalg.Kernels;
import nmfunmix.linalg.Tiles;
import nmfunmix.linalg.Workers;

/**
 * Some pixels of a cube, as they are.
 *
 * @param numbers the number of each
 * @param values bands × pixels; NaN where a sample is missing
 * @param share the part of the image that was looked at to find them, 1 if it was all of it
 */
public record Pixels(long[] numbers, Tiles values, double share) {
  /** Neighbours share a cache line, so reading a few together costs no more than reading one. */
  private static final int RUN = 4;

  /** Where few pixels are usable, the search is made at most this many times denser at a time. */
  private static final double MAX_DENSIFICATION = 16;

  /** About {@code size} pixels that miss at most {@code gaps} samples, spread evenly; or all. */
  public static Pixels spread(Cube cube, int size, int gaps, Workers workers) {
    double share = (double) size / cube.grid().pixels();
    while (true) {
      share = share > 0.5 ? 1 : share;
      Pixels found = draw(cube, share, gaps, workers);
      if (share == 1 || found.count() >= size / 2) {
        return found;
      }
      share *= Math.min(MAX_DENSIFICATION, size / (found.count() + 1.0));
    }
  }

  /**
   * The pixels of these numbers, which are quickest to read in order. A negative one is all NaN.
   */
  public static Pixels at(Cube cube, long[] numbers, Workers workers) {
    int bands = cube.bands().count();
    Tiles values = new Tiles(bands, numbers.length);
    workers.forEach(
        values.count(),
        () -> Tiles.workspace(bands),
        (buffer, t) ->
            read(
                cube,
                Arrays.copyOfRange(numbers, t * Tiles.WIDTH, t * Tiles.WIDTH + values.width(t)),
                buffer,
                values.tile(t)));
    return new Pixels(numbers, values, (double) numbers.length / cube.grid().pixels());
  }

  public int count() {
    return numbers.length;
  }

  /** Those whose index passes the test. */
  public Pixels where(IntPredicate test) {
    int[] kept = IntStream.range(0, count()).filter(test).toArray();
    return kept.length == count()
        ? this
        : new Pixels(
            Arrays.stream(kept).mapToLong(i -> numbers[i]).toArray(), values.select(kept), share);
  }

  /** Those that miss at most {@code gaps} samples. */
  public Pixels missingAtMost(int gaps) {
    float[] totals = values.columnSums();
    return where(
        i ->
            !Float.isNaN(totals[i])
                || (gaps > 0
                    && Arrays.stream(values.column(i)).filter(Double::isNaN).count() <= gaps));
  }

  /** About {@code most} of them, still spread evenly and in runs. */
  public Pixels thinned(int most) {
    double part = Math.min(1, (double) most / count());
    Pixels kept =
        where(
            i -> {
              int run = i / RUN;
              return Math.floor((run + 1) * part) > Math.floor(run * part);
            });
    return new Pixels(kept.numbers, kept.values, share * part);
  }

  /** These, and then those of the others that are not among them. */
  public Pixels and(Pixels others) {
    Set<Long> own = Arrays.stream(numbers).boxed().collect(Collectors.toSet());
    Pixels added = others.where(i -> !own.contains(others.numbers[i]));
    return new Pixels(
        LongStream.concat(Arrays.stream(numbers), Arrays.stream(added.numbers)).toArray(),
        Tiles.join(List.of(values, added.values)),
        share);
  }

  /** A copy of the values, less a level in each band. */
  public Tiles less(double[] offset) {
    Tiles copy = values.copy();
    for (int t = 0; t < copy.count(); t++) {
      Kernels.subtractFromRows(offset, copy.width(t), copy.tile(t));
    }
    return copy;
  }

  /** Cuts the image into equal strata, and reads one run from a random place in each. */
  private static Pixels draw(Cube cube, double share, int gaps, Workers workers) {
    long total = cube.grid().pixels();
    double stratum = RUN / share;
    long strata = (long) Math.ceil(total / stratum);
    int perTask = Tiles.WIDTH / RUN;
    List<Pixels> parts =
        workers.map(
            (int) ((strata + perTask - 1) / perTask),
            task -> {
              SplittableRandom random = new SplittableRandom(task);
              LongStream.Builder numbers = LongStream.builder();
              for (long s = (long) task * perTask;
                  s < Math.min(strata, (task + 1L) * perTask);
                  s++) {
                long first = (long) (s * stratum + random.nextDouble() * (stratum - RUN));
                LongStream.range(first, Math.min(total, first + RUN)).forEach(numbers);
              }
              long[] drawn = numbers.build().toArray();
              Tiles values = new Tiles(cube.bands().count(), drawn.length);
              if (drawn.length > 0) {
                read(cube, drawn, new float[values.rows()][RUN], values.tile(0));
              }
              return new Pixels(drawn, values, share).missingAtMost(gaps);
            });
    return new Pixels(
        parts.stream().flatMapToLong(part -> Arrays.stream(part.numbers)).toArray(),
        Tiles.join(parts.stream().map(Pixels::values).toList()),
        share);
  }

  private static void read(Cube cube, long[] numbers, float[][] buffer, float[][] tile) {
    for (int from = 0, run; from < numbers.length; from += run) {
      run = 1;
      while (numbers[from] >= 0
          && run < buffer[0].length
          && from + run < numbers.length
          && numbers[from + run] == numbers[from] + run) {
        run++;
      }
      if (numbers[from] >= 0) {
        cube.read(numbers[from], run, buffer);
      }
      for (int band = 0; band < tile.length; band++) {
        for (int i = 0; i < run; i++) {
          tile[band][from + i] = numbers[from] < 0 ? Float.NaN : buffer[band][i];
        }
      }
    }
  }
}

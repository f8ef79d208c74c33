package nmfunmix.unmix.prepare;

import java.util.Arrays;
import java.util.Set;
import java.util.stream.IntStream;

/** Finds the level at which a detector saturated: samples pile up at the image's maximum. */
final class SaturationTest {
  /** Full scale of 10, 12 and 14 bits. Nobody normalises to these, so one sample is evidence. */
  private static final Set<Float> CONVERTER_LIMITS = Set.of(1023f, 4095f, 16383f);

  /** Full scale of the file types, to which images are also stretched. */
  private static final Set<Float> TYPE_LIMITS = Set.of(255f, 32767f, 65535f);

  private SaturationTest() {}

  static double level(BandTally tally) {
    boolean fewLevels = tally.counts[BandTally.LEVELS - 1] == 0;
    boolean clipped = !fewLevels && !normalised(tally) && pilesUp(tally);
    return clipped ? tally.levels[0] : Double.POSITIVE_INFINITY;
  }

  /** An unclipped histogram thins out towards its top, so the top value is not the commonest. */
  private static boolean pilesUp(BandTally tally) {
    float top = tally.levels[0];
    long atTop = tally.counts[0];
    double below = Arrays.stream(tally.counts, 1, BandTally.LEVELS).average().orElseThrow();
    if (CONVERTER_LIMITS.contains(top)) {
      return true;
    }
    if (TYPE_LIMITS.contains(top)) {
      return atTop > 2 * below;
    }
    // Pixels that are all alike are a patch of a computed image, unless all their bands are full.
    boolean alike =
        tally.leastTopTotal == tally.greatestTopTotal
            && Arrays.stream(tally.max).anyMatch(max -> max < top);
    return top > 0 && !alike && atTop > 4 * below + 4;
  }

  /** Whether the image was scaled to 1, or each band or each pixel to one maximum. */
  private static boolean normalised(BandTally tally) {
    int[] live =
        IntStream.range(0, tally.min.length).filter(b -> tally.min[b] < tally.max[b]).toArray();
    boolean eachBand =
        Arrays.stream(live).allMatch(b -> tally.max[b] == tally.levels[0])
            && tally.counts[0] <= 3L * live.length;
    long pixels = Arrays.stream(tally.finite).max().orElseThrow();
    return tally.levels[0] == 1 || eachBand || tally.counts[0] == pixels;
  }
}

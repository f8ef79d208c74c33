package nmfunmix.unmix.rank;

import java.util.Arrays;
import java.util.List;
import java.util.Locale;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import nmfunmix.Limits;
import nmfunmix.UnmixException;
import nmfunmix.cube.Cube;
import nmfunmix.linalg.Workers;
import nmfunmix.unmix.noise.NoiseModel;
import nmfunmix.unmix.pool.Box;
import nmfunmix.unmix.pool.Extremes;
import nmfunmix.unmix.pool.Pooler;
import nmfunmix.unmix.pool.Signal;

/**
 * Counts the components of an image: the eigenvalues of a sample that stand above the noise, less
 * those that only describe how materials vary. The sample holds the image's most unusual pixels, so
 * that a rare material counts, and is pooled over neighbours where that reveals more.
 */
public final class RankEstimator {
  private static final int[] SIDES = {1, 3, 7};
  private static final int SAMPLES = 600_000;
  private static final int FEWEST_SITES = 600;
  private static final int MOST_SITES = 6000;
  private static final int CANDIDATES = 20;

  /** The directions within which a pixel is not unusual. */
  private static final int USUAL = 8;

  /**
   * Where eigenvalues fade into the noise, those below this share of the second are variation. The
   * second is the main contrast between materials; the first is mostly their common brightness.
   */
  private static final double VARIATION = 0.015;

  /**
   * So many weak eigenvalues are variation beyond doubt; pooling may reveal a cliff after fewer.
   */
  private static final int LONG_TAIL = 5;

  /** So many eigenvalues within twice the noise floor are not components of their own. */
  private static final int CROWD = 3;

  private RankEstimator() {}

  /** The estimate, from a cube in the image's units in which unusable samples are NaN. */
  public static RankEstimate estimate(Cube cube, NoiseModel noise, Workers workers) {
    Pooler pooler = new Pooler(cube, noise, SIDES, workers);
    int sites = Math.max(FEWEST_SITES, Math.min(MOST_SITES, SAMPLES / cube.bands().count()));
    List<Box> even = pooler.sample(sites, 0);
    if (even.isEmpty()) {
      throw new UnmixException(
          "No usable pixel is brighter than the background: check the offset and the mask.");
    }
    int[] sides = filledSides(even);
    List<Box> boxes = sides[0] == 1 ? withExtremes(even, pooler) : even;
    int pooled = sides[0];
    Scree best = scree(boxes, pooled, pooler);
    for (int i = 1; i < sides.length && !(fades(best) && weak(best) >= LONG_TAIL); i++) {
      Scree scree = scree(boxes, sides[i], pooler);
      if (scree.count() > best.count() || (scree.count() == best.count() && fades(best))) {
        best = scree;
        pooled = sides[i];
      }
    }
    return verdict(best, pooled);
  }

  /** In a very dim image, few or none of the small boxes are bright enough to be sampled. */
  private static int[] filledSides(List<Box> boxes) {
    int most = IntStream.of(SIDES).map(side -> ofSide(boxes, side).size()).max().orElseThrow();
    return IntStream.of(SIDES).filter(side -> ofSide(boxes, side).size() > most / 20).toArray();
  }

  private static List<Box> withExtremes(List<Box> even, Pooler pooler) {
    List<Box> pixels = ofSide(even, 1);
    Signal usual = Signal.of(pixels, pooler.noise(), USUAL, pooler.workers());
    return Stream.concat(even.stream(), Extremes.find(pooler, pixels, usual).stream()).toList();
  }

  private static List<Box> ofSide(List<Box> boxes, int side) {
    return boxes.stream().filter(box -> box.side() == side).toList();
  }

  private static Scree scree(List<Box> all, int side, Pooler pooler) {
    List<Box> boxes = ofSide(all, side);
    int width = pooler.cube().grid().width();
    Scree scree = Scree.of(boxes, width, pooler.noise(), CANDIDATES, pooler.workers());
    return strong(scree) < CANDIDATES
        ? scree
        : Scree.of(boxes, width, pooler.noise(), Limits.RANK, pooler.workers());
  }

  private static int strong(Scree scree) {
    double floor = variationFloor(scree);
    return (int)
        IntStream.range(0, scree.count())
            .filter(k -> k == 0 || scree.strengths()[k] > floor)
            .count();
  }

  private static int weak(Scree scree) {
    return scree.count() - strong(scree);
  }

  /** With one material the second eigenvalue is variation too; then a crowd at the noise tells. */
  private static double variationFloor(Scree scree) {
    boolean crowded =
        scree.count() > CROWD && scree.strengths()[scree.count() - CROWD] < 2 * scree.floor();
    return Math.max((crowded ? Scree.CLIFF : 1) * scree.floor(), 1 + VARIATION * scree.excess(1));
  }

  /** One weak eigenvalue is a faint component; a run of them that fades out is variation. */
  private static boolean fades(Scree scree) {
    return weak(scree) > 1 && !scree.endsInCliff();
  }

  private static RankEstimate verdict(Scree scree, int side) {
    boolean fades = fades(scree);
    int rank = fades ? strong(scree) : scree.count();
    double[] evidence = Arrays.stream(scree.strengths()).map(s -> Math.max(s, 0.01)).toArray();
    double[] floor = new double[evidence.length];
    Arrays.fill(floor, fades ? variationFloor(scree) : scree.floor());
    String counted = rank == 1 ? "One component stands" : rank + " components stand";
    String pooling =
        side == 1 ? "" : String.format(Locale.ROOT, " once %d × %<d pixels are pooled", side);
    String reason =
        fades
            ? counted + " out; weaker ones fade into the noise."
            : evidence[0] <= floor[0]
                ? "No component stands above the noise, so one is assumed."
                : counted + " above the noise" + pooling + ".";
    return new RankEstimate(rank, evidence, floor, reason);
  }
}

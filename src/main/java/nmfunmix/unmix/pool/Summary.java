package nmfunmix.unmix.pool;

import java.util.Arrays;
import java.util.List;
import java.util.stream.Stream;
import nmfunmix.UnmixException;
import nmfunmix.factor.likelihood.Cloud;
import nmfunmix.factor.likelihood.Point;
import nmfunmix.factor.likelihood.Space;
import nmfunmix.unmix.learn.Lesson;

/**
 * What is learnt from in place of an image. Its size does not depend on the image's.
 *
 * @param sides the side of the boxes of each level, ascending
 * @param levels the boxes of each side, with the extreme boxes of that side or less; none is empty
 */
public record Summary(int[] sides, List<List<Box>> levels, Signal signal) {
  /** Larger boxes mix the structures of most specimens more than they cut the noise. */
  private static final int[] SIDES = {1, 3, 5, 7};

  private static final int MOST_SITES = 6000;
  private static final int FEWEST_SITES = 500;
  private static final int SAMPLES_PER_LEVEL = 1_200_000;

  /** Summarises the lesson's image, with boxes of the lesson's side if it names one. */
  public static Summary of(Lesson lesson) {
    int[] sides =
        lesson.pool() == 0
            ? SIDES
            : Arrays.stream(new int[] {1, lesson.pool()}).distinct().toArray();
    Pooler pooler = new Pooler(lesson.cube(), lesson.noise(), sides, lesson.workers());
    int sites = SAMPLES_PER_LEVEL / lesson.cube().bands().count();
    List<Box> even =
        pooler.sample(Math.max(FEWEST_SITES, Math.min(MOST_SITES, sites)), lesson.seed());
    if (even.isEmpty()) {
      throw new UnmixException(
          "No usable pixel is brighter than the background: check the offset and the mask.");
    }
    int finest = even.stream().mapToInt(Box::side).min().orElseThrow();
    List<Box> smallest = select(even, finest, finest);
    Signal first = signal(smallest, lesson);
    int[] present =
        Arrays.stream(sides).filter(side -> !select(even, side, side).isEmpty()).toArray();
    int last = lesson.pool() > 0 ? present.length - 1 : coherent(even, present, first);
    int[] used = Arrays.copyOfRange(present, lesson.pool() > 0 ? last : 0, last + 1);
    List<Box> extreme = finest == 1 ? Extremes.find(pooler, smallest, first) : List.of();
    List<List<Box>> levels =
        Arrays.stream(used)
            .mapToObj(side -> joined(select(even, side, side), select(extreme, 1, side)))
            .toList();
    List<Box> all = select(joined(even, extreme), 1, present[last]);
    return new Summary(used, levels, all.size() == smallest.size() ? first : signal(all, lesson));
  }

  /** The boxes as points in the span of the {@code rank} strongest directions. */
  public Cloud cloud(int rank) {
    Space space = signal.space(rank);
    List<List<Point>> points =
        levels.stream().map(boxes -> boxes.stream().map(box -> box.point(space)).toList()).toList();
    return new Cloud(space, points).flattened();
  }

  /** The index of the largest side up to which neighbours are alike. */
  private static int coherent(List<Box> boxes, int[] sides, Signal signal) {
    Space space = signal.space(signal.strengths().length);
    int last = 0;
    while (last + 1 < sides.length && Coherence.holds(boxes, sides[last], sides[last + 1], space)) {
      last++;
    }
    return last;
  }

  private static List<Box> select(List<Box> boxes, int least, int most) {
    return boxes.stream().filter(box -> box.side() >= least && box.side() <= most).toList();
  }

  private static List<Box> joined(List<Box> first, List<Box> second) {
    return Stream.concat(first.stream(), second.stream()).toList();
  }

  private static Signal signal(List<Box> boxes, Lesson lesson) {
    return Signal.of(boxes, lesson.noise(), lesson.rank(), lesson.workers());
  }
}

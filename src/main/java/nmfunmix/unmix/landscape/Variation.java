package nmfunmix.unmix.landscape;

import java.util.List;
import nmfunmix.unmix.learn.Lesson;
import nmfunmix.unmix.pool.Box;
import nmfunmix.unmix.pool.Pooler;
import nmfunmix.unmix.rank.Scree;

/**
 * Tells whether an image's materials vary. Mixtures of r fixed spectra fill r dimensions, past
 * which the eigenvalues drop to the noise. Varying materials leave a tail of eigenvalues that fades
 * into it. The first eigenvalue past the rank is not asked: it may be a component that was left
 * out.
 */
final class Variation {
  private static final int SITES = 2000;
  private static final int SAMPLES = 400_000;
  private static final int FEWEST_SITES = 500;

  /** The eigenvalues looked at past the rank. */
  private static final int TAIL = 8;

  /** Variation is alike in neighbours and noise is not, so boxes of this side show it sooner. */
  private static final int SIDE = 5;

  /** The tail's first eigenvalue must exceed the noise by this many noise variances. */
  private static final double ABOVE_NOISE = 1;

  /** It must also be this share of the weakest component, or the linear model is close enough. */
  private static final double OF_WEAKEST = 0.002;

  /**
   * That share for dyes, known by distinct spectra and photon noise. They vary a little, but are
   * often never pure.
   */
  private static final double OF_WEAKEST_DYE = 0.03;

  /**
   * Spectra with peaks in different bands, as dyes have, make the second eigenvalue at least this
   * share of the first. Reflectances have most of their shape in common.
   */
  private static final double DISTINCT = 0.12;

  private Variation() {}

  static boolean matters(Lesson lesson) {
    int rank = lesson.rank();
    if (lesson.cube().bands().count() < rank + 2) {
      return false;
    }
    List<Box> pixels = sample(lesson, 1);
    if (pixels.size() < rank + 2) {
      return false;
    }
    Scree scree = scree(pixels, lesson);
    if (scree.excess(1) > DISTINCT * scree.excess(0)) {
      double ofWeakest = lesson.noise().gain() > 0 ? OF_WEAKEST_DYE : OF_WEAKEST;
      return hasTail(scree, rank, ofWeakest) && isCoherent(scree, lesson);
    }
    if (hasTail(scree, rank, OF_WEAKEST)) {
      return true;
    }
    // Where photons are few, pooling would only bring out the slight variation of dyes.
    List<Box> boxes = lesson.noise().gain() > 0 ? List.of() : sample(lesson, SIDE);
    return !boxes.isEmpty() && hasTail(scree(boxes, lesson), rank, OF_WEAKEST);
  }

  private static boolean hasTail(Scree scree, int rank, double ofWeakest) {
    double least = Math.max(ABOVE_NOISE, ofWeakest * scree.excess(rank - 1));
    return scree.count() >= rank + 2 && scree.excess(rank + 1) > least && !scree.endsInCliff();
  }

  /** Whether the tail outlasts pooling, which one left by a wrong noise model does not. */
  private static boolean isCoherent(Scree unpooled, Lesson lesson) {
    List<Box> boxes = sample(lesson, SIDE);
    int first = lesson.rank() + 1;
    return !boxes.isEmpty() && scree(boxes, lesson).excess(first) > 2 * unpooled.excess(first);
  }

  private static List<Box> sample(Lesson lesson, int side) {
    int sites = Math.min(SITES, SAMPLES / lesson.cube().bands().count());
    return new Pooler(lesson.cube(), lesson.noise(), new int[] {side}, lesson.workers())
        .sample(Math.max(FEWEST_SITES, sites), lesson.seed());
  }

  private static Scree scree(List<Box> boxes, Lesson lesson) {
    int width = lesson.cube().grid().width();
    return Scree.of(boxes, width, lesson.noise(), lesson.rank() + TAIL, lesson.workers());
  }
}

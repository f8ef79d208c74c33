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

  /** Variation below this many noise variances does less harm than giving up the linear model. */
  private static final double ABOVE_NOISE = 1.5;

  /**
   * With photon noise, as in a bright image of dyes, variation must also be this share of the
   * weakest component. Dyes vary a little, but are often never pure.
   */
  private static final double OF_WEAKEST = 0.02;

  private Variation() {}

  static boolean matters(Lesson lesson) {
    int rank = lesson.rank();
    int bands = lesson.cube().bands().count();
    if (bands < rank + 2) {
      return false;
    }
    List<Box> pixels =
        new Pooler(lesson.cube(), lesson.noise(), new int[] {1}, lesson.workers())
            .sample(Math.max(FEWEST_SITES, Math.min(SITES, SAMPLES / bands)), lesson.seed());
    if (pixels.size() < rank + 2) {
      return false;
    }
    Scree scree = Scree.of(pixels, pixels.size(), lesson.noise(), rank + TAIL, lesson.workers());
    double tail = scree.excess(rank + 1);
    boolean slight = lesson.noise().gain() > 0 && tail < OF_WEAKEST * scree.excess(rank - 1);
    return scree.count() >= rank + 2 && tail > ABOVE_NOISE && !slight && !scree.endsInCliff();
  }
}

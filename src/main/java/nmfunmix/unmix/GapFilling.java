package nmfunmix.unmix;

import java.util.Arrays;
import java.util.stream.IntStream;
import nmfunmix.factor.Factors;
import nmfunmix.factor.Known;
import nmfunmix.factor.Problem;
import nmfunmix.factor.Stopping;
import nmfunmix.factor.weighted.WeightedNmf;
import nmfunmix.linalg.Tiles;
import nmfunmix.unmix.learn.Lesson;

/**
 * Completes pixels for a model that takes no missing samples, where gaps are scattered so widely
 * that hardly a pixel is whole: a tenth missing in 60 bands leaves 0.2% of them. Each gap gets the
 * value that weighted NMF, which fits the other samples alone, predicts for it.
 */
final class GapFilling {
  /** With this many whole pixels a component, more would change little. */
  private static final int ENOUGH = 250;

  /** Filled pixels are taken if they are this many times as many as the whole ones. */
  private static final int GAIN = 4;

  private GapFilling() {}

  /** The whole pixels as they are, or else the filled ones. */
  static Training ifScarce(Training whole, Lesson lesson) {
    int least = GAIN * Math.max(lesson.rank(), whole.x().columns());
    if (whole.x().columns() >= ENOUGH * lesson.rank() || lesson.cube().grid().pixels() < least) {
      return whole;
    }
    Training gappy = Training.of(lesson, WeightedNmf.DEFAULT, false);
    int[] chosen =
        IntStream.range(0, gappy.x().columns())
            .filter(column -> isPredictable(gappy.x().column(column), lesson.rank()))
            .toArray();
    if (chosen.length < least) {
      return whole;
    }
    Tiles x = gappy.x().select(chosen);
    Problem problem =
        new Problem(
            x, lesson.rank(), Known.NONE, lesson.seed(), Stopping.DEFAULT, lesson.workers());
    fill(x, WeightedNmf.DEFAULT.fit(problem));
    return new Training(
        x,
        Arrays.stream(chosen).mapToLong(column -> gappy.pixels()[column]).toArray(),
        gappy.scales(),
        chosen.length + " pixels, whose missing samples were predicted from the others",
        gappy.tooFew());
  }

  private static boolean isPredictable(double[] pixel, int rank) {
    long present = Arrays.stream(pixel).filter(Double::isFinite).count();
    return 2 * present >= pixel.length && present > rank;
  }

  private static void fill(Tiles x, Factors factors) {
    for (int column = 0; column < x.columns(); column++) {
      double[] amounts = factors.h().column(column);
      for (int band = 0; band < x.rows(); band++) {
        if (Float.isNaN(x.get(band, column))) {
          double predicted = 0;
          for (int k = 0; k < amounts.length; k++) {
            predicted += factors.w().get(band, k) * amounts[k];
          }
          x.set(band, column, (float) predicted);
        }
      }
    }
  }
}

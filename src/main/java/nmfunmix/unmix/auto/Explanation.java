package nmfunmix.unmix.auto;

import java.util.Arrays;
import java.util.IntSummaryStatistics;
import nmfunmix.factor.likelihood.Fit;
import nmfunmix.unmix.learn.Lesson;
import nmfunmix.unmix.pool.Summary;

/** One plain sentence on what the linear branch chose and why. */
final class Explanation {
  private Explanation() {}

  static String of(Summary summary, Fit fit, Lesson lesson) {
    String noise = lesson.noise().gain() > 0 ? "photon noise" : "noise of each band";
    return "The pixels are mixtures of fixed spectra, so these are the closest spectra that explain"
        + " them all within the "
        + noise
        + ", learnt from "
        + pooling(summary, fit, lesson)
        + ".";
  }

  private static String pooling(Summary summary, Fit fit, Lesson lesson) {
    IntSummaryStatistics sides =
        Arrays.stream(fit.levels()).map(level -> summary.sides()[level]).summaryStatistics();
    String boxes = "boxes of " + sides.getMax() + " × " + sides.getMax() + " pixels";
    if (lesson.pool() > 0) {
      return (sides.getMax() == 1 ? "single pixels" : boxes) + " as asked";
    }
    if (sides.getMax() > 1) {
      String upTo = sides.getMin() < sides.getMax() ? boxes.replace("of", "of up to") : boxes;
      return upTo + " because neighbours are alike";
    }
    return summary.sides().length > 1
        ? "single pixels because pooling would not improve on them"
        : "single pixels because neighbours are unrelated";
  }
}

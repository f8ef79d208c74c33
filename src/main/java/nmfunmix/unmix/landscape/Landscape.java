package nmfunmix.unmix.landscape;

import java.util.Optional;
import nmfunmix.unmix.learn.Learnt;
import nmfunmix.unmix.learn.Lesson;

/** The branch of auto for scenes whose materials vary, such as landscapes and Raman maps. */
public final class Landscape {
  private Landscape() {}

  /** The endmembers from the purest pixels; empty if the image is a mixture of fixed spectra. */
  public static Optional<Learnt> learn(Lesson lesson) {
    return Variation.matters(lesson)
        ? Optional.of(new PurePixels(lesson).learn())
        : Optional.empty();
  }
}

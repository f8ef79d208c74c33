package nmfunmix.unmix.auto;

import java.util.Arrays;
import java.util.List;
import nmfunmix.unmix.landscape.Landscape;
import nmfunmix.unmix.learn.Endmember;
import nmfunmix.unmix.learn.Learner;
import nmfunmix.unmix.learn.Learnt;
import nmfunmix.unmix.learn.Lesson;
import nmfunmix.unmix.learn.Verdict;

/**
 * The default method. It chooses its model and its pooling from the image, and says how sure it is.
 */
public final class Auto implements Learner {
  @Override
  public Learnt learn(Lesson lesson) {
    if (lesson.known().held() == lesson.rank()) {
      List<Endmember> given =
          Arrays.stream(lesson.known().spectra())
              .map(spectrum -> new Endmember(spectrum, new double[0], Verdict.GIVEN, -1, -1))
              .toList();
      return new Learnt(given, lesson.noise(), "All the spectra were given.", List.of());
    }
    return Landscape.learn(lesson).orElseGet(() -> new LinearMixing(lesson).learn());
  }
}

package nmfunmix.unmix.learn;

/** Finds the endmembers of an image. */
public interface Learner {
  Learnt learn(Lesson lesson);
}

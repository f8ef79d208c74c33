package nmfunmix.unmix;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Locale;
import nmfunmix.UnmixException;
import nmfunmix.factor.Factors;
import nmfunmix.factor.Known;
import nmfunmix.factor.Model;
import nmfunmix.factor.Problem;
import nmfunmix.factor.Stopping;
import nmfunmix.linalg.Matrices;
import nmfunmix.unmix.learn.Endmember;
import nmfunmix.unmix.learn.Learner;
import nmfunmix.unmix.learn.Learnt;
import nmfunmix.unmix.learn.Lesson;
import nmfunmix.unmix.learn.Verdict;
import nmfunmix.unmix.noise.NoiseModel;

/** Learns with a named model, which minimises its own loss on a {@link Training} matrix. */
record ModelLearner(Model model, Stopping stopping, boolean whiten) implements Learner {
  @Override
  public Learnt learn(Lesson lesson) {
    Training training = Training.of(lesson, model, whiten);
    if (training.x().columns() < lesson.rank()) {
      throw new UnmixException(
          "Only "
              + training.x().columns()
              + " pixels have a usable value in every band, too few for "
              + lesson.rank()
              + " components: lower 'rank', use a larger image, or leave out the faulty bands.");
    }
    double[][] given =
        Arrays.stream(lesson.known().spectra()).map(training::toMatrix).toArray(double[][]::new);
    Known known = new Known(given, lesson.known().fixed());
    Factors factors =
        model.fit(
            new Problem(
                training.x(), lesson.rank(), known, lesson.seed(), stopping, lesson.workers()));
    List<Endmember> endmembers = new ArrayList<>();
    for (int k = 0; k < lesson.rank(); k++) {
      double[] spectrum = training.toImage(Matrices.column(factors.w(), k));
      long pure = k < factors.pure().length ? factors.pure()[k] : -1;
      endmembers.add(
          new Endmember(
              spectrum,
              new double[0],
              Verdict.NOT_ASSESSED,
              -1,
              pure < 0 ? -1 : training.pixels()[(int) pure]));
    }
    List<String> warnings =
        factors.converged()
            ? List.of()
            : List.of(
                "The fit was still improving after "
                    + factors.iterations()
                    + " iterations: raise 'iterations' to finish it.");
    String explanation =
        String.format(Locale.ROOT, "The spectra were learnt from %s.", training.description());
    return new Learnt(
        endmembers, withOffset(lesson.noise(), factors, training), explanation, warnings);
  }

  /** The noise model, with any offset that the model found added to its own. */
  private static NoiseModel withOffset(NoiseModel noise, Factors factors, Training training) {
    if (factors.offset().length == 0) {
      return noise;
    }
    double[] found = training.toImage(factors.offset());
    double[] offset = new double[found.length];
    double[] variance = new double[found.length];
    Arrays.setAll(offset, band -> noise.offset()[band] + found[band]);
    Arrays.setAll(variance, band -> noise.readVariance()[band] + noise.gain() * found[band]);
    return new NoiseModel(offset, noise.gain(), variance, noise.saturation());
  }
}

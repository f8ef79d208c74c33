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
import nmfunmix.factor.hierarchical.HierarchicalNmf;
import nmfunmix.factor.hierarchical.Tree;
import nmfunmix.factor.nmf.Nmf;
import nmfunmix.linalg.Matrices;
import nmfunmix.unmix.layout.Slices;
import nmfunmix.unmix.learn.Endmember;
import nmfunmix.unmix.learn.Extras;
import nmfunmix.unmix.learn.Learner;
import nmfunmix.unmix.learn.Learnt;
import nmfunmix.unmix.learn.Lesson;
import nmfunmix.unmix.learn.Polish;
import nmfunmix.unmix.learn.Verdict;
import nmfunmix.unmix.noise.NoiseModel;
import org.ejml.data.DMatrixRMaj;
import org.jspecify.annotations.Nullable;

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
              + " components: lower 'rank', leave out the faulty bands, or choose the"
              + " method weighted, which takes pixels with gaps.");
    }
    double[][] given =
        Arrays.stream(lesson.known().spectra()).map(training::toMatrix).toArray(double[][]::new);
    Known known = new Known(given, lesson.known().fixed());
    Problem problem =
        new Problem(training.x(), lesson.rank(), known, lesson.seed(), stopping, lesson.workers());
    Fitted fitted = fit(model, problem);
    Factors factors = fitted.factors;
    DMatrixRMaj w =
        model instanceof Nmf && training.tooFew()
            ? Polish.of(
                factors.w(), known.held(), lesson.cube(), lesson.noise().offset(), lesson.workers())
            : factors.w();
    double[][] spectra = new double[lesson.rank()][];
    Arrays.setAll(spectra, k -> training.toImage(Matrices.column(w, k)));
    // With slices as samples, the bands are no spectrum and the noise model says nothing of them.
    List<Integer> redundant =
        model instanceof Slices ? List.of() : Redundancy.among(spectra, lesson);
    List<Endmember> endmembers = new ArrayList<>();
    for (int k = 0; k < lesson.rank(); k++) {
      long pure = k < factors.pure().length ? factors.pure()[k] : -1;
      endmembers.add(
          new Endmember(
              spectra[k],
              new double[0],
              redundant.contains(k) ? Verdict.REDUNDANT : Verdict.NOT_ASSESSED,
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
    Extras extras = new Extras(fitted.tree, ownMaps(lesson, training, factors));
    return new Learnt(
        endmembers, withOffset(lesson.noise(), factors, training), explanation, warnings, extras);
  }

  private record Fitted(Factors factors, @Nullable Tree tree) {}

  private static Fitted fit(Model model, Problem problem) {
    if (model instanceof Slices slices) {
      Fitted fitted = fit(slices.model(), slices.transposed(problem));
      return new Fitted(slices.back(fitted.factors), fitted.tree);
    }
    if (model instanceof HierarchicalNmf hierarchical) {
      HierarchicalNmf.Grown grown = hierarchical.grow(problem);
      return new Fitted(grown.factors(), grown.tree());
    }
    return new Fitted(model.fit(problem), null);
  }

  /** With slices as samples the maps are what the model learns, so they are kept if complete. */
  private float[][] ownMaps(Lesson lesson, Training training, Factors factors) {
    boolean asItIs = !whiten && lesson.pool() <= 1;
    boolean whole = training.x().columns() == lesson.cube().grid().pixels();
    int kept = model instanceof Slices && asItIs && whole ? lesson.rank() : 0;
    float[][] maps = new float[kept][training.x().columns()];
    for (int k = 0; k < kept; k++) {
      for (int column = 0; column < maps[k].length; column++) {
        maps[k][(int) training.pixels()[column]] = factors.h().get(k, column);
      }
    }
    return maps;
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

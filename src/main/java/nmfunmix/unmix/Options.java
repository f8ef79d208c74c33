package nmfunmix.unmix;

import nmfunmix.cube.Spectra;
import nmfunmix.factor.Model;
import nmfunmix.unmix.prepare.Preparation;

/**
 * Everything that an {@link Unmixer} can be told.
 *
 * @param threads the results do not depend on it
 */
public record Options(Learning learning, Preparation preparation, Mapping mapping, int threads) {
  /** Auto, with everything estimated, on all cores. */
  public static final Options DEFAULT =
      new Options(
          Learning.DEFAULT,
          Preparation.DEFAULT,
          Mapping.DEFAULT,
          Runtime.getRuntime().availableProcessors());

  /** With this many components. */
  public Options withRank(int rank) {
    return with(learning.withRank(rank));
  }

  /** With a named method, such as {@code MinVol.DEFAULT}, in place of auto. */
  public Options withModel(Model model) {
    return with(learning.withModel(model));
  }

  /** With these spectra held fixed, and the rest learnt. */
  public Options withKnown(Spectra known) {
    return with(learning.withKnown(known, true));
  }

  public Options withThreads(int count) {
    return new Options(learning, preparation, mapping, count);
  }

  public Options with(Learning value) {
    return new Options(value, preparation, mapping, threads);
  }

  public Options with(Preparation value) {
    return new Options(learning, value, mapping, threads);
  }

  public Options with(Mapping value) {
    return new Options(learning, preparation, value, threads);
  }
}

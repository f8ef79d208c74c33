package nmfunmix.unmix;

import nmfunmix.Limits;
import nmfunmix.UsageException;
import nmfunmix.cube.Spectra;
import nmfunmix.factor.Model;
import nmfunmix.factor.Stopping;
import nmfunmix.factor.onmf.Onmf;
import org.jspecify.annotations.Nullable;

/**
 * How the endmembers are learnt.
 *
 * @param model a named method; null for auto, which chooses from the image
 * @param rank the number of components, known ones included; 0 to estimate it
 * @param known spectra that are in the image, on any grid that covers its bands
 * @param holdKnown false to use the known spectra only as a start
 * @param library spectra after which the learnt ones are named
 * @param whiten whether a named method weighs samples by their noise, as auto always does
 * @param pool the side of the box of neighbours that are pooled; 0 leaves it to the method
 * @param stopping for a named method
 */
public record Learning(
    @Nullable Model model,
    int rank,
    @Nullable Spectra known,
    boolean holdKnown,
    @Nullable Spectra library,
    boolean whiten,
    int pool,
    long seed,
    Stopping stopping) {
  /** Auto, with the rank estimated. */
  public static final Learning DEFAULT =
      new Learning(null, 0, null, true, null, false, 0, 0, Stopping.DEFAULT);

  public Learning {
    if (rank < 0 || rank > Limits.RANK) {
      throw new UsageException(
          "The rank cannot be " + rank + ": give 1 to " + Limits.RANK + " components.");
    }
  }

  public Learning withModel(Model value) {
    return new Learning(value, rank, known, holdKnown, library, whiten, pool, seed, stopping);
  }

  public Learning withRank(int value) {
    return new Learning(model, value, known, holdKnown, library, whiten, pool, seed, stopping);
  }

  public Learning withKnown(Spectra value, boolean hold) {
    return new Learning(model, rank, value, hold, library, whiten, pool, seed, stopping);
  }

  /** The model that solves the abundances; null where the noise model's likelihood does. */
  public @Nullable Model abundanceModel() {
    return whiten && !(model instanceof Onmf) ? null : model;
  }
}

package nmfunmix.unmix.endmember;

import java.util.function.Supplier;
import nmfunmix.factor.KnownSpectra;
import nmfunmix.linalg.Workers;
import nmfunmix.unmix.noise.NoiseModel;
import nmfunmix.unmix.sample.Eigenspectrum;
import nmfunmix.unmix.sample.PixelSample;

/**
 * What a method is asked for.
 *
 * @param noise the sample's, or the same without the offset for a method that subtracts none
 * @param rank the number of endmembers, known ones included; more than are held
 * @param estimatedRank how many the sample shows, which is worked out when it is first needed
 * @param known on the sample's bands, each summing to 1
 */
public record UnmixingProblem(
    PixelSample sample,
    NoiseModel noise,
    int rank,
    Supplier<Integer> estimatedRank,
    KnownSpectra known,
    Workers workers) {
  /**
   * How many of the endmembers, at most {@link #rank}, the sample may hold. Most show all at a
   * glance.
   */
  public int supportedRank() {
    if (sample.holds(rank) || estimatedRank.get() >= rank) {
      return rank;
    }
    // Many similar spectra have eigenvalues that fade out as variation does, but end with the last
    // of them.
    Eigenspectrum spectrum = sample.eigenspectrum();
    boolean endsThere =
        !spectrum.variesBeyond(rank)
            && spectrum.hintsAt(rank)
            && spectrum.gapAfter(estimatedRank.get()) <= Eigenspectrum.MIN_CLEAR_GAP;
    return endsThere ? rank : estimatedRank.get();
  }
}

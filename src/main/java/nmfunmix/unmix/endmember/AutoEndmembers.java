package nmfunmix.unmix.endmember;

import java.util.List;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import nmfunmix.Limits;
import nmfunmix.factor.KnownSpectra;
import nmfunmix.linalg.Vectors;
import nmfunmix.unmix.library.SpectralAngle;
import nmfunmix.unmix.sample.Eigenspectrum;
import nmfunmix.unmix.sample.PixelSample;
import org.ejml.data.DMatrixRMaj;

/** The endmembers of the method auto: found blind, joined with the known ones, and assessed. */
public final class AutoEndmembers {
  /**
   * A real control differs from its dye in the specimen by up to about this many degrees. Forcing
   * the fit through it would pass that error on to the other spectra. Empirical.
   */
  private static final double MAX_CONTROL_ERROR = 8;

  private final UnmixingProblem problem;
  private final PixelSample sample;
  private final KnownSpectra known;
  private final long seed;

  public AutoEndmembers(UnmixingProblem problem, long seed) {
    this.problem = problem;
    this.seed = seed;
    sample = problem.sample();
    known = problem.known();
  }

  public EndmemberEstimate estimate() {
    int supported = problem.supportedRank();
    List<Integer> outside =
        KnownSpectraMatch.outside(known.spectra(), sample, supported).stream()
            .limit(problem.rank() - supported)
            .toList();
    // Past a cliff there is only noise, and fitting that would bend the real spectra.
    Eigenspectrum eigenspectrum = sample.eigenspectrum();
    int shown =
        Math.min(
            problem.rank() - outside.size(),
            eigenspectrum.endsInCliff()
                ? Math.max(eigenspectrum.count(), known.count() - outside.size())
                : Limits.RANK);
    EndmemberExtractor.Extraction found =
        new EndmemberExtractor(sample, shown, new double[0][], seed, problem.workers()).blind();
    FeasibleSet.Extrapolation moved = extrapolated(found, 0);
    double[][] arranged = KnownSpectraMatch.arranged(moved.spectra(), known.spectra(), outside);
    if (IntStream.range(0, known.count())
        .anyMatch(
            k -> SpectralAngle.degrees(arranged[k], known.spectra()[k]) > MAX_CONTROL_ERROR)) {
      System.arraycopy(known.spectra(), 0, arranged, 0, known.count());
      double[][] beyond = outside.stream().map(k -> known.spectra()[k]).toArray(double[][]::new);
      found =
          new EndmemberExtractor(sample, arranged.length, beyond, seed, problem.workers())
              .from(arranged, known);
      moved = extrapolated(found, known.held());
      System.arraycopy(moved.spectra(), 0, arranged, 0, arranged.length);
    }
    System.arraycopy(known.spectra(), 0, arranged, 0, known.held());
    double[][] spectra =
        IntStream.range(0, problem.rank())
            .mapToObj(k -> k < arranged.length ? arranged[k] : remainder(k))
            .toArray(double[][]::new);
    List<Integer> redundant =
        Stream.concat(
                Redundancy.among(arranged, supported + outside.size(), problem).stream(),
                IntStream.range(arranged.length, spectra.length).boxed())
            .toList();
    return new EndmemberEstimate(
        spectra,
        Identifiability.assess(spectra, redundant, problem),
        problem.noise(),
        explanation(found.estimator(), moved));
  }

  /**
   * The averages of a varying material's pixels are its typical spectrum, and are not to be moved.
   */
  private FeasibleSet.Extrapolation extrapolated(EndmemberExtractor.Extraction found, int held) {
    double[][] spectra =
        Vectors.map(
            found.spectra(),
            spectrum ->
                Vectors.toUnitSum(
                    Vectors.max(spectrum) > 0 ? spectrum : Vectors.filled(spectrum.length, 1)));
    return found.estimator() == EndmemberExtractor.Estimator.PUREST_PIXELS
        ? new FeasibleSet.Extrapolation(spectra, false, false)
        : FeasibleSet.extrapolated(spectra, held, sample, problem.workers());
  }

  /** A nonnegative spectrum that follows eigenvector k, or one band if there are fewer. */
  private double[] remainder(int k) {
    DMatrixRMaj basis = sample.eigenspectrum().basis();
    double[] axis =
        Vectors.of(
            basis.numRows,
            b -> k < basis.numCols ? basis.get(b, k) : b == k % basis.numRows ? 1 : 0);
    return Vectors.product(
        Vectors.clipped(Vectors.sum(axis) < 0 ? Vectors.scaled(axis, -1) : axis),
        sample.eigenspectrum().whitening().scales());
  }

  private String explanation(
      EndmemberExtractor.Estimator estimator, FeasibleSet.Extrapolation moved) {
    int side = sample.eigenspectrum().bins().side();
    String noise = problem.noise().gain() > 0 ? "photon noise" : "noise of each band";
    String from = side == 1 ? "single pixels" : "boxes of up to " + side + " × " + side + " pixels";
    return switch (estimator) {
          case FACETS ->
              "The pixels are mixtures of fixed spectra, so these are the closest spectra that explain them all within the "
                  + noise
                  + ", learnt from "
                  + from
                  + ".";
          case MIXTURE ->
              "Some spectra are nearly mixtures of the others, so each was learnt where it is alone, from "
                  + from
                  + ".";
          case PUREST_PIXELS ->
              "The materials vary from place to place by more than the noise, so each spectrum is the average of the purest pixels of its material.";
        }
        + (moved.neverAlone()
            ? " Where one component is never without another, its spectrum was extrapolated beyond its purest pixels."
            : "")
        + (moved.darkBlueSide()
            ? " A dye is dark on its blue side, so a bluer dye that always comes with one was taken out of its spectrum."
            : "");
  }
}

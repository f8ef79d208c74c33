package nmfunmix.unmix.endmember;

import java.util.Optional;
// X import java.util.Arrays;
import java.util.function.Function;
import java.util.function.Supplier;
import nmfunmix.Lazy;
import nmfunmix.factor.KnownSpectra;
import nmfunmix.factor.likelihood.LikelihoodMinVol;
import nmfunmix.factor.likelihood.PointCloud;
import nmfunmix.factor.likelihood.Simplex;
import nmfunmix.factor.mixture.Directions;
import nmfunmix.factor.mixture.MixtureSearch;
import nmfunmix.factor.mixture.SparseMixture;
import nmfunmix.linalg.Vectors;
import nmfunmix.linalg.Workers;
import nmfunmix.unmix.sample.Eigenspectrum;
import nmfunmix.unmix.sample.PixelSample;

/**
 * The endmembers of the method auto. No one estimator suits all images, so it chooses among three.
 *
 * <ul>
 *   <li>Where the endmembers span a subspace that stands clear of all else, {@link
 *       LikelihoodMinVol} fits the facets of their simplex, and needs no pure pixels.
 *   <li>Where they do not, as for many similar dyes, the {@link SparseMixture} relies on pure
 *       pixels.
 *   <li>Where materials vary by much more than the noise, {@link VariableEndmembers} averages the
 *       purest pixels, unless that explains the sample far worse than the mixture does.
 * </ul>
 */
public final class EndmemberExtractor {

  /**
   * The purest pixels are given up if they misfit by this many times the mixture's angle.
   * Empirical.
   */
  private static final double MAX_LOSS = 3;

  /**
   * The facets are given up if they leave this many times more unexplained than their subspace.
   * Empirical.
   */
  private static final double MAX_FACET_MISFIT = 4;

  /** The facets need a subspace with at least this {@link Eigenspectrum#gapAfter}. Empirical. */
  private static final double MIN_FACET_GAP = 2;

  private static final int FINAL_ROUNDS = 8;

  /** Which estimator gave the endmembers. */
  public enum Estimator {
    FACETS,
    MIXTURE,
    PUREST_PIXELS
  }

  /** Endmembers as [endmember][band], nonnegative and on any scale. */
  public record Extraction(double[][] spectra, Estimator estimator) {}

  private final PixelSample sample;
  private final int rank;
  private final double[][] outside;
  private final SignalSpace space;
  private final Directions directions;
  private final Supplier<MixtureSearch> search;
  private final long seed;
  private final Workers workers;

  /**
   * An extractor of {@code rank} endmembers.
   *
   * @param outside known spectra among them that the sample's leading directions do not hold
   */
  public EndmemberExtractor(
      PixelSample sample, int rank, double[][] outside, long seed, Workers workers) {
    this.sample = sample;
    this.rank = rank;
    this.outside = outside;
    this.seed = seed;
    this.workers = workers;
    space = SignalSpace.around(sample, rank, outside);
    directions = space.directions();
    search = Lazy.of(() -> new MixtureSearch(directions, rank, seed, workers));
  }

  /** The endmembers, with nothing known. */
  public Extraction blind() {
    // X if (Boolean.getBoolean("d")) { Eigenspectrum e = sample.eigenspectrum();
    // System.out.printf("side %d count %d gap %.1f varies %b cliff %b [%s]%n", e.bins().side(),
    // e.count(), e.gapAfter(rank), e.variesBeyond(rank), e.endsInCliff(),
    // Arrays.stream(e.strengths()).skip(Math.max(0,rank-2)).limit(7).mapToObj(x->String.format("%.3g",x)).collect(java.util.stream.Collectors.joining(" "))); }

    return ifClear(() -> facets(PointCloud::corners, 0))
        .orElseGet(
            () ->
                fromMixture(
                    search.get().mended(search.get().fit(search.get().start(rank), 0), 0),
                    KnownSpectra.NONE));
  }

  /** The endmembers from a start, of which the first are the known ones. */
  public Extraction from(double[][] start, KnownSpectra known) {
    return ifClear(() -> facets(start, known.held()))
        .orElseGet(() -> fromMixture(fit(start, known.held()), known));
  }

  /**
   * The fit of the facets, if the subspace stands clear and the simplex leaves little more
   * unexplained than it does.
   */
  private Optional<Extraction> ifClear(Supplier<Optional<double[][]>> fit) {
    Eigenspectrum spectrum = sample.eigenspectrum();
    int dimensions = rank - outside.length;
    return (spectrum.gapAfter(dimensions) > MIN_FACET_GAP && !spectrum.variesBeyond(dimensions)
            ? fit.get()
            : Optional.<double[][]>empty())
        .filter(
            spectra ->
                SparseMixture.of(
                            Vectors.map(spectra, space::coordinates),
                            directions.thinned(MixtureSearch.SEARCHED_POINTS))
                        .variability()
                    < MAX_FACET_MISFIT * spectrum.shareBeyond(dimensions))
        .map(spectra -> new Extraction(spectra, Estimator.FACETS));
  }

  private Extraction fromMixture(SparseMixture inner, KnownSpectra known) {
    int held = known.held();
    // The mixture moves slowly towards endmembers that are never pure, and the facets get there at
    // once.
    SparseMixture best =
        facets(spectra(inner), held)
            .map(outer -> search.get().mended(fit(outer, held), held))
            .filter(outer -> outer.gainOver(inner, search.get().points()) > 0)
            .orElse(inner);
    // X if (Boolean.getBoolean("m") && System.getProperties().get("truth") instanceof double[][] t)
    // System.out.printf("size %.1f of %d count %d tau %.1f noise %.1f mix %.1f fac %.1f fac2
    // %.1f%n", Vectors.dot(best.sizes(), Vectors.of(rank + 1, i -> i)), rank,
    // sample.eigenspectrum().count(), Math.toDegrees(Math.sqrt(best.variability())),
    // Math.toDegrees(Math.sqrt(nmfunmix.linalg.Quantiles.median(directions.noise()))),
    // nmfunmix.sim.Score.meanAngle(spectra(best), t), facets(spectra(best), held).map(s ->
    // nmfunmix.sim.Score.meanAngle(s, t)).orElse(-1.), facets(PointCloud::corners, held).map(s ->
    // nmfunmix.sim.Score.meanAngle(s, t)).orElse(-1.));
    if (sample.eigenspectrum().variesBeyond(rank)) {
      double[][] purest =
          new VariableEndmembers(
                  new UnmixingProblem(sample, sample.noise(), rank, () -> rank, known, workers),
                  seed)
              .spectra();
      SparseMixture averaged =
          SparseMixture.of(Vectors.map(purest, space::coordinates), search.get().points());
      double loss = Math.sqrt(averaged.variability() / best.variability());
      if (loss < MAX_LOSS) {
        return new Extraction(purest, Estimator.PUREST_PIXELS);
      }
    }
    return new Extraction(
        spectra(best.improved(directions, held, FINAL_ROUNDS, workers)), Estimator.MIXTURE);
  }

  private SparseMixture fit(double[][] spectra, int held) {
    return search.get().fit(Vectors.map(spectra, space::coordinates), held);
  }

  private double[][] spectra(SparseMixture mixture) {
    return Vectors.map(mixture.w(), w -> Vectors.clipped(space.spectrum(w)));
  }

  /** Empty if the start or the sample does not fill the subspace. */
  private Optional<double[][]> facets(double[][] start, int held) {
    return facets(cloud -> Simplex.ofSpectra(cloud.space(), start), held);
  }

  private Optional<double[][]> facets(Function<PointCloud, Optional<Simplex>> start, int held) {
    SignalSpace signal = SignalSpace.of(sample, rank - outside.length, outside);
    if (signal.axes().length != rank) {
      return Optional.empty();
    }
    PointCloud cloud = signal.cloud();
    return start
        .apply(cloud)
        .map(
            simplex ->
                Vectors.map(
                    LikelihoodMinVol.fit(cloud, simplex, held, workers).spectra(),
                    Vectors::clipped));
  }
}

package nmfunmix.unmix;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.stream.IntStream;
import nmfunmix.cube.Spectra;
import nmfunmix.factor.Trait;
import nmfunmix.linalg.Ranking;
import nmfunmix.linalg.Vectors;
import nmfunmix.option.NumberRange;
import nmfunmix.unmix.endmember.Assessment;
import nmfunmix.unmix.endmember.Byproducts;
import nmfunmix.unmix.endmember.EndmemberEstimate;
import nmfunmix.unmix.endmember.Verdict;
import nmfunmix.unmix.library.LibraryMatch;
import nmfunmix.unmix.prepare.BandSubset;
import nmfunmix.unmix.prepare.PreparedImage;

/** Turns a method's estimate into a {@link Solution}: on all bands, scaled, ordered and named. */
final class Assembly {
  private final EndmemberEstimate estimate;
  private final Spectra given;
  private final Learning learning;
  private final PreparedImage image;
  private final List<Integer> order;
  private final double[][] spectra;
  private final List<String> names = new ArrayList<>();
  private final List<String> matches = new ArrayList<>();

  /**
   * {@code given} are the known spectra on the image's bands, and {@code learning} has the method
   * that ran.
   */
  Assembly(EndmemberEstimate estimate, Spectra given, Learning learning, PreparedImage image) {
    this.estimate = estimate;
    this.given = given;
    this.learning = learning;
    this.image = image;
    order = order();
    spectra = order.stream().map(this::spectrum).toArray(double[][]::new);
    name();
  }

  /** The solution, whose explanation and warnings start with those of the steps before. */
  Solution solution(String preamble, List<String> earlierWarnings) {
    List<String> warnings = new ArrayList<>(earlierWarnings);
    warnings.addAll(estimate.warnings());
    List<Endmember> components =
        IntStream.range(0, order.size()).mapToObj(this::endmember).toList();
    List<String> redundant =
        components.stream()
            .filter(c -> c.verdict() == Verdict.REDUNDANT)
            .map(c -> "'" + c.name() + "'")
            .toList();
    if (!redundant.isEmpty()) {
      warnings.add(
          "%s %s redundant: the image is estimated to hold only %s, so lower the number of components."
              .formatted(
                  String.join(" and ", redundant),
                  redundant.size() == 1 ? "is" : "are",
                  components.size() - redundant.size()));
    }
    // A model's own maps are of use only if it saw the whole image.
    Byproducts byproducts = estimate.byproducts().inOrder(order);
    return new Solution(
        image.bands(),
        components,
        image.detector(estimate.noise()),
        learning.method(),
        (preamble + " " + estimate.explanation()).strip(),
        warnings,
        image.options().mask().isEmpty() ? byproducts : byproducts.withoutMaps());
  }

  /** Given spectra as they were listed, then learnt ones from short wavelengths to long. */
  private List<Integer> order() {
    boolean sorted = !learning.method().has(Trait.ORDERED);
    double[] places =
        Vectors.of(
            estimate.spectra().length,
            k ->
                sorted && k >= given.count()
                    ? image.bands().centreOf(spectrum(k))
                    : Double.NEGATIVE_INFINITY);
    return Arrays.stream(Ranking.ascending(places)).boxed().toList();
  }

  private boolean isHeld(int k) {
    return k < given.count() && learning.holdKnown();
  }

  /** A model may leave a surplus component empty; it is then flat, so that it still sums to 1. */
  private double[] spectrum(int k) {
    if (isHeld(k)) {
      return Vectors.toUnitSum(given.values()[k]);
    }
    double[] found = Vectors.clipped(estimate.spectra()[k]);
    return Vectors.toUnitSum(
        image.subset().spread(Vectors.sum(found) == 0 ? Vectors.filled(found.length, 1) : found));
  }

  private void name() {
    names.addAll(given.names());
    for (int place = 0; place < spectra.length; place++) {
      matches.add("");
      if (place >= given.count()) {
        names.add(unused("Component " + (place + 1)));
      }
    }
    if (given.count() < spectra.length) {
      learning.library().ifPresent(this::nameAfter);
    }
  }

  private void nameAfter(Spectra library) {
    int first = given.count();
    Spectra found =
        new Spectra(
            image.bands(),
            names.subList(first, names.size()),
            Arrays.copyOfRange(spectra, first, spectra.length));
    List<Optional<LibraryMatch>> best = LibraryMatch.of(found, library);
    for (int i = 0; i < best.size(); i++) {
      int place = first + i;
      best.get(i).ifPresent(match -> names.set(place, unused(match.name())));
      matches.set(
          place,
          best.get(i)
              .map(
                  match ->
                      String.format(
                          Locale.ROOT, " It is %.1f° from the library's spectrum.", match.angle()))
              .orElse(" Nothing in the library is close to it."));
    }
  }

  private String unused(String name) {
    return names.contains(name) ? unused(name + "'") : name;
  }

  private Endmember endmember(int place) {
    int k = order.get(place);
    double sum = Vectors.sum(Vectors.clipped(estimate.spectra()[k]));
    Assessment assessment =
        isHeld(k)
            ? Assessment.of(Verdict.GIVEN)
            : sum == 0
                ? Assessment.redundant(estimate.spectra()[k].length)
                : estimate.assessments().get(k);
    BandSubset subset = image.subset();
    return new Endmember(
        names.get(place),
        spectra[place],
        assessment.verdict(),
        (words(assessment) + matches.get(place)).strip(),
        assessment.purePixel().isPresent()
            ? image.whole().grid().place(image.inWhole(assessment.purePixel().getAsLong()))
            : List.of(),
        sum == 0 ? 1 : sum / Vectors.sum(subset.pick(spectra[place])),
        0,
        assessment.uncertainty().length > 0
            ? subset.spread(assessment.uncertainty())
            : new double[0],
        assessment.errorBound());
  }

  private String words(Assessment assessment) {
    String bound =
        " Its spectrum is within "
            + NumberRange.text(Math.ceil(10 * assessment.errorBound().orElse(0)) / 10)
            + "° of the truth, 9 times in 10.";
    return switch (assessment.verdict()) {
      case GIVEN -> "Given, and held fixed.";
      case PURE_PIXELS -> "Pure pixels were found." + bound;
      case SCATTERED -> "Never pure, but its mixtures vary enough to pin it down." + bound;
      case MAY_BE_MIXED ->
          assessment
                  .admixture()
                  .map(
                      other ->
                          "May hold up to %s%% of %s; a single-stain control would settle it."
                              .formatted(
                                  (int) Math.ceil(100 * other.share()),
                                  names.get(order.indexOf(other.index()))))
                  .orElse("")
              + bound;
      case UNCERTAIN -> "Its pixels are too noisy, or vary too much, to pin it down." + bound;
      case REDUNDANT -> "Redundant: it is probably not a real component.";
      case NOT_ASSESSED -> "";
    };
  }
}

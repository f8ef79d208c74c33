package nmfunmix.unmix;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.Comparator;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.stream.IntStream;
import nmfunmix.cube.Bands;
import nmfunmix.cube.Cube;
import nmfunmix.cube.Grid;
import nmfunmix.cube.Spectra;
import nmfunmix.factor.Model;
import nmfunmix.unmix.learn.Endmember;
import nmfunmix.unmix.learn.Extras;
import nmfunmix.unmix.learn.Learnt;
import nmfunmix.unmix.learn.Verdict;
import nmfunmix.unmix.library.LibraryMatch;
import nmfunmix.unmix.prepare.BandSubset;
import nmfunmix.unmix.prepare.Prepared;
import nmfunmix.unmix.prepare.RegionCrop;

/** Turns what a learner found into a {@link Solution}: on all bands, scaled, ordered and named. */
final class Assembly {
  private final Learnt learnt;
  private final Given given;
  private final Learning learning;
  private final Prepared image;
  private final Cube source;
  private final List<Integer> order;
  private final double[][] spectra;
  private final List<String> names = new ArrayList<>();
  private final List<String> matches = new ArrayList<>();

  /** {@code source} is the cube that the learner saw. */
  Assembly(Learnt learnt, Given given, Learning learning, Prepared image, Cube source) {
    this.learnt = learnt;
    this.given = given;
    this.learning = learning;
    this.image = image;
    this.source = source;
    order = order();
    spectra = order.stream().map(this::spectrum).toArray(double[][]::new);
    name();
  }

  Solution solution() {
    List<String> warnings = new ArrayList<>(given.warnings());
    warnings.addAll(learnt.warnings());
    List<Component> components = new ArrayList<>();
    for (int place = 0; place < order.size(); place++) {
      Component component = component(place);
      components.add(component);
      if (component.verdict() == Verdict.REDUNDANT) {
        warnings.add(
            "'"
                + names.get(place)
                + "' is redundant: the image is explained as well with fewer,"
                + " so lower the number of components.");
      }
    }

    return new Solution(
        new Spectra(bands(), List.copyOf(names), spectra),
        components,
        image.detector(learnt.noise()),
        learning.abundanceModel(),
        learnt.explanation(),
        warnings,
        extras());
  }

  /** A model's own maps are of use only if it saw the whole image. */
  private Extras extras() {
    Extras extras = learnt.extras().inOrder(order);
    return image.options().mask() == null ? extras : new Extras(extras.tree(), new float[0][]);
  }

  private Bands bands() {
    return image.subset().marked(image.whole().bands());
  }

  /** Given spectra as they were listed, then learnt ones from short wavelengths to long. */
  private List<Integer> order() {
    Comparator<Integer> byCentre =
        Comparator.comparingDouble(k -> k < given.count() ? Double.NEGATIVE_INFINITY : centre(k));
    List<Integer> found = IntStream.range(0, learnt.endmembers().size()).boxed().toList();
    Model model = learning.model();
    return model != null && model.keepsOrder() ? found : found.stream().sorted(byCentre).toList();
  }

  /** The mean position under the squared spectrum, which follows its peak but never jumps. */
  private double centre(int k) {
    double[] spectrum = spectrum(k);
    double[] positions = image.whole().bands().positions();
    double moment = 0;
    double mass = 0;
    for (int band = 0; band < spectrum.length; band++) {
      moment += positions[band] * spectrum[band] * spectrum[band];
      mass += spectrum[band] * spectrum[band];
    }
    return moment / mass;
  }

  private boolean isHeld(int k) {
    return k < given.count() && learning.holdKnown();
  }

  /** A model may leave a surplus component empty; it is then flat, so that it still sums to 1. */
  private double[] spectrum(int k) {
    if (isHeld(k)) {
      return Sums.toOne(given.values()[k]);
    }
    double[] found = positive(k);
    if (Sums.of(found) == 0) {
      Arrays.fill(found, 1);
    }
    return Sums.toOne(image.subset().spread(found));
  }

  private double[] positive(int k) {
    return Arrays.stream(learnt.endmembers().get(k).spectrum()).map(v -> v > 0 ? v : 0).toArray();
  }

  private void name() {
    names.addAll(given.names());
    for (int place = 0; place < spectra.length; place++) {
      matches.add("");
      if (place >= given.count()) {
        names.add(unused("Component " + (place + 1)));
      }
    }
    Spectra library = learning.library();
    if (library != null && given.count() < spectra.length) {
      int first = given.count();
      Spectra found =
          new Spectra(
              bands(),
              names.subList(first, names.size()),
              Arrays.copyOfRange(spectra, first, spectra.length));
      List<Optional<LibraryMatch>> best = LibraryMatch.of(found, library);
      for (int i = 0; i < best.size(); i++) {
        LibraryMatch match = best.get(i).orElse(null);
        if (match == null) {
          matches.set(first + i, " Nothing in the library is close to it.");
        } else {
          names.set(first + i, unused(match.name()));
          matches.set(
              first + i,
              String.format(
                  Locale.ROOT, " It is %.1f° from the library's spectrum.", match.angle()));
        }
      }
    }
  }

  private String unused(String name) {
    return names.contains(name) ? unused(name + "'") : name;
  }

  private Component component(int place) {
    int k = order.get(place);
    Endmember endmember = learnt.endmembers().get(k);
    double sum = Sums.of(positive(k));
    Verdict verdict = sum == 0 ? Verdict.REDUNDANT : endmember.verdict();
    verdict = isHeld(k) ? Verdict.GIVEN : verdict;
    BandSubset subset = image.subset();
    boolean assessed = endmember.uncertainty().length > 0 && sum > 0 && !isHeld(k);
    List<Integer> pure = endmember.purePixel() < 0 ? List.of() : place(endmember.purePixel());
    String trust = words(verdict, endmember.other()) + matches.get(place);
    return new Component(
        assessed ? subset.spread(Sums.times(endmember.uncertainty(), 1 / sum)) : new double[0],
        verdict,
        trust.strip(),
        pure,
        sum == 0 ? 1 : sum / Sums.of(subset.pick(spectra[place])),
        0);
  }

  private String words(Verdict verdict, int other) {
    String partner = other < 0 ? "another component" : names.get(order.indexOf(other));
    return switch (verdict) {
      case GIVEN -> "Given, and held fixed.";
      case PURE_PIXELS -> "Pure pixels were found.";
      case SCATTERED -> "Never pure, but its mixtures vary enough to pin it down.";
      case MAY_BE_MIXED -> "May be mixed with " + partner + ".";
      case REDUNDANT -> "Redundant.";
      case NOT_ASSESSED -> "";
    };
  }

  private List<Integer> place(long seen) {
    long pixel = source instanceof RegionCrop crop ? crop.inSource(seen) : seen;
    Grid grid = image.whole().grid();
    int plane = (int) (pixel / grid.planePixels());
    int within = (int) (pixel % grid.planePixels());
    return List.of(
        within % grid.width(), within / grid.width(), plane % grid.slices(), plane / grid.slices());
  }
}

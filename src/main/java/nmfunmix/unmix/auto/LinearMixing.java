package nmfunmix.unmix.auto;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Optional;
import java.util.stream.IntStream;
import nmfunmix.factor.Known;
import nmfunmix.factor.likelihood.Dense;
import nmfunmix.factor.likelihood.Fit;
import nmfunmix.factor.likelihood.Simplex;
import nmfunmix.factor.likelihood.Space;
import nmfunmix.unmix.learn.Endmember;
import nmfunmix.unmix.learn.Learnt;
import nmfunmix.unmix.learn.Lesson;
import nmfunmix.unmix.learn.Verdict;
import nmfunmix.unmix.pool.Summary;
import nmfunmix.unmix.trust.Trust;

/** The branch of {@link Auto} for images whose pixels are mixtures of a few fixed spectra. */
final class LinearMixing {
  /**
   * A real control differs from its dye in the specimen by up to about this many degrees. Forcing
   * the fit through it would pass that error on to the other spectra, so the blind fit then stands.
   */
  private static final double AGREES = 8;

  private final Lesson lesson;
  private final Known known;
  private final Summary summary;

  LinearMixing(Lesson lesson) {
    this.lesson = lesson;
    known = lesson.known();
    summary = Summary.of(lesson);
  }

  Learnt learn() {
    Fit blind = blindFit();
    Anchors anchors = Anchors.match(known, freed(blind, 0), lesson.rank());
    int[] present = anchors.present();
    int held = (int) Arrays.stream(present).filter(k -> k < known.held()).count();
    Fit ordered = blind.reordered(Arrays.stream(present).map(k -> anchors.sources()[k]).toArray());
    Fit fit = anchors.disagreement() > AGREES ? anchored(ordered, present, held) : ordered;
    double[][] spectra = freed(fit, fit.held());
    List<Endmember> assessed = Trust.assess(summary, fit, spectra, lesson);
    return new Learnt(
        endmembers(assessed, present),
        lesson.noise(),
        Explanation.of(summary, fit, lesson),
        List.of());
  }

  /** The fit with as many endmembers as stand above the noise. */
  private Fit blindFit() {
    for (int rank = summary.signal().plausible(); rank > 1; rank--) {
      Optional<Fit> fit = Fit.of(summary.cloud(rank), lesson.workers());
      if (fit.isPresent()) {
        return fit.get();
      }
    }
    return Fit.of(summary.cloud(1), lesson.workers()).orElseThrow();
  }

  /** The fit again, from the known spectra in place of the found ones that they stand for. */
  private Fit anchored(Fit fit, int[] present, int held) {
    Space space = fit.cloud().space();
    double[][] spectra = freed(fit, 0);
    for (int i = 0; i < present.length && present[i] < known.count(); i++) {
      spectra[i] = known.spectra()[present[i]];
    }
    return Simplex.ofSpectra(space, spectra)
        .map(start -> Fit.of(fit.cloud(), start, held, lesson.workers()))
        .orElse(fit);
  }

  /**
   * The spectra of a fit, with all but the first {@code held} freed of dyes that come with them.
   */
  private double[][] freed(Fit fit, int held) {
    double[] positions = lesson.cube().bands().positions();
    boolean descending = positions[0] > positions[positions.length - 1];
    double[][] spectra = fit.simplex().spectra().clone();
    Relief relief = new Relief(fit);
    for (int k = held; k < spectra.length; k++) {
      spectra[k] = Onset.isEmission(spectra[k]) ? relief.freed(k) : spectra[k];
    }
    double[][] freed =
        descending ? mirrored(Onset.freed(mirrored(spectra), held)) : Onset.freed(spectra, held);
    return Arrays.stream(freed).map(Dense::clipped).toArray(double[][]::new);
  }

  private static double[][] mirrored(double[][] spectra) {
    return Arrays.stream(spectra)
        .map(s -> IntStream.range(0, s.length).mapToDouble(b -> s[s.length - 1 - b]).toArray())
        .toArray(double[][]::new);
  }

  /** All the endmembers: those in the image, the given ones, and fillers up to the rank. */
  private List<Endmember> endmembers(List<Endmember> assessed, int[] present) {
    List<Endmember> endmembers = new ArrayList<>();
    int spare = present.length;
    for (int k = 0; k < lesson.rank(); k++) {
      int i = Arrays.binarySearch(present, k);
      if (k < known.held()) {
        endmembers.add(new Endmember(known.spectra()[k], new double[0], Verdict.GIVEN, -1, -1));
      } else if (i >= 0) {
        Endmember e = assessed.get(i);
        int other = e.other() < 0 ? -1 : present[e.other()];
        endmembers.add(
            new Endmember(e.spectrum(), e.uncertainty(), e.verdict(), other, e.purePixel()));
      } else {
        double[] filler =
            k < known.count() ? known.spectra()[k] : summary.signal().remainder(spare++);
        endmembers.add(Trust.redundant(filler));
      }
    }
    return endmembers;
  }
}

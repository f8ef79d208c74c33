package nmfunmix.unmix;

import java.util.List;
import java.util.Objects;
import java.util.OptionalDouble;
import nmfunmix.cube.Grid;
import nmfunmix.unmix.endmember.Verdict;

/**
 * One component of a {@link Solution}. But for the spectrum, its fields are the keys of a component
 * in run.json.
 *
 * @param spectrum on every band, summing to 1
 * @param trust the verdict and the library match in words; may be empty
 * @param purePixel x, y, slice and frame, from 0, of a pixel that holds it alone; or empty
 * @param modelScale the sum of the spectrum as its method's abundance step takes it
 * @param brightness the sum of a pure pixel's spectrum, for fractions; 0 if not determined
 * @param uncertainty per band, the half-width of the spectrum's 90% interval; empty if not assessed
 * @param errorBound the degrees within which the true spectrum lies 9 times in 10; empty if not
 *     assessed
 */
public record Endmember(
    String name,
    double[] spectrum,
    Verdict verdict,
    String trust,
    List<Integer> purePixel,
    double modelScale,
    double brightness,
    double[] uncertainty,
    OptionalDouble errorBound) {
  /** A record that was saved without a bound has none. */
  public Endmember {
    errorBound = Objects.requireNonNullElse(errorBound, OptionalDouble.empty());
  }

  /** {@link #trust}, and where the pure pixel lies in the image that it was learnt from. */
  public String describedIn(Grid grid) {
    if (purePixel.isEmpty()) {
      return trust;
    }
    String place =
        "x="
            + purePixel.get(0)
            + ", y="
            + purePixel.get(1)
            + (grid.slices() > 1 ? ", slice " + (purePixel.get(2) + 1) : "")
            + (grid.frames() > 1 ? ", frame " + (purePixel.get(3) + 1) : "");
    return (trust + " It is purest at " + place + ".").strip();
  }

  public Endmember withSpectrum(String newName, double[] values) {
    return new Endmember(
        newName,
        values,
        verdict,
        trust,
        purePixel,
        modelScale,
        brightness,
        uncertainty,
        errorBound);
  }

  Endmember withoutPurePixel() {
    return new Endmember(
        name, spectrum, verdict, trust, List.of(), modelScale, brightness, uncertainty, errorBound);
  }

  Endmember withBrightness(double value) {
    return new Endmember(
        name, spectrum, verdict, trust, purePixel, modelScale, value, uncertainty, errorBound);
  }
}

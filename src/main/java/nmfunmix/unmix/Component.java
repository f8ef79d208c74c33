package nmfunmix.unmix;

import java.util.List;
import nmfunmix.cube.Grid;
import nmfunmix.unmix.learn.Verdict;

/**
 * What is known of an endmember besides its name and spectrum.
 *
 * @param uncertainty per band, the half-width of the 90% interval of the spectrum that sums to 1;
 *     empty if it was not assessed
 * @param trust the verdict and the library match in words; may be empty
 * @param purePixel x, y, slice and frame, from 0, of a pixel that holds it alone; or empty
 * @param modelScale the sum of the spectrum as its model's abundance step takes it
 * @param brightness the sum of a pure pixel's spectrum, for fractions; 0 if not determined
 */
public record Component(
    double[] uncertainty,
    Verdict verdict,
    String trust,
    List<Integer> purePixel,
    double modelScale,
    double brightness) {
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

  Component withoutPurePixel() {
    return new Component(uncertainty, verdict, trust, List.of(), modelScale, brightness);
  }

  Component withBrightness(double value) {
    return new Component(uncertainty, verdict, trust, purePixel, modelScale, value);
  }
}

package nmfunmix.unmix.auto;

import java.util.List;
import nmfunmix.factor.likelihood.Dense;
import nmfunmix.factor.likelihood.Fit;
import nmfunmix.factor.likelihood.Point;
import nmfunmix.factor.likelihood.Space;
import nmfunmix.unmix.pool.Box;
import nmfunmix.unmix.pool.Summary;

/**
 * Gives each spectrum back the detail that the subspace has lost. A faint material beyond the rank
 * tilts the subspace, but hardly touches the purest pixels of each endmember. Their mean residual
 * is added to the spectrum, as far as it exceeds what their noise would leave.
 */
final class Polish {
  /** Pixels count by their fraction to this power, so that only the purest matter. */
  private static int POWER = 8;

  /** The residual's energy must be this many times the noise's before any of it is believed. */
  private static double SIGNIFICANT = 3;

  private Polish() {}

  /** The spectra of the fit, [endmember][band], polished. */
  static double[][] spectra(Summary summary, Fit fit) {
    int level = summary.levels().size() - 1;
    List<Box> boxes = summary.levels().get(level);
    List<Point> points = fit.cloud().levels().get(level);
    double[][] fractions = fit.simplex().fractions(points);
    Space space = fit.cloud().space();
    double[] scales = summary.signal().whitening().scales();
    double[][] spectra = new double[space.rank()][];
    for (int k = 0; k < spectra.length; k++) {
      double[] own = fit.simplex().spectra()[k];
      double[][] halves = new double[2][own.length];
      double brightness = 0;
      for (int i = 0; i < fractions.length; i++) {
        double weight = Math.pow(Math.min(1, Math.max(0, fractions[i][k])), POWER);
        if (weight > 1e-3) {
          Dense.add(halves[16 * i / fractions.length % 2], weight, boxes.get(i).spectrum());
          brightness += weight * points.get(i).brightness();
        }
      }
      for (double[] half : halves) {
        Dense.add(half, -1, space.spectrum(Dense.times(space.projector(), half)));
      }
      double sum = 0;
      double difference = 0;
      for (int b = 0; b < own.length; b++) {
        sum += Math.pow(halves[0][b] + halves[1][b], 2);
        difference += Math.pow(halves[0][b] - halves[1][b], 2);
      }
      spectra[k] = own.clone();
      if (sum > SIGNIFICANT * difference) {
        double share = (1 - difference / sum) / brightness;
        Dense.add(spectra[k], share, halves[0]);
        Dense.add(spectra[k], share, halves[1]);
      }
    }
    return spectra;
  }
}

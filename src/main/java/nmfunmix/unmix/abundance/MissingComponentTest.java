package nmfunmix.unmix.abundance;

import java.util.Arrays;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.function.ToDoubleFunction;
import java.util.stream.Stream;
import nmfunmix.linalg.MarchenkoPastur;
import nmfunmix.linalg.Quantiles;
import nmfunmix.linalg.Subspace;
import nmfunmix.linalg.Tiles;
import nmfunmix.linalg.Vectors;
import nmfunmix.linalg.Workers;

/**
 * Looks for a component that the spectra lack. Noise points every way, but such a component moves
 * the residuals of many pixels along one direction: of pixels all over the image if it is faint and
 * common, or of those that fit worst if it is bright and rare.
 */
final class MissingComponentTest {
  /** Along the direction, residuals must have this many times the variance that chance allows. */
  private static final double MARGIN = 2.5;

  /** They must also be this share of the signal; less is a small error in the spectra. */
  private static final double LEAST_SHARE = 0.04;

  /** The same where most pixels misfit in other directions too, as when materials vary. */
  private static final double LEAST_SHARE_IF_VARYING = 0.18;

  /** A tenth of Gaussian noise lies beyond 1.64 deviations, whose square is 1 + 1.7. */
  private static final double TOP_TENTH = 1.7;

  private static final int FEWEST_PIXELS = 8;

  /** The spectrum is summed until its bands have this squared signal-to-noise ratio on average. */
  private static final double CLEAN = 100;

  /** A pixel with its residual and the length of its signal, both in units of the noise. */
  private record Whitened(ResidualSample.Pixel pixel, double[] residual, double signal) {
    double along(double[] direction) {
      return Vectors.dot(residual, direction);
    }

    /** The squared residual in all other directions. */
    double across(double[] direction) {
      return Vectors.dot(residual, residual) - Math.pow(along(direction), 2);
    }
  }

  private MissingComponentTest() {}

  /** Its spectrum, if there is one. {@code pixels} is how many the residuals were chosen from. */
  static Optional<double[]> find(WhitenedSystem system, ResidualSample residuals, long pixels) {
    List<Whitened> spread = residuals.spread().stream().map(p -> whiten(system, p)).toList();
    List<Whitened> worst = residuals.worst().stream().map(p -> whiten(system, p)).toList();
    if (spread.size() < FEWEST_PIXELS || worst.size() < FEWEST_PIXELS) {
      return Optional.empty();
    }
    double[] rare = direction(worst);
    double[] common = direction(spread);
    double noise = 2.0 * system.bands;
    boolean varying = quantile(spread, 0.5, p -> p.across(common)) > noise;
    double share = varying ? LEAST_SHARE_IF_VARYING : LEAST_SHARE;
    // Hot pixels also fit badly, but each in its own way.
    boolean alike =
        quantile(worst, 0.5, p -> Math.pow(p.along(rare), 2) + noise - p.across(rare)) > 0;
    boolean isRare =
        alike && standsOut(worst, rare, 0.5, 2 * Math.log((double) pixels / worst.size()), share);
    if (!isRare && !standsOut(spread, common, 0.9, TOP_TENTH, share)) {
      return Optional.empty();
    }
    return purest(
        system, Stream.concat(spread.stream(), worst.stream()).toList(), isRare ? rare : common);
  }

  /** Photon noise is evened out by a square root, so that it has no long tail in dim bands. */
  private static Whitened whiten(WhitenedSystem system, ResidualSample.Pixel pixel) {
    double[] residual = new double[system.bands];
    double signal = 0;
    for (int b = 0; b < residual.length; b++) {
      double fitted = system.fitted(b, pixel.h());
      double y = pixel.y()[b];
      double precision = 2 / (system.deviation(b, fitted) + system.deviation(b, y));
      residual[b] = (y - fitted) * precision;
      signal += y * y * precision * precision;
    }
    return new Whitened(pixel, residual, Math.sqrt(signal));
  }

  /** The leading direction of the residuals, in which no single pixel has much say. */
  private static double[] direction(List<Whitened> pixels) {
    double cap = quantile(pixels, 0.9, p -> Vectors.norm(p.residual));
    Tiles residuals = new Tiles(pixels.get(0).residual.length, pixels.size());
    for (int i = 0; i < pixels.size(); i++) {
      double[] residual = pixels.get(i).residual;
      double length = Math.max(cap, Vectors.norm(residual)) + Double.MIN_NORMAL;
      for (int b = 0; b < residual.length; b++) {
        residuals.set(b, i, (float) (residual[b] / length));
      }
    }
    double[] direction = Subspace.leading(residuals, 1, Workers.SERIAL).basis().data;
    double skew = pixels.stream().mapToDouble(p -> Math.pow(p.along(direction), 3)).sum();
    return skew < 0 ? Arrays.stream(direction).map(v -> -v).toArray() : direction;
  }

  /**
   * Whether a quantile of the residuals along the direction is beyond chance, and matters.
   *
   * @param extreme how much the choice of pixels and of the quantile adds to a squared residual
   */
  private static boolean standsOut(
      List<Whitened> pixels, double[] direction, double level, double extreme, double share) {
    double chance = extreme + MarchenkoPastur.edge(direction.length, pixels.size());
    return quantile(pixels, level, p -> Math.pow(p.along(direction), 2)) > MARGIN * chance
        && quantile(pixels, level, p -> Math.abs(p.along(direction)) / (p.signal + 1)) > share;
  }

  /** The sum of the pixels in which the direction surely makes up the largest share. */
  private static Optional<double[]> purest(
      WhitenedSystem system, List<Whitened> pixels, double[] direction) {
    Comparator<Whitened> purity =
        Comparator.comparingDouble(p -> (p.along(direction) - 2) / (p.signal + 1));
    List<Whitened> ranked = pixels.stream().sorted(purity.reversed()).toList();
    double[] spectrum = new double[system.bands];
    double signal = 0;
    for (int i = 0;
        i < FEWEST_PIXELS || (i < ranked.size() / 16 && signal < CLEAN * system.bands);
        i++) {
      float[] y = ranked.get(i).pixel.y();
      Arrays.setAll(spectrum, b -> spectrum[b] + y[b] / system.scale[b]);
      signal += Math.pow(ranked.get(i).signal, 2);
    }
    double sum = Arrays.stream(spectrum).map(v -> Math.max(0, v)).sum();
    return sum > 0
        ? Optional.of(Arrays.stream(spectrum).map(v -> Math.max(0, v) / sum).toArray())
        : Optional.empty();
  }

  private static double quantile(
      List<Whitened> pixels, double level, ToDoubleFunction<Whitened> measure) {
    return Quantiles.of(pixels.stream().mapToDouble(measure).toArray(), level);
  }
}

package nmfunmix.unmix.abundance;

import java.util.Optional;

/**
 * How well the spectra explain a whole image.
 *
 * @param relativeError ‖X − offset − WH‖ / ‖X‖ over the usable samples of the solved pixels
 * @param meanMisfit the mean of the residual map
 * @param totals per component, its abundance summed over the solved pixels
 * @param solvedPixels how many pixels had enough usable bands
 * @param missing where the residual holds a further component, an estimate of its spectrum:
 *     nonnegative and summing to 1
 */
public record FitSummary(
    double relativeError,
    double meanMisfit,
    double[] totals,
    long solvedPixels,
    Optional<double[]> missing) {}

package nmfunmix.unmix.endmember;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.stream.IntStream;
import nmfunmix.factor.likelihood.Point;
import nmfunmix.factor.likelihood.PointCloud;
import nmfunmix.factor.likelihood.SignalSubspace;
import nmfunmix.factor.mixture.Directions;
import nmfunmix.linalg.Matrices;
import nmfunmix.linalg.Orthobasis;
import nmfunmix.linalg.Products;
import nmfunmix.linalg.Vectors;
import nmfunmix.linalg.Workers;
import nmfunmix.unmix.sample.Bins;
import nmfunmix.unmix.sample.Eigenspectrum;
import nmfunmix.unmix.sample.PixelSample;
import nmfunmix.unmix.sample.Whitening;
import org.ejml.data.DMatrixRMaj;

/**
 * The leading directions of a sample's eigenspectrum, widened to hold some given spectra, and the
 * way to and from them.
 *
 * @param axes [coordinate][band], orthonormal in whitened bands
 */
public record SignalSpace(PixelSample sample, double[][] axes) {
  /** A given spectrum adds a direction if more than this share of its length is new. Derived. */
  private static final double ROUNDING = 1e-6;

  /** The span of the given spectra, [spectrum][band], and of the first eigenvectors. */
  public static SignalSpace of(PixelSample sample, int eigenvectors, double[][] given) {
    Eigenspectrum spectrum = sample.eigenspectrum();
    Orthobasis basis = Orthobasis.of(spectrum.axes(eigenvectors), ROUNDING);
    Arrays.stream(given)
        .forEach(values -> basis.add(Vectors.quotient(values, spectrum.whitening().scales())));
    return new SignalSpace(sample, Matrices.columns(basis.toMatrix()));
  }

  /**
   * Enough directions for this many endmembers, and for the misfit that tells good fits from bad.
   */
  public static SignalSpace around(PixelSample sample, int rank, double[][] given) {
    return of(sample, 2 * rank + 12, given);
  }

  public double[] coordinates(double[] spectrum) {
    return Vectors.times(axes, Vectors.quotient(spectrum, scales()));
  }

  public double[] spectrum(double[] coordinates) {
    return Vectors.product(Vectors.combine(coordinates, axes), scales());
  }

  /** The angle from a spectrum to the space, in whitened bands. */
  double degreesTo(double[] spectrum) {
    return Math.toDegrees(
        Math.acos(
            Math.min(
                1,
                Vectors.norm(coordinates(spectrum))
                    / Vectors.norm(Vectors.quotient(spectrum, scales())))));
  }

  /** The bins of the eigenspectrum. */
  public Directions directions() {
    Bins bins = sample.eigenspectrum().bins();
    double[][] y = coordinates(bins);
    double[] variances = sample.eigenspectrum().whitening().variances(bins);
    double[] noise =
        Vectors.of(y.length, i -> variances[i] / (Vectors.dot(y[i], y[i]) + variances[i]));
    return new Directions(
        Vectors.map(y, Vectors::toUnitLength), noise, Vectors.filled(y.length, 1));
  }

  /** The bins of every size as points, with the first coordinate along the summed signal. */
  PointCloud cloud() {
    Whitening whitening = sample.eigenspectrum().whitening();
    Orthobasis turned = new Orthobasis(scales().length, ROUNDING);
    turned.add(Vectors.combine(Vectors.times(axes, scales()), axes));
    for (int k = axes.length - 1; k >= 0; k--) {
      turned.add(axes[k]);
    }
    SignalSpace upright = new SignalSpace(sample, Matrices.columns(turned.toMatrix()));
    double[][] projector = Vectors.map(upright.axes, axis -> Vectors.quotient(axis, scales()));
    SignalSubspace space =
        new SignalSubspace(
            Vectors.map(upright.axes, axis -> Vectors.product(axis, scales())),
            projector,
            projector,
            whitening.gain(),
            whitening.readVariance());
    List<List<Point>> levels = new ArrayList<>();
    for (Bins bins : sample.bins()) {
      if (bins.side() <= sample.eigenspectrum().bins().side()) {
        double[][] y = upright.coordinates(bins);
        levels.add(
            IntStream.range(0, y.length).mapToObj(i -> Point.of(y[i], bins.counts()[i])).toList());
      }
    }
    return new PointCloud(space, levels).flattened();
  }

  private double[][] coordinates(Bins bins) {
    DMatrixRMaj filters =
        new DMatrixRMaj(Vectors.map(axes, axis -> Vectors.quotient(axis, scales())));
    return Matrices.columns(Products.times(filters, bins.means(), Workers.SERIAL).toMatrix());
  }

  private double[] scales() {
    return sample.eigenspectrum().whitening().scales();
  }
}

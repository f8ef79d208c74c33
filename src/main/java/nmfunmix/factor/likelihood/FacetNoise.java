package nmfunmix.factor.likelihood;

import nmfunmix.linalg.Vectors;

/**
 * The noise of the fraction of one endmember, in points that lie on its facet.
 *
 * <p>With filters g, the covariance of fractions j and k is Σ_b g_jb g_kb var_b. The variance var_b
 * is that of the point without endmember k, so that it does not depend on the noise that it
 * describes.
 */
public final class FacetNoise {
  private static final double STRAY = 0.3;

  private final int facet;
  private final double[] read;
  private final double[][] photon;
  private final double stray;

  /** The noise across the facet opposite vertex {@code facet}. */
  public FacetNoise(Simplex simplex, int facet) {
    this.facet = facet;
    SignalSubspace space = simplex.space();
    double[] filter = simplex.filters()[facet];
    read = covariances(simplex, filter, space.readVariance());
    photon = new double[simplex.rank()][];
    for (int l = 0; l < photon.length; l++) {
      double[] signal = Vectors.clipped(simplex.spectra()[l]);
      photon[l] = covariances(simplex, filter, Vectors.scaled(signal, space.gain()));
    }
    // Where the other endmembers are dark in this one's bands, one stray photon is the noise.
    stray = STRAY * photon[facet][facet] * photon[facet][facet];
    photon[facet] = new double[photon.length];
  }

  private static double[] covariances(Simplex simplex, double[] filter, double[] variance) {
    double[] weighted = new double[filter.length];
    for (int b = 0; b < weighted.length; b++) {
      weighted[b] = filter[b] * variance[b];
    }
    return Vectors.times(simplex.filters(), weighted);
  }

  /** The variance of the fraction, in a point with the given fractions. */
  public double variance(Point point, double[] fractions) {
    double sum = 0;
    for (int l = 0; l < fractions.length; l++) {
      sum += (fractions[l] + Math.abs(fractions[l])) * photon[l][facet];
    }
    double factor = point.photonFactor();
    return point.readFactor() * read[facet] + factor * (sum / 2 + factor * stray);
  }

  /** Fills {@code into[j]} with the covariance of this fraction and fraction j. */
  void covariances(Point point, double[] fractions, double[] into) {
    double readFactor = point.readFactor();
    for (int j = 0; j < into.length; j++) {
      into[j] = readFactor * read[j];
    }
    double photonFactor = point.photonFactor();
    for (int l = 0; l < fractions.length; l++) {
      if (fractions[l] > 0) {
        Vectors.add(into, photonFactor * fractions[l], photon[l]);
      }
    }
  }
}

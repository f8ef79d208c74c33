package nmfunmix.factor.likelihood;

import java.util.List;

/**
 * Chooses how much pooling suits one facet. Pooling cuts the noise, but it also mixes the endmember
 * into pixels that lacked it, and only those show where the facet lies.
 */
final class BinSizeSelection {
  /** A point within this many deviations may lie on the facet. */
  private static final double NEAR = 1.5;

  /** The next level must keep this much of the share of points on the facet. */
  private static final double KEPT = 0.3;

  /** Noise hardly ever takes a point this many deviations outside. */
  private static final double OUTSIDE = 3;

  /** With more of its points outside than this, the facet cuts off what pooling would hide. */
  private static final double CUT_OFF = 0.03;

  /** With this little noise in the fraction, more pooling adds more bias than it takes noise. */
  private static final double QUIET = 0.01;

  private BinSizeSelection() {}

  /** The index of the level for a facet, given the fractions as [level][point][endmember]. */
  static int choose(
      Simplex simplex, int facet, List<List<Point>> levels, double[][][] fractions, double blur) {
    FacetNoise noise = new FacetNoise(simplex, facet);
    double finer = 0;
    for (int level = 0; level < levels.size(); level++) {
      List<Point> points = levels.get(level);
      int near = 0;
      int outside = 0;
      double precision = 0;
      for (int i = 0; i < points.size(); i++) {
        double[] h = fractions[level][i];
        double variance = noise.variance(points.get(i), h) + blur * blur;
        double signedSquare = h[facet] * Math.abs(h[facet]);
        if (signedSquare < NEAR * NEAR * variance) {
          near++;
          outside += signedSquare < -OUTSIDE * OUTSIDE * variance ? 1 : 0;
          precision += 1 / Math.sqrt(variance);
        }
      }
      double share = (double) near / points.size();
      if (level > 0 && share <= KEPT * finer) {
        return level - 1;
      }
      if (outside > CUT_OFF * near || near < QUIET * precision) {
        return level;
      }
      finer = share;
    }
    return levels.size() - 1;
  }
}

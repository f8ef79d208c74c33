package nmfunmix.unmix.auto;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import nmfunmix.factor.likelihood.Dense;
import nmfunmix.factor.likelihood.FacetNoise;
import nmfunmix.factor.likelihood.Fit;
import nmfunmix.factor.likelihood.Point;
import nmfunmix.factor.likelihood.Simplex;

/**
 * Frees a dye of a diffuse stain that always lies under it. No pixel of its puncta or filaments is
 * then pure, but what they add to their surroundings is. If the found spectrum k holds a share of
 * j, abundance j seems to dip by that share wherever k stands out, and the share is taken away.
 */
final class Relief {
  /** A structure stands out by this many noise deviations. */
  private static final double CLEAR = 5;

  /** Only the highest structures are used, at most this share of the sites. */
  private static final double HIGHEST = 0.03;

  private static final int FEWEST = 15;

  /** A fine structure rises by this share of its abundance; a broad one says nothing. */
  private static final double SHARP = 0.25;

  /** If this share of its structures lack j, the pixels have pinned k down already. */
  private static final double LACKING = 0.25;

  /** To lack j is to hold less than this many noise deviations of it. */
  private static final double PRESENT = 1;

  /** A smaller dip can come from chance overlaps. */
  private static final double SHALLOWEST = 0.05;

  /** The dip must be this many standard errors deep. */
  private static final double SIGNIFICANT = 3;

  /** A spectrum that would go this share of its peak below zero shows that k displaces j. */
  private static final double NEGATIVE = 0.06;

  /**
   * A small box and what it adds to the large box around it, both as abundances.
   *
   * @param noise the deviation of each abundance in the small box
   */
  private record Site(double[] abundances, double[] rise, double[] noise) {}

  private final Simplex simplex;
  private final List<Site> sites = new ArrayList<>();

  Relief(Fit fit) {
    simplex = fit.simplex();
    List<List<Point>> levels = fit.cloud().levels();
    if (levels.size() > 2) {
      collect(levels.get(1), levels.get(levels.size() - 1));
    }
  }

  private void collect(List<Point> small, List<Point> large) {
    double[][] around = simplex.fractions(large);
    Map<Long, double[]> surroundings = new HashMap<>();
    for (int i = 0; i < around.length; i++) {
      surroundings.putIfAbsent(
          large.get(i).label(), Dense.scaled(around[i], large.get(i).brightness()));
    }
    List<FacetNoise> facets =
        IntStream.range(0, simplex.rank()).mapToObj(k -> new FacetNoise(simplex, k)).toList();
    double[][] fractions = simplex.fractions(small);
    for (int i = 0; i < fractions.length; i++) {
      Point point = small.get(i);
      double[] base = surroundings.remove(point.label());
      if (base != null) {
        double[] abundances = Dense.scaled(fractions[i], point.brightness());
        double[] rise = abundances.clone();
        Dense.add(rise, -1, base);
        double[] noise = new double[rise.length];
        for (int k = 0; k < noise.length; k++) {
          noise[k] = point.brightness() * Math.sqrt(facets.get(k).variance(point, fractions[i]));
        }
        sites.add(new Site(abundances, rise, noise));
      }
    }
  }

  /** Spectrum k of the fit, without what lies under it. */
  double[] freed(int k) {
    double[] spectrum = simplex.spectra()[k];
    List<Site> peaks =
        sites.stream()
            .filter(site -> site.rise()[k] > CLEAR * site.noise()[k])
            .filter(site -> site.rise()[k] > SHARP * site.abundances()[k])
            .sorted((a, b) -> Double.compare(b.rise()[k], a.rise()[k]))
            .limit((long) Math.max(FEWEST, HIGHEST * sites.size()))
            .toList();
    for (int j = 0; j < simplex.rank() && peaks.size() >= FEWEST; j++) {
      double[] rest = spectrum.clone();
      Dense.add(rest, j == k ? 0 : -dip(peaks, k, j), simplex.spectra()[j]);
      var range = Arrays.stream(rest).summaryStatistics();
      spectrum = range.getMin() > -NEGATIVE * range.getMax() ? rest : spectrum;
    }
    return spectrum;
  }

  /** The median fall in j for each unit of rise in k, or 0 if there is no evidence of one. */
  private static double dip(List<Site> peaks, int k, int j) {
    double[] dips = peaks.stream().mapToDouble(s -> -s.rise()[j] / s.rise()[k]).sorted().toArray();
    double[] under =
        peaks.stream().mapToDouble(s -> s.abundances()[j] / s.noise()[j]).sorted().toArray();
    int n = dips.length;
    // The standard error of a median is 0.93 IQR / √n, and about three sites share a structure.
    double error = 0.93 * (dips[3 * n / 4] - dips[n / 4]) / Math.sqrt(n / 3.0);
    double dip = dips[n / 2];
    return under[(int) (LACKING * n)] > PRESENT && dip > Math.max(SHALLOWEST, SIGNIFICANT * error)
        ? dip
        : 0;
  }
}

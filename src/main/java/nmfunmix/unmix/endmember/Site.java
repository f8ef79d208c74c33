package nmfunmix.unmix.endmember;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import nmfunmix.linalg.Quantiles;
import nmfunmix.linalg.Tiles;
import nmfunmix.linalg.Vectors;
import nmfunmix.unmix.library.SpectralAngle;
import nmfunmix.unmix.sample.Bins;

/**
 * A sampled pixel, and how much it differs from its neighbours. A pixel on a border between
 * materials, or one that is simply odd, differs much.
 *
 * @param spectrum scaled band by band
 * @param roughness the angle, in degrees, to the box around it; NaN if it has no neighbours
 * @param chance with which it was drawn
 */
record Site(long pixel, double[] spectrum, double roughness, double chance) {

  /** The sum of the spectra. */
  static double[] sum(List<Site> sites) {
    double[] sum = new double[sites.get(0).spectrum.length];
    Arrays.setAll(sum, b -> sites.stream().mapToDouble(site -> site.spectrum[b]).sum());
    return sum;
  }

  /** Bands × sites. */
  static Tiles columns(List<Site> sites) {
    Tiles columns = new Tiles(sites.get(0).spectrum.length, sites.size());
    for (int i = 0; i < sites.size(); i++) {
      double[] spectrum = sites.get(i).spectrum;
      for (int b = 0; b < spectrum.length; b++) {
        columns.set(b, i, (float) spectrum[b]);
      }
    }
    return columns;
  }

  /**
   * 1 / (roughness + a floor)², scaled to at most 1. The floor keeps the smoothest few from taking
   * all the weight. A site without neighbours counts as one of the median roughness.
   */
  static float[] weights(List<Site> sites) {
    double known = Quantiles.median(sites.stream().mapToDouble(Site::roughness).toArray());
    double median = Double.isNaN(known) ? 0 : known;
    double floor = 0.1 * median + 0.01;
    float[] weights = new float[sites.size()];
    for (int i = 0; i < weights.length; i++) {
      double roughness = Double.isNaN(sites.get(i).roughness) ? median : sites.get(i).roughness;
      weights[i] = (float) (Math.pow(floor / (floor + roughness), 2) / sites.get(i).chance);
    }
    return weights;
  }

  /**
   * A site for each of the smallest bins, with the next size as its surroundings.
   *
   * @param scales what each band is multiplied by
   */
  static List<Site> of(List<Bins> levels, Bins centres, double[] scales) {
    Bins around =
        levels.get(
            Math.min(
                levels.size() - 1,
                levels.stream().map(Bins::side).toList().indexOf(centres.side()) + 1));
    List<Site> sites = new ArrayList<>();
    for (int i = 0; i < centres.size(); i++) {
      double[] spectrum = Vectors.product(centres.means().column(i), scales);
      int j =
          around.side() == centres.side()
              ? -1
              : Arrays.binarySearch(around.pixels(), centres.pixels()[i]);
      sites.add(
          new Site(
              centres.pixels()[i],
              spectrum,
              j < 0
                  ? Double.NaN
                  : SpectralAngle.degrees(
                      spectrum, Vectors.product(around.means().column(j), scales)),
              centres.chances()[i]));
    }
    return sites;
  }
}

package nmfunmix.unmix.landscape;

import java.util.Arrays;
import java.util.List;
import java.util.TreeMap;
import java.util.stream.Collectors;
import nmfunmix.linalg.Tiles;
import nmfunmix.unmix.library.SpectralAngle;
import nmfunmix.unmix.pool.Box;

/**
 * A sampled pixel, and how much it differs from its neighbours. A pixel on a border between
 * materials, or one that is simply odd, differs much.
 *
 * @param spectrum scaled band by band
 * @param roughness the mean angle, in degrees, to the boxes around it; NaN if it has no neighbours
 */
record Site(long pixel, double[] spectrum, double roughness) {
  /** The sides of the boxes to draw. The even one sees a gradient, which cancels in the odd one. */
  static int[] sides(int side) {
    return Arrays.stream(new int[] {1, 2, 3, side}).sorted().distinct().toArray();
  }

  /**
   * One site for each pixel that has a box of the given side.
   *
   * @param scales what each band is multiplied by
   */
  static List<Site> of(List<Box> boxes, int side, double[] scales) {
    return boxes.stream()
        .collect(Collectors.groupingBy(Box::pixel, TreeMap::new, Collectors.toList()))
        .values()
        .stream()
        .flatMap(
            around ->
                around.stream()
                    .filter(box -> box.side() == side)
                    .map(box -> of(box, around, scales)))
        .toList();
  }

  private static Site of(Box centre, List<Box> around, double[] scales) {
    double[] spectrum = scaled(centre, scales);
    double roughness =
        around.stream()
            .filter(box -> box.count() != centre.count())
            .mapToDouble(box -> SpectralAngle.degrees(spectrum, scaled(box, scales)))
            .average()
            .orElse(Double.NaN);
    return new Site(centre.pixel(), spectrum, roughness);
  }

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
    double[] known =
        sites.stream().mapToDouble(Site::roughness).filter(Double::isFinite).sorted().toArray();
    double median = known.length == 0 ? 0 : known[known.length / 2];
    double floor = 0.1 * median + 0.01;
    float[] weights = new float[sites.size()];
    for (int i = 0; i < weights.length; i++) {
      double roughness = Double.isNaN(sites.get(i).roughness) ? median : sites.get(i).roughness;
      weights[i] = (float) Math.pow(floor / (floor + roughness), 2);
    }
    return weights;
  }

  private static double[] scaled(Box box, double[] scales) {
    double[] scaled = new double[scales.length];
    Arrays.setAll(scaled, b -> box.mean()[b] * scales[b]);
    return scaled;
  }
}

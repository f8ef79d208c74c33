package nmfunmix.factor.likelihood;

import java.util.Arrays;
import java.util.List;
import java.util.stream.IntStream;
import nmfunmix.linalg.Vectors;

/**
 * Thins out a mixture that fills much of the image, such as an even background. It says no more
 * about the endmembers than a small patch would, and its weight can draw a facet through it.
 */
final class DensityThinning {
  /** A crowd holds more than this share of the points, which are alike within their noise. */
  private static final double SHARE = 0.25;

  /** A crowd is thinned to this share of the other points. */
  private static final double KEPT = 0.15;

  /** Alike means within this many times the typical distance that noise puts between two points. */
  private static final double RADIUS = 2;

  /** A crowd's radius is at most this share of the cloud's; otherwise it is only noise. */
  private static final double TIGHT = 0.7;

  /** A crowd at a vertex is no mixture, and stays. */
  private static final double PURE = 0.7;

  /** This share of the points must lie that far away. */
  private static final double FEWEST_FAR = 0.005;

  /** Points whose variance is more than this many times the noise's are not one mixture. */
  private static final double WIDEST = 1.3;

  private static final int TRIALS = 16;

  private DensityThinning() {}

  /** The points, with the largest crowd thinned. */
  static List<Point> thinned(Simplex start, List<Point> points) {
    double[] noise = start.space().deviations(points);
    int[] crowd = new int[0];
    for (int trial = 0; trial < TRIALS; trial++) {
      int centre = trial * points.size() / TRIALS;
      double[] fractions = Vectors.times(start.normals(), points.get(centre).direction());
      boolean mixed = Arrays.stream(fractions).allMatch(fraction -> fraction < PURE);
      int[] members = mixed ? around(centre, points, noise) : new int[0];
      crowd = members.length > crowd.length ? members : crowd;
    }
    if (crowd.length <= Math.max(100, SHARE * points.size())) {
      return points;
    }
    int step = (int) (crowd.length / Math.max(50, KEPT * (points.size() - crowd.length)));
    boolean[] dropped = new boolean[points.size()];
    for (int i = 0; i < crowd.length; i++) {
      dropped[crowd[i]] = i % Math.max(1, step) != 0;
    }
    return IntStream.range(0, dropped.length)
        .filter(i -> !dropped[i])
        .mapToObj(points::get)
        .toList();
  }

  private static int[] around(int centre, List<Point> points, double[] noise) {
    double[] middle = points.get(centre).direction();
    double[] distances = new double[noise.length];
    for (int i = 0; i < distances.length; i++) {
      double[] direction = points.get(i).direction();
      double squares = 0;
      for (int k = 0; k < middle.length; k++) {
        squares += (direction[k] - middle[k]) * (direction[k] - middle[k]);
      }
      distances[i] = Math.sqrt(squares);
    }
    double radius = RADIUS * Math.sqrt(2.0 * middle.length) * noise[centre];
    long far = Arrays.stream(distances).filter(d -> TIGHT * d > radius).count();
    int[] members =
        IntStream.range(0, distances.length).filter(i -> distances[i] < radius).toArray();
    boolean crowd = far > FEWEST_FAR * distances.length && spread(members, points, noise) < WIDEST;
    return crowd ? members : new int[0];
  }

  /** The variance of some points about their mean, in units of what noise alone would give. */
  private static double spread(int[] members, List<Point> points, double[] noise) {
    double[] mean = new double[points.get(0).direction().length];
    double squares = 0;
    double expected = 0;
    for (int i : members) {
      double[] direction = points.get(i).direction();
      Vectors.add(mean, 1.0 / members.length, direction);
      squares += Vectors.dot(direction, direction);
      expected += mean.length * noise[i] * noise[i];
    }
    return (squares - members.length * Vectors.dot(mean, mean)) / expected;
  }
}

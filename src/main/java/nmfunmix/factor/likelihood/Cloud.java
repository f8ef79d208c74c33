package nmfunmix.factor.likelihood;

import java.util.List;
import nmfunmix.linalg.Matrices;
import nmfunmix.linalg.Subspace;
import org.ejml.data.DMatrixRMaj;

/**
 * Measured spectra in a signal subspace.
 *
 * @param levels the same specimen with more and more pooling; none is empty
 */
public record Cloud(Space space, List<List<Point>> levels) {
  /** Points this thick, in units of the noise variance, lie in a plane. */
  private static final double THIN = 1.25;

  /** The plane must pass this many noise deviations from the origin to say anything of a cone. */
  private static final double CLEAR = 0.3;

  /**
   * Where the abundances of every pixel have the same sum, as in evenly lit reflectance, the points
   * lie in a plane, and what takes them off it is noise. Moving them back removes the noise from
   * the direction in which similar spectra are hardest to tell apart. Any other cloud is returned
   * as it is.
   */
  public Cloud flattened() {
    List<Point> points = levels.get(levels.size() - 1);
    int rank = space.rank();
    double[] centre = new double[rank];
    points.forEach(p -> Dense.add(centre, p.brightness() / points.size(), p.direction()));
    double[][] scatter = new double[rank][rank];
    for (Point point : points) {
      double[] away = Dense.scaled(point.direction(), point.brightness());
      Dense.add(away, -1, centre);
      for (int k = 0; k < rank; k++) {
        Dense.add(scatter[k], away[k] * point.count() / points.size(), away);
      }
    }
    Subspace axes = Subspace.ofGram(new DMatrixRMaj(scatter), rank);
    double[] normal = Matrices.column(axes.basis(), rank - 1);
    double[] filter = Dense.combine(normal, space.projector());
    double[] mean = space.spectrum(centre);
    double noise = 0;
    for (int b = 0; b < filter.length; b++) {
      noise += filter[b] * filter[b] * (space.readVariance()[b] + space.gain() * mean[b]);
    }
    double distance = Matrices.dot(normal, centre);
    if (rank < 2
        || points.size() < 20 * rank
        || axes.energies()[rank - 1] > THIN * noise
        || distance * distance < CLEAR * CLEAR * noise / points.get(0).count()) {
      return this;
    }
    double[][] sensitivity = new double[rank][];
    for (int k = 0; k < rank; k++) {
      sensitivity[k] = space.projector()[k].clone();
      Dense.add(sensitivity[k], -normal[k], filter);
    }
    return new Cloud(
        space.withSensitivity(sensitivity),
        levels.stream().map(level -> onPlane(level, normal, distance)).toList());
  }

  /** The cloud with any mixture that fills much of it thinned out. */
  Cloud thinned(Simplex start) {
    return new Cloud(space, levels.stream().map(level -> Crowds.thinned(start, level)).toList());
  }

  private static List<Point> onPlane(List<Point> points, double[] normal, double distance) {
    return points.stream()
        .map(
            point -> {
              double[] y = Dense.scaled(point.direction(), point.brightness());
              Dense.add(y, distance - Matrices.dot(normal, y), normal);
              return Point.of(y, point.count(), point.label());
            })
        .toList();
  }
}

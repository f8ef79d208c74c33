package nmfunmix.factor.likelihood;

import java.util.List;
import java.util.Optional;
import nmfunmix.factor.separable.SmoothedSpa;
import nmfunmix.linalg.Matrices;
import nmfunmix.linalg.Quantiles;
import nmfunmix.linalg.Subspace;
import nmfunmix.linalg.Tiles;
import nmfunmix.linalg.Vectors;
import nmfunmix.linalg.Workers;
import org.ejml.data.DMatrixRMaj;
import org.ejml.dense.row.CommonOps_DDRM;

/**
 * Measured spectra in a signal subspace.
 *
 * @param levels the same specimen with more and more pooling; none is empty
 */
public record PointCloud(SignalSubspace space, List<List<Point>> levels) {
  /** Corners are taken from this level: quiet enough, and not yet rounded off. Empirical. */
  private static final int CORNER_LEVEL = 2;

  /** The points that are averaged for a corner, so that no lone outlier becomes one. Empirical. */
  private static final int CORNER_POINTS = 5;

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
  public PointCloud flattened() {
    List<Point> points = levels.get(levels.size() - 1);
    int rank = space.rank();
    double[] centre = new double[rank];
    points.forEach(p -> Vectors.add(centre, p.brightness() / points.size(), p.direction()));
    double[][] scatter = new double[rank][rank];
    for (Point point : points) {
      double[] away = Vectors.scaled(point.direction(), point.brightness());
      Vectors.add(away, -1, centre);
      for (int k = 0; k < rank; k++) {
        Vectors.add(scatter[k], away[k] * point.count() / points.size(), away);
      }
    }
    Subspace axes = Subspace.ofGram(new DMatrixRMaj(scatter), rank);
    double[] normal = Matrices.column(axes.basis(), rank - 1);
    double[] filter = Vectors.combine(normal, space.projector());
    double[] mean = space.spectrum(centre);
    double noise = 0;
    for (int b = 0; b < filter.length; b++) {
      noise += filter[b] * filter[b] * (space.readVariance()[b] + space.gain() * mean[b]);
    }
    double distance = Vectors.dot(normal, centre);
    if (rank < 2
        || points.size() < 20 * rank
        || axes.energies()[rank - 1] > THIN * noise
        || distance * distance < CLEAR * CLEAR * noise / points.get(0).count()) {
      return this;
    }
    double[][] sensitivity = new double[rank][];
    for (int k = 0; k < rank; k++) {
      sensitivity[k] = space.projector()[k].clone();
      Vectors.add(sensitivity[k], -normal[k], filter);
    }
    return new PointCloud(
        space.withSensitivity(sensitivity),
        levels.stream().map(level -> onPlane(level, normal, distance)).toList());
  }

  /** The simplex of the most extreme points; empty if they do not fill their space. */
  public Optional<Simplex> corners() {
    List<Point> points = levels.get(Math.min(levels.size() - 1, CORNER_LEVEL));
    // Each point is scaled by its signal-to-noise ratio, so that no dim one becomes a vertex by
    // chance.
    double[] noise = space.deviations(points);
    double typical = Quantiles.median(noise);
    Tiles x = new Tiles(space.rank(), noise.length);
    for (int i = 0; i < noise.length; i++) {
      x.setColumn(
          i, Vectors.scaled(points.get(i).direction(), typical / Math.max(typical, noise[i])));
    }
    int rank = x.rows();
    DMatrixRMaj w =
        SmoothedSpa.select(x, new DMatrixRMaj(rank, 0), rank, CORNER_POINTS, Workers.SERIAL).w();
    // An early pick can average two corners that reach equally far, so each is picked again given
    // the rest.
    for (int k = 0; k < rank && rank > 1; k++) {
      DMatrixRMaj others = CommonOps_DDRM.extract(w, 0, rank, 1, rank);
      w =
          Matrices.append(
              others, SmoothedSpa.select(x, others, 1, CORNER_POINTS, Workers.SERIAL).w().data);
    }
    return Simplex.of(space, Matrices.columns(w));
  }

  /** The cloud with any mixture that fills much of it thinned out. */
  PointCloud thinned(Simplex start) {
    return new PointCloud(
        space, levels.stream().map(level -> DensityThinning.thinned(start, level)).toList());
  }

  private static List<Point> onPlane(List<Point> points, double[] normal, double distance) {
    return points.stream()
        .map(
            point -> {
              double[] y = Vectors.scaled(point.direction(), point.brightness());
              Vectors.add(y, distance - Vectors.dot(normal, y), normal);
              return Point.of(y, point.count());
            })
        .toList();
  }
}

package nmfunmix.factor.likelihood;

import java.util.Arrays;
import java.util.List;
import java.util.Optional;
import nmfunmix.linalg.Vectors;
import org.ejml.data.DMatrixRMaj;
import org.ejml.dense.row.CommonOps_DDRM;

/**
 * Endmembers as the vertices of a simplex in the signal subspace. Facet k is the side opposite
 * vertex k, on which the fraction of endmember k is zero.
 */
public final class Simplex {
  /** A simplex with a normal longer than this is flat to within the precision of the data. */
  private static final double FLAT = 1e7;

  /**
   * Only bands above this share of a spectrum's peak are known well enough to bound its removal.
   * Empirical.
   */
  private static final double MIN_SOLID_SHARE = 0.3;

  private final SignalSubspace space;
  private final double[][] vertices;
  private final double[][] normals;
  private final double[][] spectra;
  private final double[][] filters;

  private Simplex(SignalSubspace space, double[][] vertices, double[][] normals) {
    this.space = space;
    this.vertices = vertices;
    this.normals = normals;
    spectra = Arrays.stream(vertices).map(space::spectrum).toArray(double[][]::new);
    filters =
        Arrays.stream(normals)
            .map(q -> Vectors.combine(q, space.sensitivity()))
            .toArray(double[][]::new);
  }

  /** The simplex with these vertices, on any scale; empty if it is flat or inside out. */
  public static Optional<Simplex> of(SignalSubspace space, double[][] vertices) {
    if (!Arrays.stream(vertices).allMatch(v -> v[0] > 0)) {
      return Optional.empty();
    }
    double[][] scaled =
        Arrays.stream(vertices).map(v -> Vectors.scaled(v, 1 / v[0])).toArray(double[][]::new);
    return dual(scaled).map(normals -> new Simplex(space, scaled, normals));
  }

  /** The simplex of these spectra, [endmember][band], as far as they lie in the space. */
  public static Optional<Simplex> ofSpectra(SignalSubspace space, double[][] spectra) {
    return of(
        space,
        Arrays.stream(spectra)
            .map(s -> Vectors.times(space.projector(), s))
            .toArray(double[][]::new));
  }

  /** The simplex with the normals q_k + length Σ steps[k][j] q_j; empty if they enclose nothing. */
  Optional<Simplex> turned(List<double[]> steps, double length) {
    double[][] moved = Arrays.stream(normals).map(double[]::clone).toArray(double[][]::new);
    for (int k = 0; k < moved.length; k++) {
      Vectors.add(moved[k], length, Vectors.combine(steps.get(k), normals));
    }
    return dual(moved).flatMap(corners -> of(space, corners));
  }

  private static Optional<double[][]> dual(double[][] rows) {
    DMatrixRMaj matrix = CommonOps_DDRM.transpose(new DMatrixRMaj(rows), null);
    boolean sound =
        CommonOps_DDRM.invert(matrix)
            && Arrays.stream(matrix.data).allMatch(v -> v * v < FLAT * FLAT);
    return sound ? Optional.of(matrix.get2DData()) : Optional.empty();
  }

  public SignalSubspace space() {
    return space;
  }

  public int rank() {
    return vertices.length;
  }

  /** [endmember][band], at unit brightness and perhaps a little negative; not a copy. */
  public double[][] spectra() {
    return spectra;
  }

  /** [facet][coordinate]: a direction's dot product with row k is its fraction of endmember k. */
  double[][] normals() {
    return normals;
  }

  /** [facet][band]: the same as {@link #normals}, for a spectrum. */
  double[][] filters() {
    return filters;
  }

  /** [point][endmember]. Each row sums to 1, and is negative where the point lies outside. */
  public double[][] fractions(List<Point> points) {
    double[][] fractions = new double[points.size()][];
    for (int i = 0; i < fractions.length; i++) {
      fractions[i] = Vectors.times(normals, points.get(i).direction());
    }
    return fractions;
  }

  /** The logarithm of the volume, up to a constant. */
  double logVolume() {
    return StrictMath.log(Math.abs(CommonOps_DDRM.det(new DMatrixRMaj(vertices))));
  }

  /**
   * The greatest multiple of {@code other} whose removal takes a spectrum no more than {@code dip}
   * of its peak below zero.
   */
  public static double removable(double[] spectrum, double[] other, double dip) {
    double solid = MIN_SOLID_SHARE * Vectors.max(other);
    double slack = dip * Vectors.max(spectrum);
    double limit = Double.POSITIVE_INFINITY;
    for (int b = 0; b < other.length; b++) {
      limit = other[b] > solid ? Math.min(limit, (spectrum[b] + slack) / other[b]) : limit;
    }
    return limit;
  }
}

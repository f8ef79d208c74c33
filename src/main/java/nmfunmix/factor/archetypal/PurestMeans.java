package nmfunmix.factor.archetypal;

import java.util.Collections;
import java.util.Comparator;
import java.util.SplittableRandom;
import nmfunmix.factor.Problem;
import nmfunmix.linalg.Kernels;
import nmfunmix.linalg.Matrices;
import nmfunmix.linalg.Orthobasis;
import nmfunmix.linalg.Products;
import nmfunmix.linalg.Subspace;
import nmfunmix.linalg.Tiles;
import nmfunmix.linalg.Workers;
import org.ejml.data.DMatrixRMaj;

/**
 * Endmembers for materials whose spectra vary: each is the mean direction of the pixels in which it
 * is purest. A simplex that encloses such pixels overshoots, and the most extreme pixel of a
 * material is not typical of it.
 *
 * <p>With f the fractions that fit a pixel x best, endmember k is the fixed point of w ∝ Σ weight ·
 * ‖x‖² · fₖᵖ · x / ‖x‖. There are several fixed points. Each start is chosen among cluster centres,
 * and the one kept has the least Σ ‖x − W h‖ / volume^0.2.
 */
public final class PurestMeans {
  /** The power that finds the corners. Below about 10, alike materials drift into their mixture. */
  private static final int SHARP = 20;

  /** The power of the last average, which spans a material's variation. One step cannot drift. */
  private static final int BROAD = 6;

  /** As few as one start in five finds two alike materials, such as a road and bare soil. */
  private static final int STARTS = 24;

  private static final int STEPS = 5;

  /** Starts are compared on this many pixels. */
  private static final int SEARCHED = 3 * Tiles.WIDTH;

  /** Dimensions beyond the rank, which hold the variation that tells good fits from bad. */
  private static final int SPARE = 8;

  private final Problem problem;
  private final Cone cone;

  private PurestMeans(Problem problem, Cone cone) {
    this.problem = problem;
    this.cone = cone;
  }

  /**
   * Finds the endmembers of the problem's columns, whose squares must fit in a float.
   *
   * @param weights how likely each column is to be of one material, on any scale
   * @param wanted [spectrum][band]: starts for the endmembers that follow the known ones
   */
  public static PurestMeans fit(Problem problem, float[] weights, double[][] wanted) {
    Workers workers = problem.workers();
    int known = problem.known().count();
    DMatrixRMaj given = new DMatrixRMaj(problem.x().rows(), known + wanted.length);
    for (int k = 0; k < given.numCols; k++) {
      Matrices.setColumn(given, k, k < known ? problem.known().spectra()[k] : wanted[k - known]);
    }
    Matrices.normaliseColumns(given);
    DMatrixRMaj basis = basis(problem, given);
    PixelDirections cloud =
        PixelDirections.of(Products.inner(basis, problem.x(), workers), weights);
    PixelDirections few = cloud.thinned(SEARCHED);
    DMatrixRMaj reduced = Matrices.inner(basis, given);
    int starts = given.numCols == problem.rank() ? 1 : starts(problem.rank());
    Cone best =
        Collections.min(
            workers.map(starts, start -> search(problem, few, reduced, start)),
            Comparator.comparingDouble(Cone::cost));
    int held = problem.known().held();
    int steps = given.numCols > held ? 2 * STEPS : STEPS / 2; // The search did not move the starts.
    return new PurestMeans(problem, Cone.of(cloud, best.w(), held).settled(SHARP, steps));
  }

  /** [endmember][band], nonnegative. Spectra that are held come back as they were given. */
  public double[][] spectra() {
    return spectra(cone, BROAD);
  }

  /** Σ ‖x − W h‖ / Σ ‖x‖, within the subspace. */
  public double misfit() {
    return cone.misfit() / Kernels.sum(cone.cloud().mass(), cone.cloud().size());
  }

  private double[][] spectra(Cone settled, int power) {
    Tiles shares = settled.purities(power);
    float[] lengths = cone.cloud().mass();
    for (int i = 0; i < lengths.length; i++) {
      for (int k = 0; k < shares.rows() && lengths[i] > 0; k++) {
        shares.set(k, i, shares.get(k, i) / lengths[i]);
      }
    }
    DMatrixRMaj means = Matrices.clip(Products.cross(problem.x(), shares, Workers.SERIAL));
    double[] sizes = Matrices.normaliseColumns(means);
    double[][] spectra = new double[problem.rank()][];
    for (int k = 0; k < spectra.length; k++) {
      boolean kept = k < cone.held() || (sizes[k] == 0 && k < problem.known().count());
      spectra[k] = kept ? problem.known().spectra()[k].clone() : Matrices.column(means, k);
    }
    return spectra;
  }

  /** Fewer above rank 6, where each costs more. */
  private static int starts(int rank) {
    return Math.max(1, Math.min(STARTS, STARTS * 36 / (rank * rank)));
  }

  private static DMatrixRMaj basis(Problem problem, DMatrixRMaj given) {
    DMatrixRMaj leading =
        Subspace.leading(problem.x(), problem.rank() + SPARE, problem.workers()).basis();
    Orthobasis basis = Orthobasis.of(leading, 1e-6);
    for (int k = 0; k < given.numCols; k++) {
      basis.add(Matrices.column(given, k));
    }
    return basis.toMatrix();
  }

  private static Cone search(Problem problem, PixelDirections cloud, DMatrixRMaj given, int start) {
    SplittableRandom random = new SplittableRandom(problem.seed() * STARTS + start);
    PixelDirections centres = cloud.condensed(32 + 4 * problem.rank(), random);
    double reach = 0.2 + 0.1 * ((3 * start) % 8); // From typical centres to extreme ones.
    DMatrixRMaj w = VertexExchange.choose(given, centres, problem.rank(), reach, problem.workers());
    return Cone.of(cloud, w, given.numCols).settled(SHARP, STEPS);
  }
}
